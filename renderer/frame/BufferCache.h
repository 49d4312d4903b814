#pragma once

#include "renderer/gl/Handle.h"
#include "renderer/scene/Geometry.h"

#include <map>

namespace shadowlab {

/// The buffers of vertices and indices. Each is uploaded once, and kept for as long as its data lives.
class BufferCache {
public:
    void bind(const SharedVertices& vertices, const SharedIndices& indices);
    void dropUnused();

private:
    struct VertexArray {
        GlVertexArray array;
        std::vector<GlBuffer> buffers;
    };
    template <class Data, class Object>
    using Uploaded = std::map<std::weak_ptr<const Lazy<Data>>, Object, std::owner_less<>>;

    Uploaded<Vertices, VertexArray> m_arrays;
    Uploaded<Indices, GlBuffer> m_indices;
};

} // namespace shadowlab
