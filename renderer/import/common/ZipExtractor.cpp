#include "renderer/import/common/ZipExtractor.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"

#include <QDir>
#include <QFile>

#include <zip.h>

namespace shadowlab {
namespace {

using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;

ZipHandle openZip(const QString& path)
{
    int code = ZIP_ER_OK;
    ZipHandle zip(zip_open(QFile::encodeName(path).constData(), ZIP_RDONLY, &code), zip_discard);
    if (zip)
        return zip;
    if (code == ZIP_ER_MULTIDISK)
        throw makeArchiveError("The zip archive is split across several files.");
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const QString description = zip_error_strerror(&error);
    zip_error_fini(&error);
    // The central directory is at the end of the file, so truncation removes it. libzip 1.10 added a code for that.
    if (code == ZIP_ER_NOZIP || description.contains("truncated"))
        throw makeTruncatedFileError("the zip central directory is missing");
    throw makeCorruptFileError(QString("the zip central directory cannot be read (%1)").arg(description));
}

std::vector<zip_stat_t> listZipEntries(zip_t* zip)
{
    std::vector<zip_stat_t> entries(zip_get_num_entries(zip, 0));
    for (std::size_t index = 0; index < entries.size(); ++index)
        if (zip_stat_index(zip, index, 0, &entries[index]) != 0)
            throw makeCorruptFileError(zip_strerror(zip));
    return entries;
}

/// Returns an empty string for a directory, macOS metadata, or a path that contains "..".
QString sanitizeEntryName(const zip_stat_t& entry)
{
    const QString name = QString::fromUtf8(entry.name).replace('\\', '/');
    const QStringList components = name.split('/', Qt::SkipEmptyParts);
    const bool isExcluded = name.endsWith('/') || components.contains("..") || components.contains("__MACOSX");
    return isExcluded ? QString() : components.join('/');
}

void checkEntryIsReadable(const zip_stat_t& entry)
{
    if (entry.encryption_method != ZIP_EM_NONE)
        throw makeArchiveError("The zip archive is encrypted with a password.");
    static const QHash<int, QString> methodNames{{9, "Deflate64"},  {12, "bzip2"}, {14, "LZMA"},
                                                 {93, "Zstandard"}, {95, "XZ"},    {98, "PPMd"}};
    if (!zip_compression_method_supported(entry.comp_method, 0))
        throw makeArchiveError(
            QString("The zip entry %1 uses the unsupported compression method %2.")
                .arg(entry.name, methodNames.value(entry.comp_method, QString::number(entry.comp_method))));
}

/// Calls `consume` with each chunk of the entry's data.
void decompressEntry(zip_t* zip, const zip_stat_t& entry, const std::function<void(QByteArrayView)>& consume)
{
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> source(zip_fopen_index(zip, entry.index, 0), zip_fclose);
    if (!source)
        throw makeArchiveError(QString("Cannot extract %1 (%2).").arg(entry.name, zip_strerror(zip)));

    QByteArray buffer(limits::mebibyte / 4, Qt::Uninitialized);
    for (quint64 totalBytes = 0;;) {
        const zip_int64_t size = zip_fread(source.get(), buffer.data(), buffer.size());
        if (size < 0)
            throw makeCorruptFileError(QString("the zip entry %1 cannot be decompressed (%2)")
                                           .arg(entry.name, zip_file_strerror(source.get())));
        // The limits were checked against the declared size, so the actual size must not exceed it.
        totalBytes += size;
        if (totalBytes > entry.size)
            throw makeCorruptFileError(QString("the zip entry %1 does not match its declared size").arg(entry.name));
        if (size == 0)
            return;
        consume({buffer.constData(), size});
    }
}

void extractEntry(zip_t* zip, const zip_stat_t& entry, const QString& path)
{
    const auto checkWritten = [&](bool isWritten) {
        if (!isWritten)
            throw makeArchiveError(QString("Cannot extract %1 to %2.").arg(entry.name, QDir::tempPath()));
    };
    QFile target(path);
    checkWritten(QDir().mkpath(QFileInfo(path).path()) && target.open(QIODevice::WriteOnly));
    decompressEntry(zip, entry, [&](QByteArrayView chunk) {
        checkWritten(target.write(chunk.data(), chunk.size()) == chunk.size());
    });
    checkWritten(target.flush());
}

} // namespace

void ZipExtractor::checkLimits(const QString& path)
{
    const ZipHandle zip = openZip(path);
    m_entryCount += zip_get_num_entries(zip.get(), 0);
    if (m_entryCount > limits::maxArchiveEntryCount)
        throw makeArchiveError(
            QString("The archive exceeds the limit of %1.").arg(pluralize(limits::maxArchiveEntryCount, "file")));
    for (const zip_stat_t& entry : listZipEntries(zip.get())) {
        checkEntryIsReadable(entry);
        if (entry.size > limits::maxExtractedBytes - m_totalBytes)
            throw makeSizeLimitError(QString("The uncompressed size exceeds the limit of %1.")
                                         .arg(formatByteSize(limits::maxExtractedBytes)));
        m_totalBytes += entry.size;
    }
}

void ZipExtractor::extract(const QString& path, const QString& directory)
{
    checkLimits(path);
    const ZipHandle zip = openZip(path);
    for (const zip_stat_t& entry : listZipEntries(zip.get())) {
        m_progress.report("Extracting the archive", 0);
        if (const QString name = sanitizeEntryName(entry); !name.isEmpty())
            extractEntry(zip.get(), entry, directory + '/' + name);
    }
}

ZipArchive::ZipArchive(const QString& path) : m_zip(openZip(path))
{
    ZipExtractor().checkLimits(path);
}

QByteArray ZipArchive::readEntry(const QString& name) const
{
    const QByteArray relativeName = name.mid(name.startsWith('/') ? 1 : 0).toUtf8();
    zip_stat_t entry;
    const auto find = [&](const QByteArray& spelling) {
        // The case-insensitive search is linear, so it comes second.
        return zip_stat(m_zip.get(), spelling.constData(), 0, &entry) == 0 ||
               zip_stat(m_zip.get(), spelling.constData(), ZIP_FL_NOCASE, &entry) == 0;
    };
    if (!find(relativeName) && !find(QByteArray::fromPercentEncoding(relativeName)) &&
        !find(relativeName.toPercentEncoding("/")))
        throw makeCorruptFileError(QString("the archive has no entry %1").arg(name));
    QByteArray bytes;
    bytes.reserve(qsizetype(entry.size));
    decompressEntry(m_zip.get(), entry, [&](QByteArrayView chunk) { bytes.append(chunk); });
    return bytes;
}

} // namespace shadowlab
