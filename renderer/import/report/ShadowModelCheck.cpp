#include "renderer/import/report/ShadowModelCheck.h"

#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/report/ExtrusionDistance.h"
#include "renderer/import/report/MeshStatistics.h"

#include <QFileInfo>
#include <QJsonObject>

namespace shadowlab {
namespace {

/// Racer documents no limit. Above this count, a shadow model saves little over the visible mesh.
constexpr qint64 maxShadowModelTriangleCount = 500;

/// Rounds up to a multiple of 0.1 m.
double roundUpToTenth(float length)
{
    return std::ceil(double(length) * 10 - 1e-3) / 10;
}

QString formatLength(double length)
{
    return QString::number(length, 'f', 1);
}

struct ShadowModelResult {
    QString label;
    QStringList lines, warnings;
    QJsonObject fields;

    void addCheck(bool passed, const QString& passMessage, const QString& failureMessage)
    {
        lines << (passed ? passMessage : "It " + failureMessage);
        if (!passed)
            warnings << QString("The shadow model %1 %2").arg(label, failureMessage);
    }
};

void checkShadowMesh(ShadowModelResult& result, const MeshStatistics& statistics)
{
    QStringList defects;
    if (statistics.openEdgeCount > 0)
        defects << pluralize(statistics.openEdgeCount, "open edge");
    if (statistics.nonManifoldEdgeCount + statistics.nonOrientableEdgeCount > 0)
        defects << pluralize(statistics.nonManifoldEdgeCount + statistics.nonOrientableEdgeCount, "non-manifold edge");
    result.addCheck(defects.isEmpty(), "It is closed.",
                    QString("is not closed (%1), so its volume leaks in Racer.").arg(defects.join(", ")));
    if (statistics.flippedTriangleCount > 0)
        result.addCheck(false, {},
                        QString("has %1 with reversed winding, which Racer does not repair.")
                            .arg(pluralize(statistics.flippedTriangleCount, "triangle")));
    result.addCheck(statistics.materialCount == 1, "It has one material.",
                    QString("has %1, and Racer prefers one.").arg(pluralize(statistics.materialCount, "material")));
    result.addCheck(statistics.triangleCount <= maxShadowModelTriangleCount,
                    QString("It has only %1.").arg(pluralize(statistics.triangleCount, "triangle")),
                    QString("has %1. Keep it under about %2.")
                        .arg(pluralize(statistics.triangleCount, "triangle"))
                        .arg(maxShadowModelTriangleCount));
    result.fields["triangles"] = statistics.triangleCount;
    result.fields["closed"] = defects.isEmpty();
    result.fields["open_edges"] = statistics.openEdgeCount;
    result.fields["materials"] = statistics.materialCount;
}

void checkExtrusion(ShadowModelResult& result, std::optional<float> extrusion,
                    std::optional<RequiredExtrusion> required)
{
    if (!required) {
        result.lines << "No finite extrusion is sufficient, because the sun is at or below the horizon.";
        return;
    }
    const double minExtrusion = roundUpToTenth(required->forZPass);
    const QString iniLine = "extrude=" + formatLength(minExtrusion);
    if (extrusion)
        result.addCheck(*extrusion + 1e-3 >= std::min<double>(minExtrusion, required->forZPass),
                        QString("It is extruded %1 m, which leaves no echo.").arg(*extrusion),
                        QString("is extruded %1 m, which leaves an echo. Use %2.").arg(*extrusion).arg(iniLine));
    if (roundUpToTenth(required->forZFail) > minExtrusion)
        result.lines << QString("Z-fail, which caps the far end, requires %1 m.")
                            .arg(formatLength(roundUpToTenth(required->forZFail)));
    result.lines << "The smallest extrusion with no echo from any viewpoint, for geometry.ini:" << iniLine;
    result.fields["smallest_extrude"] = minExtrusion;
    result.fields["line"] = iniLine;
}

const MeshSource* findShadowModel(const Object& object)
{
    if (!object.casts || object.backdrop)
        return nullptr;
    if (object.shadowModel.mesh)
        return &object.shadowModel;
    return object.visible ? nullptr : &object.source;
}

} // namespace

ShadowModelCheck checkShadowModels(const Scene& scene)
{
    ShadowModelCheck check;
    const bool hasDirectionalLight = !scene.lights.empty() && scene.lights.front().type == Light::Type::Directional;
    std::optional<ExtrusionEstimator> estimator;
    for (const Object& object : scene.objects) {
        const MeshSource* model = findShadowModel(object);
        if (!model)
            continue;
        const QString name = object.displayName(), file = QFileInfo(model->model).fileName();
        ShadowModelResult result{.label = file.isEmpty() || file == name ? name : QString("%1 (%2)").arg(name, file),
                                 .fields = {{"name", name}, {"file", file}}};
        if (object.extrusion)
            result.fields["extrude"] = *object.extrusion;
        checkShadowMesh(result, MeshStatistics::fromMesh(*model->mesh));
        if (hasDirectionalLight) {
            if (!estimator)
                estimator.emplace(scene, scene.lights.front().direction);
            checkExtrusion(result, object.extrusion,
                           estimator->estimateExtrusion(*model->mesh, object.worldFromModel(*model->mesh, scene.time)));
        }
        check.sections.push_back({"Shadow model " + result.label, result.lines});
        check.fields << result.fields;
        check.warnings << result.warnings;
    }
    return check;
}

} // namespace shadowlab
