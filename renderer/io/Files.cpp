#include "renderer/io/Files.h"

#include "renderer/core/InputError.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QImageWriter>
#include <QSaveFile>
#include <QTextStream>

namespace shadowlab {

QString readText(const QString& path)
{
    constexpr qint64 limit = 16 << 20;
    QFile file(path);
    if (QFileInfo::exists(path) && !QFileInfo(path).isFile())
        throw InputError{.file = path, .cause = "It is not an ordinary file."};
    if (!file.open(QIODevice::ReadOnly))
        throw InputError{.file = path, .cause = "It cannot be read: " + file.errorString() + '.'};
    if (file.size() > limit)
        throw InputError{.file = path, .cause = "It is larger than the limit of 16 MiB."};
    return QTextStream(&file).readAll();
}

QString hashFile(const QString& path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const bool isRead = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return isRead ? hash.result().toHex() : QString();
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    QSaveFile file(path);
    // In Qt 6.4, commit() ignores a failed flush, and replaces the old file with an empty one.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        throw InputError{.file = path,
                         .cause = "It cannot be written: " + file.errorString() + '.',
                         .remedy =
                             "Nothing was changed. Choose a directory that exists, is writable and has free space."};
}

bool canWriteImage(const QString& path)
{
    return QImageWriter::supportedImageFormats().contains(QFileInfo(path).suffix().toLower().toUtf8());
}

void writeImage(const QString& path, const QImage& image)
{
    QBuffer buffer;
    QImageWriter writer(&buffer, QFileInfo(path).suffix().toLower().toUtf8());
    if (!writer.write(image))
        throw InputError{.file = path, .cause = writer.errorString() + '.', .remedy = "Use a name that ends in .png."};
    writeFile(path, buffer.data());
}

} // namespace shadowlab
