pkg_check_modules(libzip REQUIRED libzip)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
find_package(pugixml REQUIRED)

add_layer(import
    # libzip must be linked first, since some builds of Assimp export a zip_open() of their own. CMake would put
    # an imported target of pkg-config last.
    USES scene ${libzip_LINK_LIBRARIES} assimp::assimp pugixml::pugixml PkgConfig::draco)
target_include_directories(import SYSTEM PUBLIC ${libzip_INCLUDE_DIRS})
