add_test_suite(mistakes_tests USES window_driver)
set_tests_properties(GalleryTest PROPERTIES ${display_test})
