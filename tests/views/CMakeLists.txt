add_test_suite(views_tests USES test_support)
