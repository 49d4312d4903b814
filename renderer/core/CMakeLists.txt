add_layer(core USES Qt6::Core Qt6::Concurrent glm::glm)
