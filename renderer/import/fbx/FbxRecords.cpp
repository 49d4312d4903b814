#include "renderer/import/fbx/FbxRecords.h"

#include "renderer/import/common/ImportErrors.h"

#include <QRegularExpression>
#include <QtEndian>

namespace shadowlab {
namespace {

/// The deepest record needed is Definitions/ObjectType/PropertyTemplate/Properties70/P.
constexpr int maxFbxRecordDepth = 5;

bool isSceneGraphRecord(QByteArrayView name, int depth)
{
    static constexpr std::string_view names[]{"P",
                                              "C",
                                              "Properties70",
                                              "Model",
                                              "NodeAttribute",
                                              "CollectionExclusive",
                                              "Objects",
                                              "Creator",
                                              "Connections",
                                              "Definitions",
                                              "ObjectType",
                                              "PropertyTemplate",
                                              "FBXHeaderExtension",
                                              "GlobalSettings",
                                              "Material",
                                              "Texture",
                                              "RelativeFilename"};
    return depth <= maxFbxRecordDepth && std::ranges::contains(names, std::string_view(name.data(), name.size()));
}

/// `version` is 6100 for FBX 6.1.
void checkFbxVersion(qint64 version)
{
    constexpr qint64 minVersion = 7100;
    if (version > 0 && version < minVersion)
        throw InputError{.cause =
                             QString("The file is FBX %1.%2, which is too old: FBX 7.1 (2011) or later is required.")
                                 .arg(version / 1000)
                                 .arg(version / 100 % 10),
                         .remedy = "Export it again as a current FBX or as glTF, or convert it with Autodesk's FBX "
                                   "Converter."};
}

class BinaryFbxParser {
public:
    explicit BinaryFbxParser(QByteArrayView bytes) : m_bytes(bytes) {}

    FbxRecord parse()
    {
        constexpr int versionOffset = 23, firstVersionWith64BitOffsets = 7500;
        if (readBytes(versionOffset).back() == 1)
            throw makeReexportError("Big-endian FBX files are not supported.");
        const auto version = read<quint32>();
        checkFbxVersion(version);
        m_has64BitOffsets = version >= firstVersionWith64BitOffsets;
        FbxRecord root;
        readChildren(root, m_bytes.size(), 1);
        return root;
    }

private:
    QByteArrayView readBytes(quint64 count)
    {
        if (count > m_bytes.size() - m_position)
            throw makeTruncatedFileError("an FBX record extends past the end of the file");
        return m_bytes.sliced(qsizetype(std::exchange(m_position, m_position + count)), qsizetype(count));
    }

    template <class T>
    T read()
    {
        return qFromLittleEndian<T>(readBytes(sizeof(T)).data());
    }

    quint64 readOffset() { return m_has64BitOffsets ? read<quint64>() : read<quint32>(); }

    /// Returns an invalid value for an array, which no scene graph record has.
    QVariant readValue()
    {
        switch (read<quint8>()) {
        case 'C':
            return int(read<quint8>());
        case 'Y':
            return int(read<qint16>());
        case 'I':
            return read<qint32>();
        case 'L':
            return read<qint64>();
        case 'F':
            return read<float>();
        case 'D':
            return read<double>();
        case 'R':
        case 'S':
            return readBytes(read<quint32>()).toByteArray();
        default:
            return {};
        }
    }

    void readChildren(FbxRecord& parent, quint64 parentEnd, int depth)
    {
        while (m_position < parentEnd) {
            const quint64 end = readOffset();
            if (end == 0) // The null record terminates a list.
                return;
            const quint64 valueCount = readOffset(), valueBytes = readOffset();
            const QByteArrayView name = readBytes(read<quint8>());
            const quint64 valuesStart = m_position;
            if (end < valuesStart || valueBytes > end - valuesStart)
                throw makeCorruptFileError("an FBX record has an invalid length", QString("byte %1").arg(m_position));
            readBytes(end - valuesStart);
            if (!isSceneGraphRecord(name, depth))
                continue;
            FbxRecord& record = parent.children.emplace_back(name.toByteArray());
            m_position = valuesStart;
            for (quint64 i = 0; i < valueCount && (i == 0 || record.values.last().isValid()); ++i)
                record.values << readValue();
            m_position = valuesStart + valueBytes;
            readChildren(record, end, depth + 1);
            m_position = end;
        }
    }

    QByteArrayView m_bytes;
    quint64 m_position = 0;
    bool m_has64BitOffsets = false;
};

/// The grammar is `Name: value, value { children }`, with comments from a semicolon to the end of the line.
class TextFbxParser {
public:
    explicit TextFbxParser(const QByteArray& bytes) : m_text(bytes.constData(), bytes.size()) {}

    FbxRecord parse()
    {
        static const QRegularExpression versionPattern(R"(FBXVersion:\s*(\d+))"), commentPattern(R"(^; FBX (\d\.\d))");
        const QString header = QString::fromLatin1(m_text.substr(0, 4096));
        const qint64 version = versionPattern.match(header).captured(1).toLongLong();
        checkFbxVersion(version > 0 ? version : qRound(1000 * commentPattern.match(header).captured(1).toDouble()));
        FbxRecord root;
        readChildren(root, 1);
        return root;
    }

private:
    void skipPast(char delimiter) { m_position = std::min(m_text.find(delimiter, m_position), m_text.size() - 1) + 1; }

    /// Returns a brace, a quoted string, a name with its colon, or a number. Returns nothing at the end of the file.
    std::string_view readToken()
    {
        while ((m_position = std::min(m_text.find_first_not_of(" \t\r\n,", m_position), m_text.size())) <
               m_text.size()) {
            const std::size_t start = m_position++;
            if (m_text[start] == ';') {
                m_position = std::min(m_text.find_first_of("\r\n", m_position), m_text.size());
                continue;
            }
            if (m_text[start] == '"') {
                skipPast('"');
            } else if (m_text[start] != '{' && m_text[start] != '}') {
                m_position = std::min(m_text.find_first_of(" \t\r\n,{}:", m_position), m_text.size());
                m_position += m_text.substr(m_position).starts_with(':');
            }
            return m_text.substr(start, m_position - start);
        }
        return {};
    }

    static InputError makeUnclosedRecordError() { return makeTruncatedFileError("an FBX record has no closing brace"); }

    void skipChildren()
    {
        for (qint64 depth = 1; depth > 0;) {
            const std::string_view token = readToken();
            if (token.empty())
                throw makeUnclosedRecordError();
            if (token.starts_with(
                    '*')) // An array is `*count { a: numbers }`. Not tokenizing it saves most of the time.
                skipPast('}');
            depth += (token == "{") - (token == "}");
        }
    }

    void readChildren(FbxRecord& parent, int depth)
    {
        FbxRecord* record = nullptr; // Null while a record is being skipped.
        for (std::string_view token = readToken(); token != "}"; token = readToken()) {
            if (token.empty() && depth > 1)
                throw makeUnclosedRecordError();
            if (token.empty())
                return;
            if (token == "{") {
                record ? readChildren(*record, depth + 1) : skipChildren();
            } else if (token.ends_with(':')) {
                const QByteArrayView name(token.data(), qsizetype(token.size()) - 1);
                record = isSceneGraphRecord(name, depth) ? &parent.children.emplace_back(name.toByteArray()) : nullptr;
            } else if (record) {
                const std::string_view value = token.starts_with('"') ? token.substr(1, token.size() - 2) : token;
                record->values << QByteArray(value.data(), qsizetype(value.size()));
            }
        }
    }

    std::string_view m_text;
    std::size_t m_position = 0;
};

} // namespace

const FbxRecord& FbxRecord::findChild(QByteArrayView childName) const
{
    static const FbxRecord emptyRecord;
    const auto child =
        std::ranges::find_if(children, [&](const FbxRecord& record) { return record.name == childName; });
    return child == children.end() ? emptyRecord : *child;
}

FbxRecord parseFbxRecords(const QByteArray& bytes)
{
    return bytes.startsWith("Kaydara FBX Binary") ? BinaryFbxParser(bytes).parse() : TextFbxParser(bytes).parse();
}

} // namespace shadowlab
