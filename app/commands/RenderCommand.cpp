#include "app/Commands.h"

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/core/InputError.h"
#include "renderer/gl/HeadlessContext.h"
#include "renderer/io/Files.h"
#include "renderer/views/Figure.h"
#include "renderer/views/SectionPainter.h"
#include "renderer/views/Snapshot.h"

#include <QFileInfo>
#include <QJsonObject>

#include <bit>

namespace shadowlab {
namespace {

QByteArray toPfm(const Array2D<float>& numbers)
{
    // The sign of the scale encodes the byte order. PFM rows are bottom-up, like Array2D's.
    const char* scale = std::endian::native == std::endian::little ? "-1.0" : "1.0";
    return QString("Pf\n%1 %2\n%3\n")
        .arg(numbers.size.x)
        .arg(numbers.size.y)
        .arg(scale)
        .toLatin1()
        .append(reinterpret_cast<const char*>(numbers.cells.data()), qsizetype(std::span(numbers.cells).size_bytes()));
}

void saveSection(Renderer& renderer, SceneState state, const Options& options, bool asSvg)
{
    const glm::ivec2 size = options.size();
    state.probe = unprojectPixel(*renderer.caches().rays, state.scene, size, options.pixel());
    const std::optional<CrossSection> section =
        renderer.render(state, {{View::Camera, size}}, {.section = true}).section;
    if (!section)
        throw InputError{.cause = "The scene has no light, so it has no cross-section.", .remedy = "Add a light."};
    SectionViewport viewport = SectionViewport::fitSection(*section);
    if (options.has("zoom"))
        viewport = {.size = viewport.size / double(options.readInt("zoom", 1, 100'000))};
    const auto figure = [&](QPainter& painter, const QRectF& area) { paintSection(painter, area, *section, viewport); };
    if (asSvg)
        saveResult(options.text("output"), renderFigureToSvg(figure, size));
    else
        saveResult(options.text("output"), renderFigureToImage(figure, size));
}

Exit render(const Options& options)
{
    if (!options.has("output"))
        throw UsageError{"render needs -o OUT.png."};
    const QString path = options.text("output");
    const bool raw = QFileInfo(path).suffix().toLower() == "pfm";
    const bool svg = QFileInfo(path).suffix().toLower() == "svg";
    if (!raw && !svg && !canWriteImage(path))
        throw UsageError{QString("\"%1\" does not end in an image format. Use .png, .jpg or .pfm.").arg(path)};
    const View view = convertToUsageError([&] { return findViewById(options.text("view")); });
    if (raw && !getViewInfo(view).hasNumbers)
        throw UsageError{"Only the depth, range, projected and stencil views have raw numbers for a .pfm file."};
    if (view != View::Section && (svg || options.has("zoom")))
        throw UsageError{"Only --view section can be saved as .svg or magnified with --zoom."};
    if (view == View::Section && !options.has("at"))
        throw UsageError{"--view section needs --at X,Y, the pixel to cut through."};
    const glm::ivec2 size = options.size();
    const SceneState state = options.state();

    const Progress progress = terminalProgress("Drawing");
    const HeadlessContext context;
    Renderer renderer;
    if (options.has("pass"))
        options.readInt("pass", 0, int(renderer.render(state, {}).plan.passes.size()));
    if (view == View::Section)
        saveSection(renderer, state, options, svg);
    else if (raw)
        saveResult(path, toPfm(renderViewValues(renderer, state, view, size)));
    else
        saveResult(path, renderViewToImage(renderer, state, view, size));
    if (options.has("json"))
        printJson({{"output", path}, {"view", getViewInfo(view).id}, {"technique", state.technique}});
    return Exit::Done;
}

} // namespace

Command renderCommand()
{
    return {"render",
            "[FILE] -o OUT.png",
            "Save one view as an image.",
            {"scene", "technique", "set", "size", "json", "output", "view", "pass", "at", "zoom"},
            render,
            ApplicationType::Fonts};
}

} // namespace shadowlab
