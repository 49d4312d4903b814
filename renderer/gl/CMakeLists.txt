add_layer(gl USES scene PkgConfig::epoxy)
embed_files(gl ${PROJECT_SOURCE_DIR}/shaders/*)
