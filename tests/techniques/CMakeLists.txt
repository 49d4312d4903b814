add_test_suite(techniques_tests USES test_support)

# Under another renderer name, Mesa's software driver takes the code path of a graphics card.
get_directory_property(tests TESTS)
foreach(name ${tests})
    add_test(NAME ${name}-hardware-path COMMAND ${CMAKE_CURRENT_BINARY_DIR}/${name})
    set_tests_properties(${name}-hardware-path PROPERTIES TIMEOUT 600 ENVIRONMENT "force_gl_renderer=Fake GPU")
endforeach()
