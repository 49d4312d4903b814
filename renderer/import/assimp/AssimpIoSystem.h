#pragma once

#include "renderer/import/common/AssetPathResolver.h"

#include <assimp/IOSystem.hpp>

namespace shadowlab {

/// Restricts Assimp's file access to in-memory files and those that the resolver accepts.
class AssimpIoSystem : public Assimp::IOSystem {
public:
    explicit AssimpIoSystem(AssetPathResolver& resolver) : m_resolver(resolver) {}

    void addFile(const QString& name, QByteArray contents) { m_contents[name] = std::move(contents); }
    void releaseContents() { m_contents.clear(); }

    bool Exists(const char* name) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    AssetPathResolver& m_resolver;
    QHash<QString, QByteArray> m_contents;
};

} // namespace shadowlab
