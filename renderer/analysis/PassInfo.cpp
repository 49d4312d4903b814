#include "renderer/analysis/PassInfo.h"

#include "renderer/frame/DescribeState.h"
#include "renderer/gl/ShaderSource.h"

namespace shadowlab {
namespace {

/// Sorts uniforms into the table, which is the first readout, and matrices.
struct UniformLister {
    std::vector<Readout>& readouts;
    QString name, owner;

    void addRow(const QString& value) const { readouts[0].table.push_back({name, value, owner}); }
    void operator()(int value) const { addRow(formatNumber(value)); }
    void operator()(float value) const { addRow(formatNumber(value)); }
    template <int length>
    void operator()(const glm::vec<length, float>& vector) const
    {
        QStringList parts;
        for (int i = 0; i < length; ++i)
            parts << formatNumber(vector[i]);
        addRow('(' + parts.join(", ") + ')');
    }
    template <int side>
    void operator()(const glm::mat<side, side, float>& matrix) const
    {
        Readout& readout = readouts.emplace_back(Readout::ofMatrix(name, glm::mat4(matrix), "For " + owner + '.'));
        readout.table.resize(side);
        for (QStringList& row : readout.table)
            row.resize(side);
    }
};

std::vector<Readout> listUniforms(const Pass& pass, const ShaderSource& source)
{
    std::vector<Readout> readouts{{"Numbers and vectors", {}, {{"Uniform", "Value", "For"}}}};
    const auto add = [&](const Uniforms& uniforms, const QString& owner) {
        for (const Uniform& uniform : uniforms)
            if (source.declaresUniform(uniform.name))
                std::visit(UniformLister{readouts, QString::fromLatin1(uniform.name), owner}, uniform.value);
    };
    add(pass.getAllUniforms(), "the whole pass");
    if (!pass.draws.empty()) {
        const DrawCall& first = pass.draws.front();
        add(Uniforms{{"worldFromModel", first.worldFromModel}} + first.uniforms,
            first.name.isEmpty() ? "the first draw" : "the " + first.name);
    }
    if (readouts[0].table.size() == 1)
        readouts.erase(readouts.begin());
    return readouts;
}

void addInputs(PassInfo& info, const std::vector<TextureBinding>& inputs, const ShaderSource& source)
{
    for (const TextureBinding& input : inputs) {
        const TextureDesc* image = std::get_if<TextureDesc>(&input.source);
        if (source.declaresUniform(input.sampler))
            info.reads << QString("%1, as %2 (%3)")
                              .arg(image ? describeImage(*image) : "an image", QString::fromLatin1(input.sampler),
                                   describeSampling(input.sampling));
    }
}

void addAttachments(PassInfo& info, const Pass& pass)
{
    const PipelineState& state = pass.state;
    for (const TextureDesc& image : pass.target.colors) {
        if (state.colorWrite && state.blend != Blend::Off)
            info.reads << describeImage(image) + ", to blend with";
        if (state.colorWrite || pass.clear.color)
            info.writes << describeImage(image);
    }
    if (!pass.target.depth)
        return;
    const QString buffer = describeImage(*pass.target.depth);
    if (state.depthTest && state.depthTest != Compare::Always)
        info.reads << buffer + ", for the depth test";
    if (state.stencil && state.stencil->compare != Compare::Always)
        info.reads << buffer + ", for the stencil test";
    if ((state.depthTest && state.depthWrite) || pass.clear.depth)
        info.writes << buffer + ": depth";
    if (state.writesStencil() || pass.clear.stencil)
        info.writes << buffer + ": stencil";
}

} // namespace

PassInfo PassInfo::fromPass(const Pass& pass)
{
    PassInfo info{.defines = pass.program.getMacros()};
    for (const DrawCall& draw : pass.draws)
        info.defines += draw.program.getMacros();
    const ShaderSource source = ShaderSource::concatenateFiles(pass.getShaderFiles(), pass.shaderOverrides);
    for (const QString& name : source.files)
        info.shaders.push_back({name, readShaderFile(name, pass.shaderOverrides)});
    info.uniforms = listUniforms(pass, source);

    addInputs(info, pass.inputs, source);
    for (const DrawCall& draw : pass.draws)
        addInputs(info, draw.inputs, source);
    addAttachments(info, pass);
    info.defines.removeDuplicates();
    info.reads.removeDuplicates();
    return info;
}

} // namespace shadowlab
