#include "renderer/analysis/ProbeReport.h"

namespace shadowlab {
namespace {

Readout describeUserCode(const UserCodeResult& result)
{
    return {"Your code", QString("Your code returned a visibility of %1 for this pixel. The reference code returns %2. "
                                 "1 is lit, and 0 is in shadow.")
                             .arg(formatNumber(result.returned, 3), formatNumber(result.reference, 3))};
}

Readout describeGroundTruth(const Probe& probe)
{
    if (probe.isEdgeOn)
        return {"Not judged",
                "The surface is edge-on to the light, so it gets almost no light whatever the shadow test says."};

    QString reason = "Nothing lies between this point and the light.";
    if (!probe.hasLight)
        reason = "The scene has no light.";
    else if (!probe.facesLight)
        reason = "This side of the triangle faces away from the light, so it is dark whatever the shadow test says.";
    else if (!probe.isInSpotCone)
        reason = "The point is outside the spot light's cone, so it is dark whatever the shadow test says.";
    else if (probe.soft)
        reason =
            QString("%1 % of the rays to the light's disk arrive.").arg(std::round(100 * probe.groundTruthVisibility));
    else if (probe.blocker)
        reason = QString("The ray to the light meets the %1 at %2.")
                     .arg(probe.blocker->name, formatPoint(probe.toFileSpace(probe.blocker->position)));
    else if (!probe.isGroundTruthLit)
        reason = "The ray through the pixel finds a neighbouring triangle, which the light does not reach.";
    return {QString("Ray tracing %1: %2")
                .arg(probe.diagnosis ? "differs" : "agrees",
                     probe.dimmed ? "fully lit" : formatLit(probe.isGroundTruthLit)),
            reason};
}

QString formatTable(const std::vector<QStringList>& table)
{
    std::vector<qsizetype> widths(table.empty() ? 0 : table[0].size());
    for (const QStringList& row : table)
        for (qsizetype i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], row[i].size());

    QString text;
    for (const QStringList& row : table) {
        text += '\n';
        for (qsizetype i = 0; i < row.size(); ++i)
            text += "  " + (i + 1 < row.size() ? row[i].leftJustified(widths[i]) : row[i]);
    }
    return text;
}

QJsonObject fixToJson(const SuggestedFix& fix)
{
    QJsonObject settings;
    for (const auto& [setting, value] : fix.settings)
        settings[setting->key] = std::visit([](const auto& alternative) { return QJsonValue(alternative); }, value);
    return {{"label", fix.label},
            {"settings", settings},
            {"technique", fix.technique.isEmpty() ? QJsonValue() : fix.technique},
            {"camera_near", fix.cameraNear ? *fix.cameraNear : QJsonValue()}};
}

} // namespace

QString formatLit(bool lit)
{
    return lit ? "lit" : "in shadow";
}

QStringList formatCoordinateRow(const QString& name, glm::vec4 point)
{
    return {name, formatNumber(point.x), formatNumber(point.y), formatNumber(point.z), formatNumber(point.w)};
}

QString formatProbeHeadline(const Probe& probe)
{
    if (probe.sight == Probe::Sight::OutsideView)
        return QString("The point %1 is outside the camera's view, so no pixel shows it.")
            .arg(formatPoint(probe.toFileSpace(probe.pin)));
    if (probe.sight == Probe::Sight::Hidden)
        return QString("The %1 hides the point %2 from the camera, so no pixel shows it.")
            .arg(probe.occluderName, formatPoint(probe.toFileSpace(probe.pin)));
    const QString pixel = QString("Pixel %1, %2").arg(probe.pixel.x).arg(probe.pixel.y);
    if (!probe.surface)
        return pixel + " shows no surface.";

    const QString fraction = probe.visibility > 0 && probe.visibility < 1
                                 ? QString(" (%1 % of the light arrives)").arg(std::round(100 * probe.visibility))
                                 : "";
    const QString result = !probe.diagnosis                                 ? formatLit(probe.lit)
                           : probe.dimmed                                   ? "lit, but dimmed"
                           : !probe.soft                                    ? "wrongly " + formatLit(probe.lit)
                           : probe.visibility > probe.groundTruthVisibility ? "too bright"
                                                                            : "too dark";
    return QString("%1 shows the %2 at %3: %4%5.")
        .arg(pixel, probe.object, formatPoint(probe.toFileSpace(probe.position)), result, fraction);
}

std::vector<Readout> describeProbe(const Probe& probe)
{
    std::vector<Readout> readouts;
    if (probe.userCode)
        readouts.push_back(describeUserCode(*probe.userCode));
    if (probe.details)
        readouts.append_range(probe.details->describe(probe));
    if (probe.surface)
        readouts.push_back(describeGroundTruth(probe));
    if (probe.diagnosis)
        readouts.push_back({"Diagnosis: " + probe.diagnosis->name, probe.diagnosis->cause});
    return readouts;
}

QString formatProbeReport(const Probe& probe)
{
    QString text = formatProbeHeadline(probe);
    for (const Readout& readout : describeProbe(probe))
        text +=
            "\n\n" + readout.title + (readout.text.isEmpty() ? "" : "\n  " + readout.text) + formatTable(readout.table);
    if (probe.diagnosis && probe.diagnosis->remedy)
        text += "\n  Remedy: " + probe.diagnosis->remedy->label + '.';
    return text;
}

QJsonValue toJson(const std::optional<Occluder>& occluder, glm::dvec3 origin)
{
    if (!occluder)
        return {};
    return QJsonObject{{"object", occluder->name}, {"position", toJson(origin + glm::dvec3(occluder->position))}};
}

QJsonObject toJson(const Probe& probe)
{
    const auto ifSurface = [&](const QJsonValue& value) { return probe.surface ? value : QJsonValue(); };
    QJsonObject json{{"pixel", toJson(probe.pixel)},
                     {"surface", probe.surface},
                     {"object", ifSurface(probe.object)},
                     {"position", ifSurface(toJson(probe.toFileSpace(probe.position)))},
                     {"normal", ifSurface(toJson(probe.normal))},
                     {"distance", ifSurface(probe.distance)},
                     {"faces_light", ifSurface(probe.facesLight)},
                     {"edge_on", ifSurface(probe.isEdgeOn)},
                     {"share", ifSurface(probe.visibility)},
                     {"lit", ifSurface(probe.lit)},
                     {"truth_lit", ifSurface(probe.isGroundTruthLit)},
                     {"truth_share", ifSurface(probe.groundTruthVisibility)},
                     {"blocker", toJson(probe.blocker, probe.origin)},
                     {"dimmed", ifSurface(probe.dimmed)},
                     {"diagnosis", probe.diagnosis && !probe.dimmed ? probe.diagnosis->name : QJsonValue()}};
    if (probe.diagnosis) {
        json["why"] = probe.diagnosis->cause;
        json["remedy"] = probe.diagnosis->remedy ? fixToJson(*probe.diagnosis->remedy) : QJsonValue();
    }
    if (probe.details)
        probe.details->addToJson(json, probe);
    return json;
}

} // namespace shadowlab
