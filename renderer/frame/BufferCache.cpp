#include "renderer/frame/BufferCache.h"

#include "renderer/gl/GlErrors.h"

namespace shadowlab {
namespace {

template <class T>
void uploadBuffer(GLenum binding, const GlBuffer& buffer, const std::vector<T>& values)
{
    const std::size_t byteCount = values.size() * sizeof(T);
    glBindBuffer(binding, buffer.name());
    glBufferData(binding, GLsizeiptr(byteCount), values.data(), GL_STATIC_DRAW);
    throwIfOutOfMemory("a mesh");
}

/// Reads the attribute from the bound buffer.
void enableAttribute(GLuint location, GLint componentCount, GLenum type)
{
    glVertexAttribPointer(location, componentCount, type, type != GL_FLOAT, 0, nullptr);
    glEnableVertexAttribArray(location);
}

template <class T>
void uploadAttribute(std::vector<GlBuffer>& buffers, GLuint location, const std::vector<T>& values,
                     GLint componentCount, GLenum type = GL_FLOAT)
{
    if (values.empty())
        return;
    uploadBuffer(GL_ARRAY_BUFFER, buffers.emplace_back(), values);
    enableAttribute(location, componentCount, type);
}

} // namespace

// Each object is cached only after its upload, so that a failed upload is tried again.
void BufferCache::bind(const SharedVertices& vertices, const SharedIndices& indices)
{
    auto array = m_arrays.find(vertices);
    if (array == m_arrays.end()) {
        const Vertices& data = vertices->get();
        VertexArray uploaded;
        glBindVertexArray(uploaded.array.name());
        uploadAttribute(uploaded.buffers, 0, data.positions, 3);
        uploadAttribute(uploaded.buffers, 1, data.normals, 3);
        uploadAttribute(uploaded.buffers, 2, data.uvs, 2);
        // By default the other textures share that buffer.
        if (!data.uvs.empty())
            for (const GLuint location : {5, 6})
                enableAttribute(location, 2, GL_FLOAT);
        uploadAttribute(uploaded.buffers, 3, data.colors, 4, GL_UNSIGNED_BYTE);
        uploadAttribute(uploaded.buffers, 4, data.extruded, 1);
        uploadAttribute(uploaded.buffers, 5, data.emissionUvs, 2);
        uploadAttribute(uploaded.buffers, 6, data.normalUvs, 2);
        uploadAttribute(uploaded.buffers, 7, data.terminatorOffsets, 1);
        array = m_arrays.emplace(vertices, std::move(uploaded)).first;
    }
    glBindVertexArray(array->second.array.name());

    auto buffer = m_indices.find(indices);
    if (buffer == m_indices.end()) {
        GlBuffer uploaded;
        uploadBuffer(GL_ELEMENT_ARRAY_BUFFER, uploaded, indices->get());
        buffer = m_indices.emplace(indices, std::move(uploaded)).first;
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->second.name());
}

void BufferCache::dropUnused()
{
    const auto isExpired = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(m_arrays, isExpired);
    std::erase_if(m_indices, isExpired);
}

} // namespace shadowlab
