add_layer(rays USES scene embree)
target_compile_definitions(rays PRIVATE EMBREE_MAJOR=${embree_VERSION_MAJOR})
