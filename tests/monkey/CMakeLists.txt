# AnimationSoak takes half an hour, so it is built with the tests and run by hand.
add_test_suite(monkey_tests EXCLUDE TsanAnnotations USES window_driver)
# Overwriting freed memory turns a use-after-free in the uninstrumented driver into a crash.
set_tests_properties(MonkeyTest PROPERTIES ${display_test} ENVIRONMENT MALLOC_PERTURB_=170)

if(SHADOWLAB_SANITIZER STREQUAL thread)
    target_sources(monkey_tests PRIVATE TsanAnnotations.cpp)
    file(READ TsanAnnotations.cpp source)
    string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" symbols "${source}")
    list(TRANSFORM symbols PREPEND LINKER:--wrap=)
    target_link_options(monkey_tests PRIVATE ${symbols})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS TsanAnnotations.cpp)
endif()
