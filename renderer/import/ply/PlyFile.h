#pragma once

#include <QStringList>

#include <optional>
#include <string_view>
#include <vector>

namespace shadowlab {

/// Parses a PLY header, and reads the records sequentially. Throws InputError.
class PlyFile {
public:
    enum class Type { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float, Double };
    struct Property {
        QByteArray name;
        Type type;
        std::optional<Type> lengthType; ///< Set only for a list property.
    };
    struct Element {
        QByteArray name;
        qint64 count;
        std::vector<Property> properties;
    };
    /// The values of each property of one element. A scalar property has one value.
    using Record = std::vector<std::vector<double>>;

    explicit PlyFile(QByteArray bytes);
    Q_DISABLE_COPY_MOVE(PlyFile)
    ~PlyFile() = default;

    const std::vector<Element>& elements() const { return m_elements; }
    const QStringList& textures() const { return m_textures; }

    /// Records must be read in the order of the header.
    void readRecord(const Element& element, Record& record);

private:
    enum class Encoding { Text, LittleEndian, BigEndian };

    void readHeaderLine(const QByteArray& line);
    double readValue(Type type);
    template <class T>
    double readBinary();

    QByteArray m_bytes;
    std::string_view m_remaining;
    std::optional<Encoding> m_encoding;
    std::vector<Element> m_elements;
    QStringList m_textures;
};

} // namespace shadowlab
