#include "app/Commands.h"

#include "renderer/gl/HeadlessContext.h"
#include "renderer/io/Files.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/views/Figure.h"
#include "renderer/views/Renderer.h"
#include "renderer/views/SweepPlot.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

namespace shadowlab {
namespace {

QJsonObject errorToJson(const ErrorCounts& error, double milliseconds)
{
    return {{"surface", qint64(error.surface)},
            {"dark", qint64(error.dark)},
            {"wrongly_lit", qint64(error.wronglyLit)},
            {"wrongly_dark", qint64(error.wronglyDark)},
            {"penumbra", qint64(error.penumbra)},
            {"misplaced_light", error.visibilityErrorSum},
            {"milliseconds", milliseconds}};
}

void saveSweep(const QString& path, const ParameterSweep& sweep, const SceneState& state, glm::ivec2 size)
{
    const auto figure = [&](QPainter& painter, const QRectF& area) {
        paintSweep(painter, area, sweep, toSettingNumber(state.settings.value(*sweep.setting)));
    };
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "csv" || suffix == "svg")
        saveResult(path, suffix == "csv" ? sweep.toCsv() : renderFigureToSvg(figure, size));
    else
        saveResult(path, renderFigureToImage(figure, size));
}

Exit sweepSetting(const Options& options)
{
    ParameterSweep sweep =
        convertToUsageError([&] { return ParameterSweep::fromSetting(findSetting(options.text("sweep"))); });
    const QString path = options.text("output");
    if (options.has("output") && !QStringList{"csv", "svg"}.contains(QFileInfo(path).suffix().toLower()) &&
        !canWriteImage(path))
        throw UsageError{QString("\"%1\" does not end in .csv, .svg or .png.").arg(path)};
    const glm::ivec2 size = options.size();
    const SceneState state = options.state();

    const HeadlessContext context;
    Renderer renderer;
    for (const Progress progress = terminalProgress(); sweep.getNextValue(); renderer.advance(sweep, state, size))
        progress.report("Sweeping", double(sweep.samples.size()) / double(sweep.values.size()));

    if (options.has("output"))
        saveSweep(path, sweep, state, size);
    QJsonArray samples;
    for (const SweepSample& sample : sweep.samples) {
        QJsonObject json = errorToJson(sample.error, sample.milliseconds);
        json["value"] = sample.value;
        samples << json;
    }
    if (options.has("json"))
        printJson({{"setting", sweep.setting->key}, {"samples", samples}});
    else if (!options.has("output"))
        printLine(QString::fromUtf8(sweep.toCsv()).remove('\r').trimmed());
    return Exit::Done;
}

Exit compareWithGroundTruth(const Options& options)
{
    if (options.has("sweep"))
        return sweepSetting(options);
    if (options.has("output"))
        throw UsageError{"-o saves a --sweep. For an image of the error, use render --view error."};
    const glm::ivec2 size = options.size();
    const SceneState state = options.state();

    const Progress progress = terminalProgress("Drawing, and tracing rays");
    const HeadlessContext context;
    Renderer renderer;
    const VariantResult result =
        renderer.render(state, {}, {.variants = {{state.technique, state.settings}}, .variantSize = size}).variants[0];
    const ErrorCounts error = *result.error;
    QJsonObject json = errorToJson(error, result.milliseconds);
    json["passes"] = qint64(result.passes);
    if (options.has("json"))
        printJson(json);
    else
        printLine(QString("%1: %2 pixels wrongly lit and %3 wrongly dark, which is %4 % of the %5 that are dark in the "
                          "ground truth.")
                      .arg(findTechnique(state.technique).title, formatCount(error.wronglyLit),
                           formatCount(error.wronglyDark), formatNumber(100 * error.errorFraction(), 2),
                           formatCount(error.dark)));
    if (!options.has("json") && error.penumbra > 0)
        printLine(QString("The ground truth has %1 penumbra pixels. The absolute visibility errors sum to %2.")
                      .arg(formatCount(error.penumbra), formatCount(std::llround(error.visibilityErrorSum))));
    return Exit::Done;
}

} // namespace

Command compareCommand()
{
    return {"compare",
            "[FILE]",
            "Count the pixels that differ from ray tracing.",
            {"scene", "technique", "set", "size", "json", "sweep", "output"},
            compareWithGroundTruth,
            ApplicationType::Fonts};
}

} // namespace shadowlab
