#include "renderer/import/ply/PlyFile.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/Tokenizer.h"

#include <QtEndian>

namespace shadowlab {
namespace {

InputError makePlyHeaderError(const QByteArray& line)
{
    return makeCorruptFileError(QString("invalid header entry \"%1\"").arg(QString::fromUtf8(line.left(60))));
}

PlyFile::Type parsePlyType(const QByteArray& name)
{
    static const QByteArrayList cTypeNames{"char", "uchar", "short", "ushort", "int", "uint", "float", "double"};
    static const QByteArrayList sizedTypeNames{"int8",  "uint8",  "int16",   "uint16",
                                               "int32", "uint32", "float32", "float64"};
    const qsizetype index = std::max(cTypeNames.indexOf(name), sizedTypeNames.indexOf(name));
    if (index < 0)
        throw makePlyHeaderError(name);
    return PlyFile::Type(index);
}

} // namespace

PlyFile::PlyFile(QByteArray bytes) : m_bytes(std::move(bytes))
{
    if (normalizeText(m_bytes.left(4096)).contains("format ascii"))
        m_bytes = normalizeText(std::move(m_bytes));
    const QByteArrayView terminator = "end_header";
    const qsizetype headerEnd = m_bytes.indexOf(terminator);
    if (headerEnd < 0)
        throw makeTruncatedHeaderError();
    const QByteArray header = m_bytes.left(headerEnd);
    for (const QByteArray& line : normalizeText(header).split('\n'))
        readHeaderLine(line.simplified());
    if (!m_encoding)
        throw makeCorruptFileError("the header has no format line");

    // Skip exactly one line ending, because binary data may begin with any byte.
    m_remaining = std::string_view(m_bytes.constData(), m_bytes.size()).substr(headerEnd + terminator.size());
    const bool isCrLf = m_remaining.starts_with("\r\n") && !header.endsWith('\r');
    m_remaining.remove_prefix(std::min<std::size_t>(isCrLf ? 2 : 1, m_remaining.size()));
}

void PlyFile::readHeaderLine(const QByteArray& line)
{
    const QByteArrayList tokens = line.split(' ');
    if (tokens[0] == "format") {
        const qsizetype index =
            QByteArrayList{"ascii", "binary_little_endian", "binary_big_endian"}.indexOf(tokens.value(1));
        if (index < 0)
            throw makePlyHeaderError(line);
        m_encoding = Encoding(index);
    } else if (tokens[0] == "element") {
        bool isInteger = false;
        m_elements.push_back({tokens.value(1), tokens.value(2).toLongLong(&isInteger), {}});
        if (!isInteger || m_elements.back().count < 0)
            throw makePlyHeaderError(line);
    } else if (tokens[0] == "property") {
        const bool isList = tokens.value(1) == "list";
        if (m_elements.empty() || tokens.size() < (isList ? 5 : 3))
            throw makePlyHeaderError(line);
        m_elements.back().properties.push_back(
            isList ? Property{tokens[4], parsePlyType(tokens[3]), parsePlyType(tokens[2])}
                   : Property{tokens[2], parsePlyType(tokens[1]), {}});
    } else if (tokens[0] == "comment" && tokens.value(1).toLower() == "texturefile") {
        m_textures << QString::fromUtf8(tokens.mid(2).join(' '));
    }
}

template <class T>
double PlyFile::readBinary()
{
    if (m_remaining.size() < sizeof(T))
        throw makeTruncatedDataError();
    const char* bytes = m_remaining.data();
    m_remaining.remove_prefix(sizeof(T));
    return m_encoding == Encoding::BigEndian ? qFromBigEndian<T>(bytes) : qFromLittleEndian<T>(bytes);
}

double PlyFile::readValue(Type type)
{
    if (m_encoding == Encoding::Text) {
        const std::string_view token = takeToken(m_remaining);
        if (const auto number = parseNumber(token))
            return *number;
        if (m_remaining.empty())
            throw makeTruncatedDataError();
        const qsizetype line = std::ranges::count(m_bytes.constData(), std::to_address(token.begin()), '\n') + 1;
        throw makeCorruptFileError(QString("\"%1\" is not a number").arg(toQString(token.substr(0, 40))),
                                   QString("line %1").arg(line));
    }
    switch (type) {
    case Type::Int8:
        return readBinary<qint8>();
    case Type::Uint8:
        return readBinary<quint8>();
    case Type::Int16:
        return readBinary<qint16>();
    case Type::Uint16:
        return readBinary<quint16>();
    case Type::Int32:
        return readBinary<qint32>();
    case Type::Uint32:
        return readBinary<quint32>();
    case Type::Float:
        return readBinary<float>();
    case Type::Double:
        break;
    }
    return readBinary<double>();
}

void PlyFile::readRecord(const Element& element, Record& record)
{
    record.resize(element.properties.size());
    for (std::size_t i = 0; i < record.size(); ++i) {
        const Property& property = element.properties[i];
        const double length = property.lengthType ? readValue(*property.lengthType) : 1;
        if (!(length >= 0))
            throw makeCorruptFileError(QString("invalid list length %1").arg(length));
        if (length > double(m_remaining.size()))
            throw makeTruncatedDataError();
        record[i].clear();
        while (record[i].size() < std::size_t(length))
            record[i].push_back(readValue(property.type));
    }
}

} // namespace shadowlab
