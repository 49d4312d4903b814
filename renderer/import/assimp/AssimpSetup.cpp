#include "renderer/import/assimp/AssimpSetup.h"

#include "renderer/import/assimp/AssimpNodes.h"

#include <QXmlStreamReader>

#include <assimp/scene.h>

#include <numbers>

namespace shadowlab {
namespace {

double computeVerticalFov(double horizontalFov, double aspect)
{
    return 2 * std::atan(std::tan(horizontalFov / 2) / aspect);
}

/// Returns a square perspective projection with the vertical extent of the <optics> element `xml`. Assimp has no
/// orthographic projection for Collada, so that is encoded as an xfov of 0, with its height as the aspect_ratio.
QByteArray makeSquareColladaOptics(const QByteArray& xml)
{
    QHash<QString, double> values;
    for (QXmlStreamReader reader(xml); !reader.atEnd();)
        if (reader.readNext() == QXmlStreamReader::StartElement &&
            QStringList{"xfov", "yfov", "xmag", "ymag", "aspect_ratio"}.contains(reader.name())) {
            const QString name = reader.name().toString();
            values[name] = reader.readElementText().toDouble();
        }
    const double aspect = values.value("aspect_ratio") > 0 ? values["aspect_ratio"] : 1;
    const double fov =
        values.value("yfov", glm::degrees(computeVerticalFov(glm::radians(values.value("xfov")), aspect)));
    const double height = 2 * values.value("ymag", values.value("xmag") / aspect);
    return QString("<optics><technique_common><perspective><xfov>%1</xfov><aspect_ratio>%2</aspect_ratio></perspective>"
                   "</technique_common>")
        .arg(fov)
        .arg(fov > 0 ? 1 : height)
        .toUtf8();
}

FileCamera convertAssimpCamera(const aiCamera& source, const QString& format)
{
    FileCamera camera{.position = toDvec3(source.mPosition), .direction = toDvec3(source.mLookAt)};
    if (format == "3ds") {
        // Assimp reads the focal length in millimetres as degrees. The film is 36 by 27 mm.
        camera.verticalFov = 2 * std::atan(13.5 / glm::degrees(source.mHorizontalFOV));
    } else if (source.mHorizontalFOV == 0) {
        camera.orthographicHeight = source.mAspect;
    } else {
        constexpr double defaultBlenderAspect = 16.0 / 9;
        camera.verticalFov =
            computeVerticalFov(source.mHorizontalFOV, source.mAspect > 0 ? source.mAspect : defaultBlenderAspect);
    }
    return camera;
}

double getConeAngle(const aiLight& light, const QString& format)
{
    if (format == "3ds") // Assimp adds the hotspot angle to the falloff angle.
        return light.mAngleOuterCone - light.mAngleInnerCone;
    if (format == "blend") // Blender stored degrees before version 2.70.
        return light.mAngleOuterCone > std::numbers::pi + 1e-3 ? glm::radians(light.mAngleOuterCone)
                                                               : light.mAngleOuterCone;
    return light.mAngleInnerCone; // Collada's falloff_angle, to which Assimp adds an estimated penumbra.
}

FileLight convertAssimpLight(const aiLight& source, const QString& format)
{
    FileLight light{.type = source.mType == aiLightSource_DIRECTIONAL ? Light::Type::Directional
                            : source.mType == aiLightSource_SPOT      ? Light::Type::Spot
                                                                      : Light::Type::Point,
                    .position = toDvec3(source.mPosition),
                    .direction = toDvec3(source.mDirection),
                    .color = {source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b},
                    .coneAngle = getConeAngle(source, format)};
    if (format != "3ds") // Assimp leaves a 3DS light with a linear attenuation that the file does not have.
        light.attenuation = {source.mAttenuationConstant, source.mAttenuationLinear, source.mAttenuationQuadratic};
    return light;
}

} // namespace

QByteArray normalizeColladaCameras(QByteArray text)
{
    const QByteArray openingTag = "<optics>", closingTag = "</optics>";
    QByteArray output;
    qsizetype copied = 0;
    for (qsizetype start = 0; (start = text.indexOf(openingTag, copied)) >= 0;) {
        const qsizetype end = text.indexOf(closingTag, start);
        if (end < 0)
            break;
        // Assimp ignores the contents of a <camera> that has no name.
        QByteArray preceding = text.sliced(copied, start - copied);
        if (const qsizetype tag = preceding.lastIndexOf("<camera");
            tag >= 0 && !preceding.sliced(tag).contains("name="))
            preceding.replace(tag, qstrlen("<camera"), "<camera name=''");
        output += preceding + makeSquareColladaOptics(text.sliced(start, end - start));
        copied = end;
    }
    return text.replace(0, copied, output);
}

void annotateCamerasAndLights(const aiScene& scene, const QString& format, NodeAnnotations& annotations)
{
    if (!QStringList{"dae", "zae", "3ds", "blend"}.contains(format))
        return;
    // Assimp leaves those of a 3DS file in the file's space, although it also gives them nodes with translations.
    const auto findNode = [&](const aiString& name) {
        return format == "3ds" ? scene.mRootNode : scene.mRootNode->FindNode(name);
    };
    // It also overwrites the direction of those that are animated.
    const auto hasValidDirection = [&](const aiVector3D& direction) {
        return format != "3ds" || direction != aiVector3D(0, 0, 1);
    };
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras))
        if (hasValidDirection(camera->mLookAt))
            annotations[findNode(camera->mName)].cameras.push_back(convertAssimpCamera(*camera, format));
    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) {
        if (light->mType == aiLightSource_AMBIENT || light->mType == aiLightSource_UNDEFINED)
            continue;
        FileLight& added = annotations[findNode(light->mName)].lights.emplace_back(convertAssimpLight(*light, format));
        if (!hasValidDirection(light->mDirection))
            added.type = Light::Type::Point;
    }
}

} // namespace shadowlab
