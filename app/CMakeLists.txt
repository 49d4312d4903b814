add_layer(commands EXCLUDE ^main.cpp USES widgets)
set_target_properties(commands PROPERTIES AUTOMOC ON)
embed_files(commands ${PROJECT_SOURCE_DIR}/resources/desktop/*.svg)

add_executable(shadowlab main.cpp)
target_link_libraries(shadowlab PRIVATE commands)
target_compile_definitions(shadowlab PRIVATE SHADOWLAB_VERSION="${PROJECT_VERSION}")
set_target_properties(shadowlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
