#include "widgets/files/Preferences.h"

#include <QDir>
#include <QSettings>
#include <QTemporaryFile>

namespace shadowlab {

std::optional<QString> savePreference(const QString& key, const QVariant& value)
{
    QSettings preferences;
    const QFileInfo file(preferences.fileName());
    const auto error = [&](const QString& cause) { return file.filePath() + " cannot be written: " + cause + '.'; };

    // On a full disk, QSettings truncates its file without an error, so test for free space first.
    constexpr qint64 growth = 64 << 10;
    const QByteArray padding(file.size() + growth, ' ');
    file.dir().mkpath(".");
    if (QTemporaryFile probeFile(file.filePath());
        !probeFile.open() || probeFile.write(padding) != padding.size() || !probeFile.flush())
        return error(probeFile.errorString());

    preferences.setValue(key, value);
    preferences.sync();
    return preferences.status() == QSettings::AccessError ? std::optional(error("Permission denied")) : std::nullopt;
}

void saveLayout(const QByteArray& layout)
{
    if (!savePreference("layout", layout))
        savePreference("layoutChecksum", qChecksum(layout));
}

QByteArray loadLayout()
{
    const QSettings preferences;
    const QByteArray layout = preferences.value("layout").toByteArray();
    // Version 0.1 stored no checksum.
    return preferences.value("layoutChecksum", qChecksum(layout)).toUInt() == qChecksum(layout) ? layout : QByteArray();
}

} // namespace shadowlab
