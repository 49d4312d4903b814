#pragma once

#include "renderer/analysis/Probe.h"

#include <QJsonArray>
#include <QJsonObject>

namespace shadowlab {

// All of these are plain text, which may hold the names of a user's objects.

/// One line: the pixel, what it shows and whether it is lit, or why there is none.
QString formatProbeHeadline(const Probe& probe);
/// The technique's steps, and then ground truth and the diagnosis.
std::vector<Readout> describeProbe(const Probe& probe);
/// The headline and the readouts, for a terminal.
QString formatProbeReport(const Probe& probe);
QJsonObject toJson(const Probe& probe);

// For the techniques' parts of the report.

QString formatLit(bool lit);
/// A row of a table: the name and the four coordinates.
QStringList formatCoordinateRow(const QString& name, glm::vec4 point);
QJsonValue toJson(const std::optional<Occluder>& occluder, glm::dvec3 origin);

template <int length, class T>
QJsonArray toJson(const glm::vec<length, T>& vector)
{
    QJsonArray array;
    for (int i = 0; i < length; ++i)
        array << double(vector[i]);
    return array;
}

} // namespace shadowlab
