add_test_suite(packaging_tests)
add_dependencies(packaging_tests manual)
# Runs this directory's install script, since `cmake --install` would overwrite install_manifest.txt.
target_compile_definitions(packaging_tests PRIVATE
    CMAKE="${CMAKE_COMMAND}" INSTALL_SCRIPT="${PROJECT_BINARY_DIR}/packaging/cmake_install.cmake")
