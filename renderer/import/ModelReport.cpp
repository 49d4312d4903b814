#include "renderer/import/ModelReport.h"

#include "renderer/import/ModelImport.h"
#include "renderer/import/RacerTrack.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/report/MeshStatistics.h"
#include "renderer/import/report/ShadowModelCheck.h"

#include <set>

namespace shadowlab {
namespace {

/// The effect of a model's topology on one technique.
struct TechniqueAdvice {
    QString key, title, sentence;
};

QString describeVolumeImpact(const MeshStatistics& statistics)
{
    const QString suffix =
        statistics.alphaTestedMaterialCount > 0 ? "; alpha testing is ignored, so cut-outs cast solid shadows." : ".";
    if (statistics.openPartCount == 0)
        return "every part is closed, so the volumes are exact at minimal fill cost, also with "
               "volume.silhouette=closed" +
               suffix;
    return QString("the volumes are exact, but cost double fill on the %1, where they leak with "
                   "volume.silhouette=closed")
               .arg(pluralize(statistics.openPartCount, "open part")) +
           suffix;
}

std::vector<TechniqueAdvice> buildTechniqueAdvice(const MeshStatistics& statistics)
{
    const bool hasOpenParts = statistics.openPartCount > 0;
    return {
        {"planar", "Planar shadows",
         QString("%1 projected onto each plane, whether open or closed, so there is no self-shadowing.")
             .arg(statistics.triangleCount == 1 ? "its one triangle is"
                                                : "all " + pluralize(statistics.triangleCount, "triangle") + " are")},
        {"map", "Shadow maps",
         hasOpenParts ? "open parts have no thickness, so only depth bias prevents shadow acne."
                      : "closed surfaces need no special handling, and detail smaller than one texel is lost."},
        {"projector", "The projector",
         "only depth from the projector is used, so open edges and winding have no effect."},
        {"volume", "Shadow volumes", describeVolumeImpact(statistics)},
        {"raytrace", "Ray tracing",
         hasOpenParts ? "exact, and light passes through any gap between the open edges."
                      : "exact, and no light enters the closed parts."},
    };
}

QStringList describeGeometry(const MeshStatistics& statistics)
{
    const glm::dvec3 size = glm::max(statistics.bounds.max - statistics.bounds.min, 0.0);
    const QString closedness = statistics.openPartCount == 0 ? (statistics.partCount == 1 ? "closed" : "all closed")
                               : statistics.openPartCount == statistics.partCount
                                   ? (statistics.partCount == 1 ? "open" : "all open")
                                   : QString("%1 of them open").arg(statistics.openPartCount);
    QString winding =
        statistics.flippedTriangleCount == 0
            ? "consistent"
            : QString("repaired by flipping %1").arg(pluralize(statistics.flippedTriangleCount, "triangle"));
    if (statistics.nonOrientableEdgeCount > 0)
        winding += QString(", except across %1 of a non-orientable surface")
                       .arg(pluralize(statistics.nonOrientableEdgeCount, "edge"));
    return {
        QString("%1 on %2")
            .arg(pluralize(statistics.triangleCount, "triangle"), pluralize(statistics.pointCount, "point")),
        QString("%1 wide, %2 high and %3 deep").arg(size.x, 0, 'g', 4).arg(size.y, 0, 'g', 4).arg(size.z, 0, 'g', 4),
        QString("%1, %2").arg(pluralize(statistics.partCount, "part"), closedness),
        QString("%1, %2").arg(pluralize(statistics.openEdgeCount, "open edge"),
                              pluralize(statistics.nonManifoldEdgeCount, "non-manifold edge")),
        "Winding is " + winding};
}

QStringList describeMaterials(const MeshStatistics& statistics)
{
    QString materials = pluralize(statistics.materialCount, "material");
    if (statistics.alphaTestedMaterialCount > 0)
        materials += QString(", %1 with cut-outs").arg(statistics.alphaTestedMaterialCount);
    if (statistics.hasVertexColors)
        materials += ", and vertex colours";
    QString textures = pluralize(statistics.notes.loadedTextures, "texture") + " loaded";
    if (const QStringList& missing = statistics.notes.missingTextures; !missing.isEmpty())
        textures += QString(", %1 missing").arg(missing.size());
    QStringList lines{materials, textures};
    if (statistics.singleSidedMaterialCount > 0)
        lines << pluralize(statistics.singleSidedMaterialCount, "single-sided material") +
                     ": back faces are not drawn, and cast no shadow";
    if (statistics.hasBackdrop)
        lines << "A sky dome is drawn as a backdrop, with no lighting and no shadow";
    return lines;
}

QJsonObject buildJsonFields(const MeshStatistics& statistics)
{
    const auto toJsonArray = [&](glm::dvec3 point) {
        return statistics.pointCount > 0 ? QJsonArray{point.x, point.y, point.z} : QJsonArray{0, 0, 0};
    };
    return {{"triangles", statistics.triangleCount},
            {"points", statistics.pointCount},
            {"bounds",
             QJsonObject{{"min", toJsonArray(statistics.bounds.min)}, {"max", toJsonArray(statistics.bounds.max)}}},
            {"parts", statistics.partCount},
            {"open_parts", statistics.openPartCount},
            {"open_edges", statistics.openEdgeCount},
            {"non_manifold_edges", statistics.nonManifoldEdgeCount},
            {"winding", QJsonObject{{"turned_triangles", statistics.flippedTriangleCount},
                                    {"twisted_edges", statistics.nonOrientableEdgeCount}}},
            {"materials", statistics.materialCount},
            {"cut_out_materials", statistics.alphaTestedMaterialCount},
            {"translucent_materials", statistics.translucentMaterialCount},
            {"single_sided_materials", statistics.singleSidedMaterialCount},
            {"vertex_colors", statistics.hasVertexColors},
            {"textures", QJsonObject{{"loaded", statistics.notes.loadedTextures},
                                     {"missing", QJsonArray::fromStringList(statistics.notes.missingTextures)}}}};
}

ModelReport composeReport(const MeshStatistics& statistics, const ShadowModelCheck& shadowModels)
{
    ModelReport report{
        .sections = {{"Geometry", describeGeometry(statistics)}, {"Materials", describeMaterials(statistics)}},
        .fields = buildJsonFields(statistics)};
    QStringList warnings = statistics.notes.warnings + shadowModels.warnings;
    if (statistics.translucentMaterialCount > 0)
        warnings << QString("Translucent surfaces (%1) are drawn see-through, and cast no shadow.")
                        .arg(pluralize(statistics.translucentMaterialCount, "material"));
    warnings.removeDuplicates();
    if (!warnings.isEmpty())
        report.sections.push_back({"Warnings", warnings});
    report.fields["warnings"] = QJsonArray::fromStringList(warnings);

    ReportSection adviceSection{"What this means for shadows", {}};
    QJsonObject techniques;
    for (const TechniqueAdvice& advice : buildTechniqueAdvice(statistics))
        techniques[advice.key] = adviceSection.lines.emplace_back(advice.title + ": " + advice.sentence);
    report.sections.push_back(adviceSection);
    report.fields["techniques"] = techniques;

    report.sections.append_range(shadowModels.sections);
    report.fields["shadow_models"] = shadowModels.fields;
    return report;
}

MeshStatistics computeVisibleStatistics(const Scene& scene)
{
    MeshStatistics statistics;
    std::set<const Mesh*> countedMeshes;
    for (const Object& object : scene.objects) {
        if (!object.visible)
            continue;
        const DoubleBounds previousBounds = statistics.bounds;
        statistics.addInstance(object.mesh(), object.worldFromModel(object.mesh(), scene.time));
        if (object.backdrop)
            statistics.bounds = previousBounds;
        if (countedMeshes.insert(&object.mesh()).second)
            statistics.addMaterials(object.mesh());
        if (object.source.missing)
            statistics.notes.warnings
                << QString("%1 was not found, and is replaced by a placeholder.").arg(object.source.model);
    }
    return statistics;
}

} // namespace

QString ModelReport::toText() const
{
    QStringList blocks;
    for (const ReportSection& section : sections)
        blocks << section.title + "\n  " + section.lines.join("\n  ") + '\n';
    return blocks.join('\n');
}

ModelReport buildModelReport(const Mesh& mesh)
{
    return composeReport(MeshStatistics::fromMesh(mesh), {});
}

ModelReport buildModelReport(const Scene& scene)
{
    return composeReport(computeVisibleStatistics(scene), checkShadowModels(scene));
}

ModelReport inspectFile(const QString& path, const Progress& progress)
{
    if (!isRacerTrack(path))
        return buildModelReport(*importModel(path, progress));
    const RacerTrack track = openRacerTrack(path, progress);
    MeshStatistics statistics = computeVisibleStatistics(track.scene);
    statistics.notes.warnings << track.warnings;
    return composeReport(statistics, checkShadowModels(track.scene));
}

} // namespace shadowlab
