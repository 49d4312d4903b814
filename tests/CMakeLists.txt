# No test looks for files through these, and they would keep directories from sharing precompiled headers.
add_compile_options(-UQT_TESTCASE_BUILDDIR -UQT_TESTCASE_SOURCEDIR)
# Tests spend their time in the layers that they call, so optimizing them would only slow the build.
add_compile_options(-O0)

# <QTest> depends on whether Qt Widgets is linked.
add_precompiled_header(test_headers USES Qt6::Gui Qt6::Test HEADERS <QTest> <QPainter> <QProcess> <QTemporaryDir>)
add_precompiled_header(window_test_headers USES Qt6::Widgets Qt6::Test HEADERS <QTest> <QMainWindow> <QPainter>)

# Tests that show a window share the keyboard focus, so they run one at a time. The high cost starts them first.
set(display_test RESOURCE_LOCK display COST 1000)

# Compiles the SOURCES, by default all under this directory, as one translation unit and links them with USES.
# Separately, each would take about as long as all together, instantiating the same templates. So the names in their
# anonymous namespaces must differ.
#
# Each source without a header has its own main(), and gets a target and a hard link to the program under its own
# name, which selects that main(). Those named *Test are added to CTest.
function(add_test_suite suite)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCLUDE" "SOURCES;USES")
    if(NOT arg_SOURCES)
        file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    endif()
    if(arg_EXCLUDE)
        list(FILTER arg_SOURCES EXCLUDE REGEX ${arg_EXCLUDE})
    endif()
    add_executable(${suite} ${CMAKE_CURRENT_BINARY_DIR}/${suite}.cpp ${arg_SOURCES})
    set_source_files_properties(${arg_SOURCES} PROPERTIES HEADER_FILE_ONLY ON)
    set_target_properties(${suite} PROPERTIES AUTOMOC ON UNITY_BUILD OFF)
    target_link_libraries(${suite} PRIVATE project_options Qt6::Gui Qt6::Test ${arg_USES})
    if(window_driver IN_LIST arg_USES)
        use_precompiled_header(window_test_headers ${suite})
    else()
        use_precompiled_header(test_headers ${suite})
    endif()

    set(includes "")
    set(entry_points "")
    foreach(source ${arg_SOURCES})
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source STEM name)
        cmake_path(REPLACE_EXTENSION source .h OUTPUT_VARIABLE header)
        string(APPEND includes "#define main run${name}\n#include \"${source}\"\n#undef main\n")
        if(EXISTS ${header})
            continue()
        endif()
        string(APPEND entry_points "{\"${name}\", run${name}}, ")
        set(program ${CMAKE_CURRENT_BINARY_DIR}/${name})
        add_custom_command(TARGET ${suite} POST_BUILD
            COMMAND ${CMAKE_COMMAND} -E create_hardlink $<TARGET_FILE:${suite}> ${program} VERBATIM)
        add_custom_target(${name})
        add_dependencies(${name} ${suite})
        if(name MATCHES "Test$")
            add_test(NAME ${name} COMMAND ${program})
            set_tests_properties(${name} PROPERTIES TIMEOUT 600)
        endif()
    endforeach()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Suite.cpp.in ${suite}.cpp @ONLY)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(directory ${suite} DIRECTORY)
    add_subdirectory(${directory})
endforeach()
