#pragma once

#include <QVariant>

#include <optional>

namespace shadowlab {

/// Writes one QSettings value. On failure it returns the error message, and the other values are unchanged.
std::optional<QString> savePreference(const QString& key, const QVariant& value);

/// The dock layout is stored with a checksum, because QMainWindow::restoreState() crashes on some corrupt data.
void saveLayout(const QByteArray& layout);
/// Empty if the layout is missing or corrupt.
QByteArray loadLayout();

} // namespace shadowlab
