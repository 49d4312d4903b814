cmake_minimum_required(VERSION 4.4)
project(ShadowLab VERSION 0.2.0 DESCRIPTION "teaching tool for real-time shadow algorithms" LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "ShadowLab needs GCC 16, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
        "Remove ${PROJECT_BINARY_DIR}, and name a newer one in CXX. docs/install.md says where to get it.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and a file that is scanned for them is left out of unity builds.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Qt asks for position-independent code, in which a function that might be replaced from outside is never inlined.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(CMAKE_UNITY_BUILD "Compile files in batches, which halves a first build. OFF is quicker for small edits" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "Files in each batch of a unity build")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Broken invariants assert in every build.
string(REPLACE "-DNDEBUG" "" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

option(SHADOWLAB_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(BUILD_TESTING "Build the tests" ON)
set(SHADOWLAB_SANITIZER "" CACHE STRING "address or thread. scripts/sanitize sets this, with the flags that it needs")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Gui Widgets OpenGL OpenGLWidgets Svg Test)
find_package(glm REQUIRED)
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(embree REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

add_library(project_options INTERFACE)
target_include_directories(project_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(project_options INTERFACE GLM_ENABLE_EXPERIMENTAL)
# Designated initialisers leave fields out on purpose.
target_compile_options(project_options INTERFACE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
    $<$<BOOL:${SHADOWLAB_WARNINGS_AS_ERRORS}>:-Werror>)

# In a unity build GCC takes each source file for a header, and would warn of the private types in it. It also
# suspects every look-up by name of returning a reference into the name.
target_compile_options(project_options INTERFACE
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;-Wno-dangling-reference>")
# What a later Qt deprecates has no replacement in the oldest one that we support.
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.5)
    target_compile_definitions(project_options INTERFACE QT_WARN_DEPRECATED_UP_TO=0x060400)
endif()

# One static library for each layer, so that the linker refuses a call against the layering. Without SOURCES, a
# layer is every source file under its directory that does not match the regular expression EXCLUDE.
function(add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "EXCLUDE" "SOURCES;USES")
    if(NOT layer_SOURCES)
        file(GLOB_RECURSE layer_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
    endif()
    if(layer_EXCLUDE)
        list(FILTER layer_SOURCES EXCLUDE REGEX ${layer_EXCLUDE})
    endif()
    add_library(${name} STATIC ${layer_SOURCES})
    target_link_libraries(${name} PUBLIC project_options ${layer_USES})
endfunction()

# A precompiled header takes longer to build than most layers save by it, so several share one. That requires equal
# OPTIONS, which its users get from it, and that they define every macro that USES does.
add_custom_target(precompiled_headers)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
function(add_precompiled_header name)
    cmake_parse_arguments(PARSE_ARGV 1 header "" "" "HEADERS;OPTIONS;USES")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${name} PRIVATE project_options glm::glm Qt6::Core ${header_USES})
    target_compile_options(${name} PUBLIC ${header_OPTIONS})
    target_precompile_headers(${name} PRIVATE
        <algorithm> <chrono> <functional> <map> <memory> <mutex> <optional> <ranges> <set> <span> <thread> <variant>
        <vector> <glm/glm.hpp> <glm/gtc/matrix_transform.hpp> <QCoreApplication> <QDir> <QJsonArray> <QJsonDocument>
        <QJsonObject> <QRegularExpression> <QtGui/QImage> ${header_HEADERS})
    add_dependencies(precompiled_headers ${name})
endfunction()

function(use_precompiled_header name)
    foreach(target ${ARGN})
        target_precompile_headers(${target} REUSE_FROM ${name})
        target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:${name},INTERFACE_COMPILE_OPTIONS>)
    endforeach()
endfunction()

# Compiles the files that match the patterns into the program, at ":/" and their path in the repository.
function(embed_files target)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    qt_add_resources(${target} ${target}_files PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${files})
endfunction()

add_subdirectory(renderer)
add_subdirectory(lessons)
add_subdirectory(lessons/exercises)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(packaging)

# Optimizing instrumented code is slow, so only the layers that work on every pixel or triangle get it.
add_precompiled_header(rendering_headers OPTIONS $<$<BOOL:${SHADOWLAB_SANITIZER}>:-O1>)
use_precompiled_header(rendering_headers scene frame rays techniques analysis optimizer views)
add_precompiled_header(support_headers)
use_precompiled_header(support_headers core import gl io exercises)
# These spend their time in Qt and in the renderer.
add_precompiled_header(interface_headers OPTIONS $<$<CONFIG:Release>:-O1> HEADERS <QtGui/QPainter> <QtWidgets/QWidget>)
use_precompiled_header(interface_headers lessons widgets commands shadowlab)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
