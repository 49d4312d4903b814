#include "renderer/frame/DescribeState.h"

#include "renderer/frame/GlNames.h"

namespace shadowlab {
namespace {

StateLine describeDisabled(const QString& aspect, const QString& feature, const QString& description = "off")
{
    return {.aspect = aspect, .description = description, .calls = {"glDisable(" + feature + ')'}, .initial = true};
}

StateLine describeEnabled(const QString& aspect, const QString& feature, const QString& description,
                          const QStringList& calls = {})
{
    return {aspect, description, QStringList{"glEnable(" + feature + ')'} + calls};
}

StateLine describeTarget(const RenderTarget& target)
{
    QStringList names;
    for (const TextureDesc& image : target.images())
        names << describeImage(image);
    const auto [origin, size] = target.viewport();
    return {"Target",
            QString("%1 × %2: %3").arg(size.x).arg(size.y).arg(names.join(", ")),
            {QString("glViewport(%1, %2, %3, %4)").arg(origin.x).arg(origin.y).arg(size.x).arg(size.y)}};
}

StateLine describeClear(const Clear& clear)
{
    QStringList description, bits;
    const auto add = [&](bool cleared, const char* buffer, const char* bit) {
        if (cleared) {
            description << buffer;
            bits << bit;
        }
    };
    add(clear.color.has_value(), "colour", "GL_COLOR_BUFFER_BIT");
    add(clear.alpha, "alpha", "GL_COLOR_BUFFER_BIT");
    add(clear.depth, "depth to 1", "GL_DEPTH_BUFFER_BIT");
    add(clear.stencil, "stencil to 0", "GL_STENCIL_BUFFER_BIT");
    if (bits.isEmpty())
        return {.aspect = "Clear", .description = "nothing", .initial = true};
    StateLine line{"Clear", description.join(", "), {"glClear(" + bits.join(" | ") + ')'}};
    if (clear.alpha)
        line.calls.prepend("glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE)");
    return line;
}

StateLine describeStencilTest(const std::optional<StencilTest>& test)
{
    if (!test)
        return describeDisabled("Stencil test", "GL_STENCIL_TEST");
    const GlName compare = glName(test->compare);
    const QString description =
        test->compare == Compare::Always
            ? QString("always passes")
            : QString("passes where %1 is %2 the stencil").arg(test->reference).arg(compare.description);
    return describeEnabled("Stencil test", "GL_STENCIL_TEST", description,
                           {QString("glStencilFunc(%1, %2, 0xFF)").arg(compare.name).arg(test->reference)});
}

StateLine describeStencilOps(const StencilTest& test)
{
    const auto description = [](const StencilOps& ops) {
        QStringList changes;
        if (ops.onDepthPass != StencilOp::Keep)
            changes << QString("%1 where the depth test passes").arg(glName(ops.onDepthPass).description);
        if (ops.onDepthFail != StencilOp::Keep)
            changes << QString("%1 where the depth test fails").arg(glName(ops.onDepthFail).description);
        return changes.isEmpty() ? QString("none") : changes.join("; ");
    };
    const auto arguments = [](const StencilOps& ops) {
        return QString("GL_KEEP, %1, %2)").arg(glName(ops.onDepthFail).name, glName(ops.onDepthPass).name);
    };
    if (test.backOps)
        return {"Stencil writes",
                QString("front faces: %1; back faces: %2").arg(description(test.ops), description(*test.backOps)),
                {"glStencilOpSeparate(GL_FRONT, " + arguments(test.ops),
                 "glStencilOpSeparate(GL_BACK, " + arguments(*test.backOps)}};
    return {.aspect = "Stencil writes",
            .description = description(test.ops),
            .calls = {"glStencilOp(" + arguments(test.ops)},
            .initial = test.ops == StencilOps()};
}

StateLine describeClipping(int planes)
{
    if (planes == 0)
        return {"Clip planes", "none", {"glDisable(GL_CLIP_DISTANCE0)", "glDisable(GL_CLIP_DISTANCE1)"}, false, true};
    StateLine line{"Clip planes", QString::number(planes)};
    for (int plane = 0; plane < planes; ++plane)
        line.calls << QString("glEnable(GL_CLIP_DISTANCE%1)").arg(plane);
    return line;
}

std::vector<StateLine> describePass(const Pass& pass)
{
    const PipelineState& state = pass.state;
    const auto onOff = [](bool on) { return on ? "on" : "off"; };
    const auto flag = [](bool on) { return on ? "GL_TRUE" : "GL_FALSE"; };
    const GlName depth = glName(state.depthTest.value_or(Compare::Always)), cull = glName(state.cull);
    const auto [source, destination] = glName(state.blend);
    const auto [slope, units] = state.offset;
    return {
        describeTarget(pass.target),
        describeClear(pass.clear),
        {"Colour writes",
         onOff(state.colorWrite),
         {QString("glColorMask(%1, %1, %1, %1)").arg(flag(state.colorWrite))}},
        state.depthTest ? describeEnabled("Depth test", "GL_DEPTH_TEST",
                                          QString("passes if %1 the stored depth").arg(depth.description),
                                          {QString("glDepthFunc(%1)").arg(depth.name)})
                        : describeDisabled("Depth test", "GL_DEPTH_TEST"),
        {"Depth writes", onOff(state.depthWrite), {QString("glDepthMask(%1)").arg(flag(state.depthWrite))}},
        state.cull != Face::None
            ? describeEnabled("Culling", "GL_CULL_FACE", cull.description, {QString("glCullFace(%1)").arg(cull.name)})
            : describeDisabled("Culling", "GL_CULL_FACE", cull.description),
        describeStencilTest(state.stencil),
        describeStencilOps(state.stencil.value_or(StencilTest())),
        state.blend != Blend::Off ? describeEnabled("Blending", "GL_BLEND", source.description,
                                                    {QString("glBlendFunc(%1, %2)").arg(source.name, destination.name)})
                                  : describeDisabled("Blending", "GL_BLEND"),
        state.offset != PolygonOffset() ? describeEnabled("Polygon offset", "GL_POLYGON_OFFSET_FILL",
                                                          QString("%1 × slope + %2 depth steps").arg(slope).arg(units),
                                                          {QString("glPolygonOffset(%1, %2)").arg(slope).arg(units)})
                                        : describeDisabled("Polygon offset", "GL_POLYGON_OFFSET_FILL"),
        state.depthClamp ? describeEnabled("Depth clamp", "GL_DEPTH_CLAMP", "on: the near and far planes do not clip")
                         : describeDisabled("Depth clamp", "GL_DEPTH_CLAMP"),
        describeClipping(state.clipPlanes),
        {.aspect = "Triangles",
         .description = state.wireframe ? "outlined" : "filled",
         .calls = {QString("glPolygonMode(GL_FRONT_AND_BACK, %1)").arg(state.wireframe ? "GL_LINE" : "GL_FILL")},
         .initial = !state.wireframe},
        {"Shaders", pass.program.getFiles().join(", ")},
    };
}

} // namespace

QString describeImage(const TextureDesc& image)
{
    return QString("%1 (%2)").arg(image.name.section('/', -1), glName(image.format)[0].description);
}

QString describeSampling(const SamplerState& sampling)
{
    return QString("%1, %2%3")
        .arg(glName(sampling.filter).description, glName(sampling.wrap).description,
             sampling.compare ? ", compared by the sampler" : "");
}

std::vector<StateLine> describeState(const Passes& passes, std::size_t index)
{
    std::vector<StateLine> lines = describePass(passes[index]);
    // Debug draws do not run in a frame, so they are never the pass before.
    std::size_t before = index;
    while (before > 0 && passes[before - 1].isIllustration())
        --before;
    if (before > 0) {
        const std::vector<StateLine> earlier = describePass(passes[before - 1]);
        for (std::size_t i = 0; i < lines.size(); ++i)
            lines[i].changed = lines[i].description != earlier[i].description;
    }
    return lines;
}

} // namespace shadowlab
