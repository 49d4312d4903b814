add_test_suite(exercises_tests USES window_driver)
add_dependencies(exercises_tests shadowlab)
target_compile_definitions(exercises_tests PRIVATE
    PROGRAM="$<TARGET_FILE:shadowlab>" FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}" DOCS="${PROJECT_SOURCE_DIR}/docs")
set_tests_properties(ShaderEditorTest PROPERTIES ${display_test})
