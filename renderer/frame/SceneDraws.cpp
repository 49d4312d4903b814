#include "renderer/frame/SceneDraws.h"

#include <QImage>
#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

constexpr ShaderFeature textureAlphaFeature{"TEXTURE_ALPHA"}, vertexAlphaFeature{"VERTEX_ALPHA"};
constexpr ShaderFeature emissionMapFeature{"EMISSION_MAP"}, normalMapFeature{"NORMAL_MAP"};
constexpr ShaderFeature unlitFeature{"UNLIT"}, metalFeature{"METAL"}, coarseMeshFeature{"COARSE_MESH"};
constexpr ShaderFeature translucentFeature{"TRANSLUCENT"};

TextureBinding bindMaterialTexture(std::string_view sampler, const MaterialTexture& texture)
{
    return {sampler,
            texture.image,
            {.filter = texture.isNearest ? Filter::NearestMipmaps : Filter::Mipmaps,
             .wrap = texture.wrapS,
             .wrapT = texture.wrapT}};
}

/// Scaled to about 1, so that normals stay within a float's range whatever the object's size.
glm::mat3 makeNormalMatrix(const glm::mat4& worldFromModel)
{
    const glm::dmat3 matrix = glm::transpose(glm::inverse(glm::dmat3(worldFromModel)));
    return matrix / glm::compMax(glm::abs(matrix[0]) + glm::abs(matrix[1]) + glm::abs(matrix[2]));
}

void bindAlphaTest(DrawCall& draw, const Material& material, const Vertices& vertices)
{
    draw.program.setFeature(feature::alphaTest);
    draw.program.setFeature(vertexAlphaFeature, !vertices.colors.empty());
    draw.uniforms = {{"alphaCutoff", material.getAlphaCutoff()}, {"opacity", material.opacity}};
    if (material.texture && !vertices.uvs.empty()) {
        draw.program.setFeature(textureAlphaFeature);
        draw.inputs = {bindMaterialTexture("materialTexture", material.texture)};
    }
}

void bindShading(DrawCall& draw, const Material& material, const Vertices& vertices)
{
    draw.uniforms += {{"worldFromNormal", makeNormalMatrix(draw.worldFromModel)},
                      {"materialColor", material.color},
                      {"emission", material.emission},
                      {"specular", material.isUnlit ? 0 : material.specular},
                      {"shininess", material.shininess}};
    draw.program.setFeature(feature::vertexColors, !vertices.colors.empty());
    draw.program.setFeature(coarseMeshFeature, !vertices.terminatorOffsets.empty());
    draw.program.setFeature(unlitFeature, material.isUnlit);
    if (material.metalness > 0) {
        draw.program.setFeature(metalFeature);
        draw.uniforms.push_back({"metalness", material.metalness});
    }

    draw.inputs.clear();
    const auto bindTexture = [&](ShaderFeature feature, std::string_view sampler, const MaterialTexture& texture,
                                 const std::vector<glm::vec2>& ownUvs) {
        if (!texture || (vertices.uvs.empty() && ownUvs.empty()))
            return;
        draw.program.setFeature(feature);
        draw.inputs.push_back(bindMaterialTexture(sampler, texture));
    };
    bindTexture(feature::textured, "materialTexture", material.texture, vertices.uvs);
    bindTexture(emissionMapFeature, "emissionTexture", material.emissionTexture, vertices.emissionUvs);
    bindTexture(normalMapFeature, "normalTexture", material.normalTexture, vertices.normalUvs);
    if (material.normalTexture)
        draw.uniforms.push_back({"normalScale", material.normalScale});
}

} // namespace

std::vector<DrawCall> buildShapeDraws(const Object& object, double time)
{
    const Mesh& mesh = object.mesh();
    const DrawCall whole{.name = object.displayName(),
                         .role = GeometryRole::Surface,
                         .mesh = object.source.mesh,
                         .vertices = mesh.vertices,
                         .indices = mesh.indices,
                         .worldFromModel = object.worldFromModel(mesh, time)};
    std::vector<DrawCall> draws(mesh.sections.size(), whole);
    for (const auto& [draw, section] : std::views::zip(draws, mesh.sections)) {
        draw.first = 3 * section.firstTriangle;
        draw.count = 3 * section.triangleCount;
        const Material material = object.getMaterial(section);
        draw.cull = material.isSingleSided ? Face::Back : Face::None;
        if (material.hasCutouts())
            bindAlphaTest(draw, material, mesh.vertices->get());
    }
    return draws;
}

std::vector<DrawCall> buildSurfaceDraws(const Object& object, double time)
{
    const Mesh& mesh = object.mesh();
    std::vector<DrawCall> draws = buildShapeDraws(object, time);
    for (const auto& [draw, section] : std::views::zip(draws, mesh.sections)) {
        bindShading(draw, object.getMaterial(section), mesh.vertices->get());
        draw.program.setFeature(feature::plane, object.isPlane());
    }
    return draws;
}

std::vector<DrawCall> buildSceneDraws(const Scene& scene, bool (*isIncluded)(const Object&),
                                      std::vector<DrawCall> (*buildDraws)(const Object&, double))
{
    std::vector<DrawCall> draws;
    for (const Object& object : scene.objects)
        if (isIncluded(object))
            draws += buildDraws(object, scene.time);
    return draws;
}

std::vector<DrawCall> buildSkyDraws(const Scene& scene)
{
    std::vector<DrawCall> draws = buildSceneDraws(scene, isSky, buildSurfaceDraws);
    for (const Object& object : scene.objects)
        if (object.visible && object.mesh().backdrop)
            draws += buildSurfaceDraws(object.withMesh(object.mesh().backdrop), scene.time);
    return draws;
}

std::vector<DrawCall> buildTranslucentDraws(const Scene& scene, bool (*isIncluded)(const Object&))
{
    std::multimap<float, DrawCall, std::greater<>> drawsByDistance;
    for (const Object& object : scene.objects) {
        const SharedMesh& mesh = object.mesh().translucent;
        if (!mesh || !isIncluded(object))
            continue;
        std::vector<DrawCall> draws = buildSurfaceDraws(object.withMesh(mesh), scene.time);
        for (const auto& [draw, section] : std::views::zip(draws, mesh->sections)) {
            draw.program.setFeature(translucentFeature);
            const Bounds bounds = section.bounds.transformed(draw.worldFromModel);
            // By the nearest point, so that a vessel is drawn over its contents.
            const float distance = bounds.distanceTo(scene.camera.position);
            // Triangles are not sorted. Drawing the back faces first gives the right order for a convex shape.
            for (const Face culled : {Face::Front, Face::Back})
                if (draw.cull != Face::Back || culled == Face::Back)
                    drawsByDistance.emplace(distance, draw)->second.cull = culled;
        }
    }
    return drawsByDistance | std::views::values | std::ranges::to<std::vector>();
}

} // namespace shadowlab
