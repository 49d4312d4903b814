#include "renderer/techniques/common/FaultInjector.h"

#include "renderer/gl/ShaderSource.h"

#include <QRegularExpression>

#include <cassert>

namespace shadowlab {

std::vector<Pass*> FaultInjector::findPasses(PassRole role)
{
    std::vector<Pass*> found;
    for (Pass& pass : plan.passes)
        if (pass.role == role)
            found.push_back(&pass);
    return found;
}

void FaultInjector::replaceFunctionBody(PassRole role, const ShaderHook& hook, const QString& body)
{
    // The group matches balanced braces, by recursion.
    const QRegularExpression definition(QString(R"(\b%1\s*\([^()]*\)\s*(\{(?:[^{}]++|(?1))*\}))").arg(hook.function));
    assert(readShaderFile(hook.file).contains(definition));

    for (Pass* pass : findPasses(role)) {
        QString text = readShaderFile(hook.file, pass->shaderOverrides);
        if (const QRegularExpressionMatch match = definition.match(text); match.hasMatch())
            pass->shaderOverrides[hook.file] =
                text.replace(match.capturedStart(1), match.capturedLength(1), "{\n    " + body + "\n}");
    }
}

void FaultInjector::prependEarlierFrame(Passes earlier)
{
    for (Pass& pass : earlier) {
        pass.id.prepend("earlier-");
        pass.group = "An earlier frame";
        pass.explanation = "This ran before the light moved to where it is now.";
        for (DrawCall& draw : pass.draws)
            draw.name += " (earlier frame)";
    }
    plan.passes = std::move(earlier) + std::move(plan.passes);
}

SceneState withEarlierLights(SceneState state)
{
    constexpr float degrees = -50;
    for (Light& light : state.scene.lights)
        light.turn(degrees);
    return state;
}

} // namespace shadowlab
