#pragma once

#include <QByteArray>
#include <QVariant>

#include <vector>

namespace shadowlab {

/// Assembles an FBX file in either encoding. Object 0 is the root.
class FbxBuilder {
public:
    struct Record {
        QByteArray name;
        QVariantList values; ///< Each an int, qint64, double or string, or a list of ints or of doubles.
        std::vector<Record> children;
    };
    /// Each is a name followed by one or three numbers.
    using Properties = std::vector<QVariantList>;

    /// Connects the new object to `parent`, and returns its id.
    qint64 addObject(const QByteArray& type, const QString& name, const QString& subclass, qint64 parent,
                     const Properties& properties = {}, std::vector<Record> children = {});
    qint64 addTetrahedron(const QString& name, qint64 parent, const Properties& properties = {});
    /// Binds the last tetrahedron to `joint`, with both at the origin.
    void addSkin(qint64 joint);
    /// With a `property`, connects `source` to that property of `destination`.
    void connect(qint64 source, qint64 destination, const QString& property = {});

    QByteArray toText(int version = 7400) const;
    QByteArray toBinary(int version = 7400) const;

private:
    std::vector<Record> listRecords(int version) const;

    std::vector<Record> m_objects, m_connections;
    qint64 m_lastGeometry = 0;
};

/// A Collada file with the tetrahedron as the geometry "#tetra". `nodes` is the content of its visual scene.
QByteArray makeCollada(const QByteArray& libraries, const QByteArray& nodes);

/// A 3DS chunk.
QByteArray make3dsChunk(quint16 id, const QByteArray& contents);

} // namespace shadowlab
