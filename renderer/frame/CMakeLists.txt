add_layer(frame USES gl rays)
