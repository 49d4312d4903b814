add_test_suite(io_tests USES test_support)
target_compile_definitions(io_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
