#include "renderer/import/MeshPostProcess.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/scene/MeshLayers.h"
#include "renderer/scene/ModelLayout.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {

namespace {

/// Warnings on triangles that are missing, or that the default view does not show.
QStringList describeGeometryProblems(const Mesh& mesh, qint64 inputCount)
{
    QStringList warnings;
    // The weld tolerance is relative to the bounds, so one outlier vertex can collapse the other triangles.
    const qint64 collapsedCount = inputCount - mesh.triangleCount() - mesh.repairs.nonOpaqueTriangles -
                                  (mesh.backdrop ? mesh.backdrop->triangleCount() : 0);
    if (2 * collapsedCount > inputCount)
        warnings << QString(
                        "Skipped %1 of %2 triangles that have no area, or are smaller than a millionth of the model. "
                        "Check for an outlier vertex far from the others.")
                        .arg(collapsedCount)
                        .arg(inputCount);
    if (const Index strayCount = analyzeLayout(mesh).strayPartCount; strayCount > 0)
        warnings << QString("The model has %1 far from the rest, which the default camera does not frame.")
                        .arg(pluralize(strayCount, "small stray part"));
    return warnings;
}

} // namespace

SharedMesh postProcessMesh(MeshData data, const Progress& progress)
{
    // Triangle areas overflow a float above this value.
    constexpr float maxCoordinate = 1e18f;
    const std::vector<glm::vec3>& positions = data.vertices.positions;
    const auto inputCount = qint64(data.indices.size() / 3);
    qint64 nonFiniteCount = 0;
    for (qint64 triangle = 0; triangle < inputCount; ++triangle) {
        glm::dvec3 absoluteSum(0);
        for (int corner = 0; corner < 3; ++corner)
            absoluteSum += glm::abs(positions[data.indices[3 * triangle + corner]]);
        if (!std::isfinite(glm::compAdd(absoluteSum)))
            ++nonFiniteCount;
        else if (glm::compMax(absoluteSum) > maxCoordinate)
            throw makeCorruptFileError(QString("a coordinate of about %1 exceeds the limit of %2")
                                           .arg(glm::compMax(absoluteSum), 0, 'g', 1)
                                           .arg(maxCoordinate));
    }
    if (nonFiniteCount == inputCount && inputCount > 0)
        throw makeCorruptFileError("no triangle has finite coordinates");
    if (nonFiniteCount > 0)
        data.notes.warnings
            << QString("Skipped %1 with non-finite coordinates.").arg(pluralize(nonFiniteCount, "triangle"));

    const std::shared_ptr<Mesh> mesh = buildLayeredMesh(std::move(data), progress);
    if (mesh->triangleCount() == mesh->repairs.degenerateTriangles && !mesh->translucent) {
        if (mesh->repairs.nonOpaqueTriangles == 0)
            throw makeNoTrianglesError();
        throw InputError{.cause = "Every triangle is invisible, because its material's alpha is 0 or below its cutoff.",
                         .remedy = "Make a material opaque, and export it again."};
    }
    mesh->notes.warnings << describeGeometryProblems(*mesh, inputCount - nonFiniteCount);
    return mesh;
}

Progress makeSubProgress(const Progress& parent, double from, double to)
{
    return {.listener = [=](const QString& activity,
                            double fraction) { parent.report(activity, from + fraction * (to - from)); },
            .stop = parent.stop};
}

} // namespace shadowlab
