add_test_suite(course_tests USES window_driver)
set_tests_properties(CourseTest LectureTest PROPERTIES ${display_test})
