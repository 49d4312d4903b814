add_layer(scene USES core Qt6::Gui meshoptimizer::meshoptimizer)
