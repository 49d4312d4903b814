add_test_suite(app_tests)
add_dependencies(app_tests shadowlab)
target_compile_definitions(app_tests PRIVATE
    PROGRAM="$<TARGET_FILE:shadowlab>" DOCS="${PROJECT_SOURCE_DIR}/docs")
