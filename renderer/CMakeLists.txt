foreach(layer core scene import gl rays frame analysis techniques optimizer views io)
    add_subdirectory(${layer})
endforeach()
