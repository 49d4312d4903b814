#pragma once

#include "widgets/core/Document.h"

class QPainter;

namespace shadowlab {

struct Destination {
    QString path, suffix;
    qsizetype filter; ///< The index of the selected name filter.
};

/// Each filter ends like "(*.svg)". A file name that matches none is rejected with a notification.
std::optional<Destination> askForSavePath(Document& document, QWidget& parent, const QString& name,
                                          const QStringList& filters);
/// Posts a notification on success and on failure.
bool saveAndNotify(Document& document, const QString& path, const QByteArray& bytes);
/// Asks for a path, and saves `encode(suffix)` there.
void askToExport(Document& document, QWidget& parent, const QString& name, const QStringList& filters,
                 const std::function<QByteArray(const QString& suffix)>& encode);

/// Renders SVG if `suffix` is "svg" and PNG otherwise, at 1280 × 720.
QByteArray encodeFigure(const QString& suffix, const std::function<void(QPainter&, const QRectF&)>& figure);
QByteArray encodePng(const QImage& image);

} // namespace shadowlab
