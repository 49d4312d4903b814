add_layer(optimizer USES techniques ${CMAKE_DL_LIBS})
