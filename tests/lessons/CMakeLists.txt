add_test_suite(lessons_tests USES lessons test_support)
target_compile_definitions(lessons_tests PRIVATE
    FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}" DOCS="${PROJECT_SOURCE_DIR}/docs")

add_test(NAME LessonsHold COMMAND shadowlab lesson check)
add_test(NAME LessonsAreListed COMMAND shadowlab lesson list --json)
set_tests_properties(LessonsAreListed PROPERTIES PASS_REGULAR_EXPRESSION "\"id\": \"shadow-volumes\",[ \n]*\"steps\": [0-9]+")
