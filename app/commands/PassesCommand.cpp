#include "app/Commands.h"

#include "renderer/frame/DescribeState.h"
#include "renderer/techniques/Techniques.h"

#include <QJsonArray>
#include <QJsonObject>

namespace shadowlab {
namespace {

QJsonObject planToJson(const FramePlan& plan)
{
    QJsonArray passes, readouts;
    for (std::size_t i = 0; i < plan.passes.size(); ++i) {
        const Pass& pass = plan.passes[i];
        QJsonObject state;
        for (const StateLine& line : describeState(plan.passes, i))
            state[line.aspect.toLower().replace(' ', '_')] = QJsonObject{
                {"words", line.description}, {"gl", QJsonArray::fromStringList(line.calls)}, {"changed", line.changed}};
        passes << QJsonObject{{"id", pass.id},
                              {"title", pass.title},
                              {"explanation", pass.explanation},
                              {"group", pass.group},
                              {"illustration", pass.isIllustration()},
                              {"triangles", qint64(pass.triangleCount())},
                              {"state", state}};
    }
    for (const Readout& readout : plan.readouts) {
        QJsonArray rows;
        for (const QStringList& row : readout.table)
            rows << QJsonArray::fromStringList(row);
        readouts << QJsonObject{{"title", readout.title}, {"text", readout.text}, {"table", rows}};
    }
    return {{"passes", passes}, {"notes", QJsonArray::fromStringList(plan.notes)}, {"exhibits", readouts}};
}

void printPlan(const FramePlan& plan)
{
    for (const QString& note : plan.notes)
        printLine(note + '\n');
    for (std::size_t i = 0; i < plan.passes.size(); ++i) {
        const Pass& pass = plan.passes[i];
        printLine(QString("%1. %2 [%3]\n   %4").arg(i + 1).arg(pass.title, pass.id, pass.explanation));
        if (pass.isIllustration()) {
            printLine("   This is done on the CPU, and only drawn when stepped to.\n");
            continue;
        }
        for (const StateLine& line : describeState(plan.passes, i))
            if (line.changed || !line.initial)
                printLine(QString(" %1 %2 %3")
                              .arg(line.changed ? "*" : " ", line.aspect.leftJustified(15), line.description) +
                          (line.calls.isEmpty() ? "" : "  —  " + line.calls.join("; ")));
        printLine({});
    }
    printLine("* changed from the pass before");
}

Exit listPasses(const Options& options)
{
    const glm::ivec2 size = options.size();
    const SceneState state = options.state();
    Caches caches;
    const FramePlan plan = planFrame(RenderContext(state, caches, "camera", size));
    if (options.has("json"))
        printJson(planToJson(plan));
    else
        printPlan(plan);
    return Exit::Done;
}

} // namespace

Command passesCommand()
{
    return {"passes",
            "[FILE]",
            "List the frame's passes and their OpenGL state.",
            {"scene", "technique", "set", "size", "json"},
            listPasses};
}

} // namespace shadowlab
