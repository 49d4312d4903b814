#include "renderer/import/assimp/StlRepair.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"

#include <QFileInfo>
#include <QtEndian>

namespace shadowlab {
namespace {

constexpr qint64 stlHeaderBytes = 84, stlTriangleBytes = 50, stlSampleBytes = 1024;

qint64 readStlTriangleCount(const QByteArray& bytes)
{
    return bytes.size() < stlHeaderBytes ? 0 : qFromLittleEndian<quint32>(bytes.constData() + stlHeaderBytes - 4);
}

/// Many binary headers also begin with "solid", but their triangle count contains a zero byte.
bool isTextStl(const QByteArray& bytes)
{
    const QByteArray header = normalizeText(bytes.left(stlSampleBytes));
    return header.trimmed().toLower().startsWith("solid") && !header.contains('\0');
}

QByteArray repairTextStl(QByteArray text)
{
    // Assimp accepts only lower-case keywords.
    text = normalizeText(std::move(text)).trimmed().toLower() + '\n';
    const qsizetype lastFacet = text.lastIndexOf("endfacet");
    if (text.indexOf("endsolid", std::max<qsizetype>(lastFacet, 0)) < 0)
        throw makeTruncatedFileError("\"endsolid\" is missing");
    if (lastFacet < 0)
        throw makeNoTrianglesError();
    return text;
}

/// Checks the triangle limit before the whole file is read.
void checkStlHeader(const QString& path)
{
    const QByteArray header = readFileHeader(path, stlSampleBytes);
    if (!isTextStl(header))
        checkTriangleCount(std::min(readStlTriangleCount(header), QFileInfo(path).size() / stlTriangleBytes));
}

/// In the VisCAM convention, bit 15 of a triangle's attribute word means that the triangle has a colour. In the
/// Materialise convention, which "COLOR=" in the header selects, it means the opposite, but Assimp does not invert it.
void normalizeStlColorFlags(QByteArray& bytes)
{
    constexpr quint16 flagBit = 0x8000, colorBits = 0x7fff;
    if (!bytes.first(stlHeaderBytes - 4).contains("COLOR="))
        return;
    char* const data = bytes.data();
    const auto offsets = std::views::iota(stlHeaderBytes + stlTriangleBytes - 2, qint64(bytes.size())) |
                         std::views::stride(stlTriangleBytes);
    const auto getWord = [&](qint64 offset) { return qFromLittleEndian<quint16>(data + offset); };
    const auto allWords = [&](const auto& predicate) { return std::ranges::all_of(offsets, predicate, getWord); };
    // Some exporters leave every word zero and mean the header's colour. MeshLab sets the flag on every coloured face.
    const bool isUnused = allWords([](quint16 word) { return word == 0; });
    const bool isAlwaysFlagged = allWords([](quint16 word) { return word >= flagBit; });
    const bool hasNoColorBits = allWords([](quint16 word) { return word == flagBit || word == (flagBit | colorBits); });
    if (isUnused || (isAlwaysFlagged && !hasNoColorBits))
        return;
    for (const qint64 offset : offsets)
        qToLittleEndian(quint16(getWord(offset) ^ flagBit), data + offset);
}

} // namespace

QByteArray readRepairedStl(const QString& path)
{
    checkStlHeader(path);
    QByteArray bytes = readFile(path);
    if (isTextStl(bytes))
        return repairTextStl(std::move(bytes));
    if (bytes.size() < stlHeaderBytes)
        throw makeTruncatedHeaderError();
    const qint64 declaredCount = readStlTriangleCount(bytes),
                 actualCount = (bytes.size() - stlHeaderBytes) / stlTriangleBytes;
    if (actualCount < declaredCount)
        throw makeTruncatedFileError(
            QString("it contains %1 of %2 declared triangles").arg(actualCount).arg(declaredCount));
    // Exporters that write to a non-seekable stream leave the count at zero.
    const qint64 triangleCount = declaredCount > 0 ? declaredCount : actualCount;
    checkTriangleCount(triangleCount);
    if (triangleCount == 0)
        throw makeNoTrianglesError();
    qToLittleEndian(quint32(triangleCount), bytes.data() + stlHeaderBytes - 4);
    bytes.truncate(stlHeaderBytes + triangleCount * stlTriangleBytes);
    normalizeStlColorFlags(bytes);
    return bytes;
}

} // namespace shadowlab
