add_test_suite(gl_tests USES test_support)
