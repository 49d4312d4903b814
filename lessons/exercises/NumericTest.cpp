#include "lessons/exercises/NumericTest.h"

#include "lessons/exercises/AnswerIsolation.h"
#include "renderer/gl/Program.h"
#include "renderer/io/Files.h"

#include <QRandomGenerator>

namespace shadowlab {
namespace {

constexpr int sampleGridSize = 48;

/// One fragment's `testResult` in numeric_test.frag.
struct TestSample {
    float actual, minimum, maximum, kind;

    QString describeFailure() const
    {
        const auto format = [](float value) { return QString::number(value, 'g', 4); };
        const QString expected = kind == 2 ? format(std::round((minimum + maximum) * 5e3f) / 1e4f)
                                           : format(minimum) + " to " + format(maximum);
        return QString("got %1, expected %2").arg(std::isnan(actual) ? "NaN" : format(actual), expected);
    }
};

/// Leaves the map on units 1 and 2. Unit 0 is the default of every sampler uniform, so it stays empty.
void bindTestMap(const GlTexture& map, const GlSampler& comparison, quint32 seed)
{
    QRandomGenerator random(seed);
    const int size = 2 * random.bounded(16, 48) + 1;
    std::vector<float> depths(std::size_t(size) * size);
    std::ranges::generate(depths, [&] { return float(random.bounded(2, 9)) / 10; });
    for (const GLenum unit : {GL_TEXTURE1, GL_TEXTURE2}) {
        glActiveTexture(unit);
        glBindTexture(GL_TEXTURE_2D, map.name());
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size, size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
        glSamplerParameteri(comparison.name(), filter, GL_LINEAR);
    }
    glSamplerParameteri(comparison.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindSampler(2, comparison.name());
    glActiveTexture(GL_TEXTURE0);
}

std::vector<TestSample> drawSamples()
{
    const GlTexture target;
    const GlFramebuffer framebuffer;
    const GlVertexArray noAttributes;
    // A fragment that the answer discards keeps this value, which fails.
    std::vector<TestSample> samples(std::size_t(sampleGridSize) * sampleGridSize, {NAN, 0, 0, 2});
    glBindTexture(GL_TEXTURE_2D, target.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, sampleGridSize, sampleGridSize, 0, GL_RGBA, GL_FLOAT, samples.data());
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.name(), 0);
    glViewport(0, 0, sampleGridSize, sampleGridSize);
    glBindVertexArray(noAttributes.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, sampleGridSize, sampleGridSize, GL_RGBA, GL_FLOAT, samples.data());
    return samples;
}

TestResult summarizeSamples(std::vector<TestSample> samples)
{
    std::erase_if(samples, [](const TestSample& sample) { return sample.kind == 0; });
    TestResult result;
    double errorSum = 0;
    for (const TestSample& sample : samples) {
        if (sample.actual >= sample.minimum && sample.actual <= sample.maximum)
            continue;
        if (result.passed())
            result.failure = sample.describeFailure();
        // The error is relative to the violated bound, or absolute near 0. fmin() counts NaN as the maximum error.
        const float bound = sample.actual < sample.minimum ? sample.minimum : sample.maximum;
        errorSum += std::fmin(std::abs(sample.actual - bound) / std::max(std::abs(bound), 0.5f), 1.0f);
        result.accuracy = 1 - errorSum / double(samples.size());
    }
    return result;
}

} // namespace

TestResult runNumericTest(const QString& testCode, const QString& isolatedAnswer, quint32 seed)
{
    const Program program(
        {"test.vert", "test.frag"},
        {{"test.vert", "void main() { gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1); }"},
         {"test.frag", readText(":/lessons/exercises/numeric_test.frag")},
         {"test.glsl", testCode},
         {glslAnswerFile, isolatedAnswer}});
    const GlTexture map;
    const GlSampler comparison;
    bindTestMap(map, comparison, seed);
    program.use();
    for (const Uniform& uniform : Uniforms{{"testSeed", int(seed)}, {"testMap", 1}, {"testShadowMap", 2}})
        program.set(uniform);
    return summarizeSamples(drawSamples());
}

} // namespace shadowlab
