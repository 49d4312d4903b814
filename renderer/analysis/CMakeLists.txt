add_layer(analysis USES frame)
