#pragma once

#include "renderer/core/Progress.h"

class QImage;
class QJsonObject;

namespace shadowlab {

// Command output. After SIGINT or SIGTERM, the functions that write a result throw Cancelled.

void printLine(const QString& text);
void printJson(const QJsonObject& json);
/// Writes atomically. Throws InputError.
void saveResult(const QString& path, const QByteArray& bytes);
void saveResult(const QString& path, const QImage& image);

/// Prints to standard error, prefixed with the program's name.
void printMessage(const QString& text);

/// Prints progress to standard error if that is a terminal, and erases it when the last copy is destroyed. SIGINT and
/// SIGTERM cancel it.
Progress terminalProgress();
/// For work without a known fraction of completion.
[[nodiscard]] Progress terminalProgress(const QString& activity);

} // namespace shadowlab
