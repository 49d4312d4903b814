add_layer(io USES techniques import)
embed_files(io ${PROJECT_SOURCE_DIR}/resources/scenes/* ${PROJECT_SOURCE_DIR}/resources/tracks/*)
