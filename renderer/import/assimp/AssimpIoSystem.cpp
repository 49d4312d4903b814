#include "renderer/import/assimp/AssimpIoSystem.h"

#include "renderer/core/InputError.h"
#include "renderer/import/common/InputFile.h"

#include <assimp/MemoryIOWrapper.h>

namespace shadowlab {

bool AssimpIoSystem::Exists(const char* name) const
{
    return m_contents.contains(name) || m_resolver.resolveFile(name);
}

Assimp::IOStream* AssimpIoSystem::Open(const char* name, const char*)
{
    if (!m_contents.contains(name)) {
        const auto path = m_resolver.resolveFile(name);
        if (!path)
            return nullptr;
        try {
            addFile(name, readFile(*path));
        } catch (const InputError&) {
            return nullptr; // Assimp reports the file name in its own error.
        }
    }
    const QByteArray& contents = m_contents[name];
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(contents.constData()), contents.size());
}

void AssimpIoSystem::Close(Assimp::IOStream* stream)
{
    delete stream;
}

} // namespace shadowlab
