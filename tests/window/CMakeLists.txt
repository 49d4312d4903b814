add_layer(window_driver SOURCES WindowDriver.cpp USES commands test_support Qt6::Test)
use_precompiled_header(window_test_headers window_driver)

add_test_suite(window_tests EXCLUDE WindowDriver USES window_driver)
set_tests_properties(WindowTest ControlBarsTest EditingTest AnalysisTest KeyboardTest DesktopTest PixelAlignmentTest
    PROPERTIES ${display_test})
foreach(scale 1.5 2)
    add_test(NAME PixelAlignmentTest-${scale} COMMAND ${CMAKE_CURRENT_BINARY_DIR}/PixelAlignmentTest)
    set_tests_properties(PixelAlignmentTest-${scale} PROPERTIES ${display_test} ENVIRONMENT QT_SCALE_FACTOR=${scale})
endforeach()
