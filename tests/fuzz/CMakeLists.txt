option(SHADOWLAB_FUZZ "Link the libFuzzer targets. scripts/fuzz sets this, with the compiler and flags that it needs" OFF)

# A target starts from the project's files that match `seeds`. Without libFuzzer it is still compiled, so that it
# keeps up with the code that it tests.
function(add_fuzzer name seeds)
    if(SHADOWLAB_FUZZ)
        add_executable(${name} ${name}.cpp)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        file(GLOB files ${PROJECT_SOURCE_DIR}/${seeds})
        file(COPY ${files} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/${name}-corpus)
    else()
        add_library(${name} OBJECT ${name}.cpp)
    endif()
    target_link_libraries(${name} PRIVATE Qt6::Test ${ARGN})
    use_precompiled_header(test_headers ${name})
endfunction()

add_fuzzer(DofFuzzer resources/tracks/*/*.dof import)
add_fuzzer(IniFuzzer resources/tracks/*/*.ini import)
add_fuzzer(SceneFuzzer resources/scenes/*.json io)
