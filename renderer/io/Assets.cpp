#include "renderer/io/Assets.h"

#include "renderer/import/ModelImport.h"
#include "renderer/scene/ProceduralTextures.h"
#include "renderer/scene/Shapes.h"

#include <QFileInfo>

namespace shadowlab {

MeshSource Assets::model(const QString& path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    SharedMesh& mesh = m_models[absolute];
    if (!mesh) {
        mesh = importModel(path, m_progress);
        for (const QString& warning : mesh->notes.warnings)
            warn(QFileInfo(path).fileName() + ": " + warning);
    }
    return {.model = absolute, .mesh = mesh};
}

ImageSource Assets::image(const QString& name)
{
    if (const SharedImage pattern = builtInPattern(name))
        return {name, pattern};
    SharedImage& image = m_images[name];
    if (!QFileInfo::exists(name))
        warn(QString("The image %1 is missing.").arg(name));
    else if (!image)
        image = importImage(name);
    return {name, image};
}

void Assets::warn(const QString& sentence)
{
    if (!m_warnings.contains(sentence))
        m_warnings << sentence;
}

MeshSource makePlaceholder(const QString& path, glm::vec3 sides)
{
    const SharedMesh cube = builtInShape("cube");
    MeshData box{.vertices = {.positions = cube->topology.points},
                 .indices = cube->topology.corners,
                 .materials = {{.color = {1, 0.2f, 0.8f}}}};
    for (glm::vec3& point : box.vertices.positions)
        point *= sides;
    return {.model = path, .mesh = buildMesh(std::move(box)), .missing = true};
}

} // namespace shadowlab
