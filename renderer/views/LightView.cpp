#include "renderer/views/LightView.h"

#include "renderer/techniques/common/Lighting.h"

#include <glm/gtc/matrix_transform.hpp>

namespace shadowlab {
namespace {

QString describeFrustum(const LightFrustum& frustum)
{
    const glm::vec2 sides = frustum.perspective ? glm::degrees(glm::atan(frustum.high) - glm::atan(frustum.low))
                                                : frustum.high - frustum.low;
    if (!frustum.cascades.empty()) {
        QStringList widths;
        for (const Cascade& cascade : frustum.cascades)
            widths << formatNumber(cascade.high.x - cascade.low.x, 3);
        return "Cascades' widths: " + widths.join(", ");
    }
    const QString shape = frustum.isCube() ? QString("six faces of 90°")
                                           : QString(frustum.perspective ? "%1° × %2°" : "%1 × %2")
                                                 .arg(formatNumber(sides.x, 3), formatNumber(sides.y, 3));
    return QString("Map: %1, near %2, far %3")
        .arg(shape, formatNumber(frustum.nearPlane, 3), formatNumber(frustum.farPlane, 3));
}

/// In row-major order from the top left.
std::vector<SubViewport> makeCascadeViewports(const LightFrustum& frustum)
{
    const glm::ivec2 cells = getFaceGridSize(frustum);
    std::vector<SubViewport> subViewports;
    for (int i = 0; i < frustum.faces(); ++i) {
        const glm::vec2 cell(i % cells.x, cells.y - 1 - i / cells.x);
        subViewports.push_back(
            {{frustum.viewFromWorld[i], frustum.makeProjection(frustum.fittedNear, frustum.sceneFar, i)},
             {cell / glm::vec2(cells), (cell + 1.f) / glm::vec2(cells)},
             QString("%1: to %2").arg(i + 1).arg(formatNumber(frustum.cascades[i].to, 3)),
             frustum.cameraPlane - glm::vec4(0, 0, 0, frustum.cascades[i].to)});
    }
    return subViewports;
}

} // namespace

std::vector<SubViewport> makeSubViewports(const LightFrustum& frustum)
{
    if (!frustum.cascades.empty())
        return makeCascadeViewports(frustum);
    const glm::mat4 projection = frustum.makeProjection(frustum.fittedNear, frustum.sceneFar);
    if (!frustum.isCube())
        return {{{frustum.viewFromWorld[0], projection}}};

    const glm::vec3 centre = frustum.viewpoint().eye(), x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
    const auto face = [&](const QString& label, glm::vec3 forward, glm::vec3 up, glm::vec2 cell) {
        const glm::vec2 cells(4, 3);
        return SubViewport{{glm::translate(glm::lookAt({}, forward, up), -centre), projection},
                           {cell / cells, (cell + 1.f) / cells},
                           label};
    };
    return {face("−X", -x, y, {0, 1}), face("−Z", -z, y, {1, 1}), face("+X", x, y, {2, 1}),
            face("+Z", z, y, {3, 1}),  face("+Y", y, z, {1, 2}),  face("−Y", -y, -z, {1, 0})};
}

glm::ivec2 getFaceGridSize(const LightFrustum& frustum)
{
    return frustum.isCube() ? glm::ivec2(4, 3) : glm::ivec2(std::min(frustum.faces(), 2), (frustum.faces() + 1) / 2);
}

float getLayoutAspect(const LightFrustum& frustum)
{
    return frustum.aspect() * float(getFaceGridSize(frustum).x) / float(getFaceGridSize(frustum).y);
}

PixelRect toRegionPixels(const Region& region, glm::ivec2 size)
{
    const glm::ivec2 low = glm::round(region.low * glm::vec2(size)), high = glm::round(region.high * glm::vec2(size));
    return {low, glm::max(high - low, 0)};
}

ViewImage renderLightView(ViewContext& viewContext, const ViewRequest& request)
{
    LightFrustum frustum = viewContext.map().frustum;
    ViewImage image{.legend = {.text = describeFrustum(frustum)}};
    glm::ivec2 size = fitToAspect(request.maxSize, getLayoutAspect(frustum));
    if (frustum.faces() == 1) {
        // Keep the map at its size in the depth view, and widen the frustum to fill the rest of the view.
        const glm::vec2 fraction = glm::vec2(size) / glm::vec2(request.maxSize);
        const glm::vec2 extra = (frustum.high - frustum.low) * (1.f / fraction - 1.f) / 2.f;
        image.outline = Region{0.5f - fraction / 2.f, 0.5f + fraction / 2.f};
        frustum.low -= extra;
        frustum.high += extra;
        size = request.maxSize;
    }
    image.subViewports = makeSubViewports(frustum);

    RenderContext renderContext = viewContext.renderContext;
    renderContext.name = "light's eye";
    renderContext.size = size;
    renderContext.target = renderContext.overlayTarget();
    Passes passes;
    if (frustum.faces() > 1)
        passes.push_back({.target = renderContext.target, .clear = {.color = glm::vec4(emptyColor) / 255.f}});
    for (const SubViewport& subViewport : image.subViewports) {
        renderContext.camera = subViewport.viewpoint;
        Pass pass = buildUnshadowedPass(renderContext, 0);
        pass.state.depthClamp = true;
        if (frustum.faces() > 1)
            pass.target.part = toRegionPixels(subViewport.region, size);
        passes.push_back(pass);
    }
    viewContext.run(passes);
    image.texture = viewContext.publishImage(renderContext, passes);
    return image;
}

} // namespace shadowlab
