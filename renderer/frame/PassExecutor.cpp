#include "renderer/frame/PassExecutor.h"

#include "renderer/frame/ApplyState.h"
#include "renderer/frame/BufferCache.h"
#include "renderer/frame/PassCache.h"
#include "renderer/frame/ProgramCache.h"
#include "renderer/frame/TextureCache.h"
#include "renderer/gl/DriverLock.h"
#include "renderer/gl/GlErrors.h"
#include "renderer/gl/Query.h"

namespace shadowlab {
namespace {

/// Ray tracing and building shadow caps can take long, so they must not run under the DriverLock.
void evaluateLazyInputs(const Pass& pass)
{
    for (const TextureBinding& input : pass.inputs)
        if (const auto* image = std::get_if<SharedLazy<SharedImage>>(&input.source))
            (*image)->get();
    for (const DrawCall& draw : pass.draws) {
        draw.vertices->get();
        draw.indices->get();
    }
}

} // namespace

struct PassExecutor::Private {
    /// Runs all but the first `skipCount`, and those whose result is cached. Returns the ids of the latter.
    std::set<QString> run(const Passes& passes, std::size_t skipCount);
    void prepareAndDraw(const Pass& pass);
    /// With `queries`, one for each draw call, it counts the fragments of each.
    void drawPass(const Pass& pass, std::span<const Query> queries = {});
    void bindInputs(const Program& program, const std::vector<TextureBinding>& inputs, int firstUnit);
    void recordTimedVariants(const Pass& pass, bool countsFragments);
    template <class T>
    Array2D<T> readPixels(const TextureDesc& image, std::optional<PixelRect> region, GLenum format, GLenum type);
    void waitForDriver();

    DeviceInfo driver = DeviceInfo::query();
    TextureCache textures{driver.maxTextureSize};
    BufferCache buffers;
    ProgramCache programs;
    PassCache results{textures};
    std::set<std::tuple<ProgramDesc, ShaderOverrides, QString, bool>> timedVariants;
    PassSubmitter directSubmitter;
    PassSubmitter* submitter = &directSubmitter;
};

std::set<QString> PassExecutor::Private::run(const Passes& passes, std::size_t skipCount)
{
    std::set<QString> reused;
    for (const auto& [index, pass] : std::views::enumerate(passes)) {
        if (results.hasResult(pass)) {
            reused.insert(pass.id);
        } else if (std::cmp_greater_equal(index, skipCount)) {
            prepareAndDraw(pass);
            results.storeResult(pass);
        }
    }
    return reused;
}

void PassExecutor::Private::prepareAndDraw(const Pass& pass)
{
    evaluateLazyInputs(pass);
    const std::optional<Pass> prepared = submitter->preparePass(pass);

    const DriverLock lock;
    textures.prepareToWrite(pass.target, pass.clear.color && !pass.target.part && !pass.target.scissor);
    drawPass(prepared ? *prepared : pass);
}

void PassExecutor::Private::drawPass(const Pass& pass, std::span<const Query> queries)
{
    textures.bindTarget(pass.target);
    submitter->beginPass(pass);
    applyViewportAndClear(pass.target, pass.clear);
    applyState(pass.state);

    const Uniforms uniforms = pass.getAllUniforms();
    const Program* current = nullptr;
    for (const auto& [index, draw] : std::views::enumerate(pass.draws)) {
        const Program* replacement = submitter->findProgram(pass, draw);
        const Program& program = replacement ? *replacement : programs.get(pass.getProgram(draw), pass.shaderOverrides);
        if (std::exchange(current, &program) != &program) {
            program.use();
            for (const Uniform& uniform : uniforms)
                program.set(uniform);
            bindInputs(program, pass.inputs, 0);
        }
        program.set({"worldFromModel", draw.worldFromModel});
        for (const Uniform& uniform : draw.uniforms)
            program.set(uniform);
        bindInputs(program, draw.inputs, int(pass.inputs.size()));

        std::optional<Query::Scope> counting;
        if (!queries.empty())
            counting.emplace(queries[index], GL_SAMPLES_PASSED);
        if (draw.count > 0) {
            buffers.bind(draw.vertices, draw.indices);
            glFrontFace(draw.isMirrored() ? GL_CW : GL_CCW);
            applyCulling(pass.getCulledFace(draw));
            submitter->submitDraw(draw);
        }
    }
    submitter->endPass(pass);
}

void PassExecutor::Private::bindInputs(const Program& program, const std::vector<TextureBinding>& inputs, int firstUnit)
{
    for (const auto& [unit, input] : std::views::zip(std::views::iota(firstUnit), inputs)) {
        if (program.has(input.sampler)) {
            textures.bindInput(input, unit);
            program.set({input.sampler, unit});
        }
    }
}

void PassExecutor::Private::recordTimedVariants(const Pass& pass, bool countsFragments)
{
    for (const DrawCall& draw : pass.draws)
        timedVariants.emplace(pass.getProgram(draw), pass.shaderOverrides, pass.id, countsFragments);
}

template <class T>
Array2D<T> PassExecutor::Private::readPixels(const TextureDesc& image, std::optional<PixelRect> region, GLenum format,
                                             GLenum type)
{
    const auto [origin, size] = region.value_or(PixelRect{.size = image.size});
    Array2D<T> pixels(size);
    if (format == GL_STENCIL_INDEX && image.format != Format::Depth24Stencil8)
        return pixels;
    const DriverLock lock;
    textures.bindTarget(RenderTarget::fromTexture(image));
    glReadPixels(origin.x, origin.y, size.x, size.y, format, type, pixels.cells.data());
    return pixels;
}

void PassExecutor::Private::waitForDriver()
{
    const DriverLock lock;
    glFinish();
}

PassExecutor::PassExecutor() : m_private(std::make_unique<Private>())
{
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
}

PassExecutor::~PassExecutor() = default;

const DeviceInfo& PassExecutor::driver() const
{
    return m_private->driver;
}

void PassExecutor::setSubmitter(PassSubmitter& submitter)
{
    m_private->submitter = &submitter;
}

QStringList PassExecutor::getShaderFilesUsed() const
{
    return m_private->programs.getSourceFiles();
}

std::set<QString> PassExecutor::run(const Passes& passes)
{
    return m_private->run(passes, 0);
}

std::set<QString> PassExecutor::runIncrementally(const Passes& passes)
{
    std::set<QString> reused = m_private->run(passes, m_private->results.countCachedPasses(passes));
    m_private->results.storeResult(passes);
    return reused;
}

std::set<QString> PassExecutor::runUnlessDone(const Passes& passes)
{
    const bool isDone = m_private->results.countCachedPasses(passes) == passes.size();
    std::set<QString> reused = runIncrementally(passes);
    if (isDone)
        reused.insert_range(passes | std::views::transform(&Pass::id));
    return reused;
}

void PassExecutor::runUncached(const Passes& passes)
{
    m_private->submitter->clearCaches();
    for (const Pass& pass : passes) {
        m_private->recordTimedVariants(pass, false);
        m_private->prepareAndDraw(pass);
    }
    m_private->waitForDriver();
}

void PassExecutor::clearCachedResults()
{
    m_private->results.clear();
}

PassCost PassExecutor::measure(const Pass& pass)
{
    m_private->recordTimedVariants(pass, true);
    evaluateLazyInputs(pass);

    // A software driver shades vertices before it starts on its queue, where GL_TIME_ELAPSED would begin to count.
    const DriverLock lock;
    const Query start, end, fragments;
    start.recordTimestamp();
    if (driver().software)
        m_private->waitForDriver();
    {
        const Query::Scope counting(fragments, GL_SAMPLES_PASSED);
        m_private->prepareAndDraw(pass);
    }
    end.recordTimestamp();
    return {pass.triangleCount(), fragments.getResult(), double(end.getResult() - start.getResult()) / 1e6};
}

std::vector<unsigned> PassExecutor::countFragments(const Pass& pass)
{
    const DriverLock lock;
    const std::vector<Query> queries(pass.draws.size());
    m_private->drawPass(pass, queries);
    std::vector<unsigned> counts(queries.size());
    std::ranges::transform(queries, counts.begin(), &Query::getResult);
    return counts;
}

std::size_t PassExecutor::timedVariantCount() const
{
    return m_private->timedVariants.size();
}

void PassExecutor::finishFrame()
{
    m_private->waitForDriver();
    m_private->submitter->endFrame();
    m_private->results.dropUnused();
    m_private->buffers.dropUnused();
    m_private->textures.dropUnused();
    m_private->programs.dropUnused();
    try {
        throwIfOutOfMemory("this frame");
    } catch (const InputError&) {
        clearCachedResults(); // The images may be incomplete.
        throw;
    }
}

template <class T>
Array2D<T> PassExecutor::read(const TextureDesc& image, std::optional<PixelRect> region)
{
    const GLenum firstChannel = isDepthFormat(image.format) ? GL_DEPTH_COMPONENT : GL_RED;
    const GLenum format = std::is_same_v<T, float> ? firstChannel : std::is_same_v<T, glm::vec2> ? GL_RG : GL_RGBA;
    return m_private->readPixels<T>(image, region, format,
                                    std::is_same_v<T, glm::u8vec4> ? GL_UNSIGNED_BYTE : GL_FLOAT);
}

template Array2D<float> PassExecutor::read(const TextureDesc&, std::optional<PixelRect>);
template Array2D<glm::vec2> PassExecutor::read(const TextureDesc&, std::optional<PixelRect>);
template Array2D<glm::vec4> PassExecutor::read(const TextureDesc&, std::optional<PixelRect>);
template Array2D<glm::u8vec4> PassExecutor::read(const TextureDesc&, std::optional<PixelRect>);

Array2D<std::int8_t> PassExecutor::readStencil(const TextureDesc& image, std::optional<PixelRect> region)
{
    // Reading the bytes as signed turns 255 into −1.
    return m_private->readPixels<std::int8_t>(image, region, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE);
}

void PassExecutor::copy(const TextureDesc& source, const TextureDesc& destination, int cubeFace)
{
    const DriverLock lock;
    m_private->textures.copy(source, cubeFace, destination);
}

std::shared_ptr<const SharedTexture> PassExecutor::publish(const TextureDesc& image)
{
    return m_private->textures.share(image);
}

std::shared_ptr<const SharedTexture> PassExecutor::publish(const Array2D<glm::u8vec4>& pixels)
{
    const DriverLock lock;
    const TextureDesc image{"uploaded image", pixels.size};
    m_private->textures.prepareToWrite(RenderTarget::fromTexture(image), true);
    auto texture = m_private->textures.share(image);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, pixels.size.x, pixels.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels.cells.data());
    return texture;
}

Array2D<glm::u8vec4> PassExecutor::read(const SharedTexture& texture)
{
    Array2D<glm::u8vec4> pixels(texture.size);
    const DriverLock lock;
    glBindTexture(GL_TEXTURE_2D, texture.name);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.cells.data());
    for (glm::u8vec4& pixel : pixels.cells)
        pixel.a = 255;
    return pixels;
}

} // namespace shadowlab
