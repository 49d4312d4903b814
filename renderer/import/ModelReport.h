#pragma once

#include "renderer/import/report/ReportSection.h"
#include "renderer/scene/Scene.h"

#include <QJsonObject>

namespace shadowlab {

/// A model's statistics and defects, and their effect on each shadow technique.
struct ModelReport {
    std::vector<ReportSection> sections;
    QJsonObject fields; ///< The same data, machine-readable.

    QJsonObject toJson() const { return fields; }
    QString toText() const;
};

ModelReport buildModelReport(const Mesh& mesh);

/// Totals over the visible objects, and a check of each shadow model.
ModelReport buildModelReport(const Scene& scene);

/// `path` is a model file, a zip archive or a Racer track. Throws InputError or Cancelled.
ModelReport inspectFile(const QString& path, const Progress& progress = {});

} // namespace shadowlab
