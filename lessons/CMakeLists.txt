# Debian's CMake package of md4c also requires md4c-html, which we do not use.
pkg_check_modules(md4c IMPORTED_TARGET md4c)
if(NOT md4c_FOUND)
    # conda-forge has no package of it.
    include(FetchContent)
    FetchContent_Declare(md4c GIT_REPOSITORY https://github.com/mity/md4c.git SOURCE_SUBDIR no-cmake-project
        GIT_TAG 7fc1815a5eeba2af7d6120a76202bf59f3b6e6e4) # 0.6.0
    FetchContent_MakeAvailable(md4c)
    add_library(md4c STATIC ${md4c_SOURCE_DIR}/src/md4c.c)
    target_include_directories(md4c SYSTEM PUBLIC ${md4c_SOURCE_DIR}/src)
    add_library(PkgConfig::md4c ALIAS md4c)
endif()

add_layer(lessons EXCLUDE ^exercises/ USES views io PkgConfig::md4c)
embed_files(lessons *.md *.frag)
