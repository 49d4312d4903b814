add_layer(views USES optimizer)
target_link_libraries(views PRIVATE Qt6::Concurrent Qt6::Svg)
