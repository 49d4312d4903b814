add_test_suite(import_tests USES import)

file(GLOB track CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/tracks/ring/*)
qt_add_resources(import_tests track PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${track})
