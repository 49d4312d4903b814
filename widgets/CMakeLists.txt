add_layer(widgets USES exercises Qt6::Widgets Qt6::OpenGLWidgets)
target_link_libraries(widgets PRIVATE Qt6::Svg)
set_target_properties(widgets PROPERTIES AUTOMOC ON)
embed_files(widgets ${PROJECT_SOURCE_DIR}/resources/first-lesson.md ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
