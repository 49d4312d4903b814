add_test_suite(frame_tests USES test_support)
