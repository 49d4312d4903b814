add_layer(techniques USES analysis)
