# These time things, and so are not among the tests. scripts/benchmark runs them.
add_executable(GradeBenchmark EXCLUDE_FROM_ALL GradeBenchmark.cpp ../exercises/SampleAnswers.cpp)
target_link_libraries(GradeBenchmark PRIVATE exercises Qt6::Test)
add_executable(WindowBenchmark EXCLUDE_FROM_ALL WindowBenchmark.cpp)
target_link_libraries(WindowBenchmark PRIVATE window_driver)
add_executable(OptimizerBenchmark EXCLUDE_FROM_ALL OptimizerBenchmark.cpp)
target_link_libraries(OptimizerBenchmark PRIVATE test_support)
use_precompiled_header(test_headers GradeBenchmark OptimizerBenchmark)
use_precompiled_header(window_test_headers WindowBenchmark)
