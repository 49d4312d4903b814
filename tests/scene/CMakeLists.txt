add_test_suite(scene_tests USES scene)
