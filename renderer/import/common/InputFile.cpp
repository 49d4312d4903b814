#include "renderer/import/common/InputFile.h"

#include "renderer/core/InputError.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/common/PathSandbox.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

namespace shadowlab {

void checkFile(const QString& path, qint64 maxBytes)
{
    const QFileInfo file(path);
    const auto throwError = [&](const QString& cause, const QString& remedy) {
        throw InputError{.file = path, .cause = cause, .remedy = remedy};
    };
    PathSandbox::resolvePath({}, path);
    if (!file.exists())
        throwError("There is no such file.", "Check the path.");
    if (!file.isFile())
        throwError(file.isDir() ? "The path is a directory." : "The path is not a regular file.", "Choose a file.");
    if (!file.isReadable())
        throwError("Permission to read the file is denied.", "Change the file's permissions, or open a readable copy.");
    if (file.size() == 0)
        throwError("The file is empty.", "Download or export it again.");
    if (file.size() > maxBytes)
        throwError(QString("The file size exceeds the limit of %1.").arg(formatByteSize(maxBytes)),
                   "Export a smaller version.");
}

QByteArray readFile(const QString& path, qint64 maxBytes)
{
    checkFile(path, maxBytes);
    QFile file(path);
    QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFile::NoError)
        throw InputError{.file = path,
                         .cause = QString("The file cannot be read (%1).").arg(file.errorString()),
                         .remedy = "Copy it to a local disk and try again."};
    return bytes;
}

QByteArray readFileHeader(const QString& path, qint64 byteCount)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(byteCount) : QByteArray();
}

QByteArray normalizeText(QByteArray bytes)
{
    if (const auto encoding = QStringConverter::encodingForData(bytes))
        bytes = QString(QStringDecoder(*encoding)(bytes)).toUtf8();
    if (bytes.contains('\r'))
        bytes.replace("\r\n", "\n").replace('\r', '\n');
    return bytes;
}

QString getExtension(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

bool hasImageExtension(const QString& path)
{
    static const QStringList extensions{"png", "jpg", "jpeg", "bmp", "gif", "webp", "tif", "tiff", "tga",
                                        "ppm", "pgm", "pbm",  "dds", "ktx", "ktx2", "exr", "hdr",  "psd"};
    return extensions.contains(getExtension(path));
}

} // namespace shadowlab
