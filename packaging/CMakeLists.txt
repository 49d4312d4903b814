include(GNUInstallDirs)
set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/shadowlab)

add_custom_command(OUTPUT shadowlab.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:shadowlab> -DPROJECT_VERSION=${PROJECT_VERSION}
            -DPROJECT_DESCRIPTION=${PROJECT_DESCRIPTION} -P ${CMAKE_CURRENT_SOURCE_DIR}/ManualPage.cmake
    DEPENDS shadowlab ManualPage.cmake shadowlab.1.in VERBATIM)
add_custom_target(manual ALL DEPENDS shadowlab.1)

# Libraries outside the system's folders, such as those of a conda environment, must still be found once installed.
set_target_properties(shadowlab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
# The compiler's library may be newer than that of the machine that gets the package. Hidden, it leaves Qt the system's.
option(SHADOWLAB_STATIC_RUNTIME "Link the C++ library into the program. scripts/package sets this" OFF)
if(SHADOWLAB_STATIC_RUNTIME)
    target_link_options(shadowlab PRIVATE -static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
endif()
install(TARGETS shadowlab)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/shadowlab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${desktop}/shadowlab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${desktop}/shadowlab.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${desktop}/shadowlab.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})

# The one file of licences that Debian asks for: ours, then the notice of GLM, whose code is compiled in.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../LICENSE)
file(READ ../LICENSE licence)
configure_file(copyright.in copyright @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright DESTINATION ${documents})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME shadowlab)
set(CPACK_PACKAGE_CONTACT "The ShadowLab authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION
"ShadowLab steps through planar shadows, shadow maps and shadow volumes a GPU
pass at a time, and shows the depth map and the stencil buffer as they fill.
A click explains any pixel, and ray tracing says where a technique is wrong.
It comes with a course and with shader exercises, and opens most 3D models.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianFiles.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
    libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri
    qt6-qpa-plugins qt6-image-formats-plugins "qt6-svg-plugins | libqt6svg6 (<< 6.7)"
    fonts-dejavu-core)
include(CPack)
