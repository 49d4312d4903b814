add_test_suite(robustness_tests USES window_driver)
add_dependencies(robustness_tests shadowlab)
target_compile_definitions(robustness_tests PRIVATE
    PROGRAM="$<TARGET_FILE:shadowlab>" RESOURCES="${PROJECT_SOURCE_DIR}/resources")
set_tests_properties(DataLossTest EnvironmentTest PROPERTIES ${display_test})
