#include "lessons/Handout.h"

#include "lessons/StepPage.h"
#include "renderer/views/Snapshot.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

namespace shadowlab {
namespace {

constexpr int columnWidth = 660; // In pixels of 1/96 inch.
const glm::ivec2 figureSize = measurementSize * 9 / 4;
const Typography printTypography{.pixelSize = 13, .pixelRatio = 4, .maxWidth = columnWidth};

QString renderFigure(Renderer& renderer, const StepState& stepState, View view, double width)
{
    const glm::ivec2 size = figureSize;
    const int fontSize = size.y / 24;
    const QImage image =
        renderViewToImage(renderer, stepState.state, view, size, fontSize, {.quality = Quality::Exact});
    QImage figure(image.size(), QImage::Format_RGB32);
    figure.fill(QColor(emptyColor.r, emptyColor.g, emptyColor.b));
    QPainter painter(&figure);
    painter.drawImage(0, 0, image);
    QFont font = painter.font();
    font.setPixelSize(fontSize);
    painter.setFont(font);
    std::vector<Callout> callouts = stepState.callouts;
    if (stepState.state.probe && callouts.empty())
        callouts.push_back({*stepState.state.probe, "pinned"});
    if (view == stepState.calloutView())
        paintCallouts(painter, figure.rect(), stepState.state.scene.camera.viewpoint(measurementAspect), callouts);
    return makeImageHtml(figure, {width, width * size.y / size.x}, getViewInfo(view).title);
}

QString renderFigures(Renderer& renderer, const StepState& stepState)
{
    const std::vector<View> views = stepState.listPrintedViews();
    const double width = double(columnWidth) / double(std::max<std::size_t>(views.size(), 2)) - 8;
    QString cells;
    for (const View view : views)
        cells += "<td style=\"padding-right:6px\">" + renderFigure(renderer, stepState, view, width) + "<br><small>" +
                 getViewInfo(view).title.toHtmlEscaped() + "</small></td>";
    return "<table cellspacing=\"0\" style=\"margin-bottom:4px\"><tr>" + cells + "</tr></table>";
}

QString renderPrintedStep(Renderer& renderer, const Step& step, const StepStates& stepStates, Answers answers,
                          std::set<const Term*>& terms)
{
    const bool revealed = step.outcome && answers == Answers::Shown;
    const auto makeMarkdownRenderer = [&](const StepState& stepState) {
        return MarkdownRenderer(printTypography,
                                takeMeasurements(renderer, stepState.state, findMeasurementLevels(step), figureSize));
    };
    MarkdownRenderer before = makeMarkdownRenderer(stepStates.opening),
                     after = revealed ? makeMarkdownRenderer(stepStates.outcome) : before;
    QString html = renderStepText(before, step) + renderFigures(renderer, stepStates.opening);
    if (step.prediction)
        html += renderPrediction(after, *step.prediction, {.revealed = revealed}, false);
    if (step.task)
        html += renderTask(after, *step.task, {.hintCount = step.task->hints.size(), .revealed = revealed});
    terms.insert_range(before.terms());
    terms.insert_range(after.terms());
    return revealed ? html + renderFigures(renderer, stepStates.outcome) : html;
}

} // namespace

Handout::Handout(Renderer& renderer, const std::vector<Lesson>& lessons, Answers answers, const Progress& progress)
    : m_title(lessons.front().title)
{
    std::size_t stepCount = 0;
    for (const Lesson& lesson : lessons)
        stepCount += lesson.steps.size();

    std::set<const Term*> terms;
    for (const Lesson& lesson : lessons) {
        QString heading = "<h1>" + lesson.title.toHtmlEscaped() + "</h1>";
        for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
            progress.report("Rendering " + lesson.title, double(m_parts.size()) / double(stepCount));
            Step step = lesson.steps[i];
            step.title.prepend(QString("%1. ").arg(i + 1));
            m_parts << std::exchange(heading, {}) +
                           renderPrintedStep(renderer, step, lesson.statesAt(i), answers, terms);
        }
    }
    MarkdownRenderer markdown(printTypography);
    if (!terms.empty())
        m_parts << "<h2>Glossary</h2>" + renderTerms(markdown, {terms.begin(), terms.end()});
}

QByteArray Handout::html() const
{
    return QString(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>%1</title><style>
body { font: 14px/1.45 "DejaVu Sans", sans-serif; max-width: %2px; margin: 2em auto; padding: 0 1em }
section { margin-bottom: 2em; break-inside: avoid }
img { max-width: 100%; height: auto }
p img { position: relative; top: 0.25ex }
</style></head><body>
<section>%3</section>
</body></html>
)")
        .arg(m_title.toHtmlEscaped(), QString::number(columnWidth), m_parts.join("</section>\n<section>"))
        .toUtf8();
}

QByteArray Handout::pdf() const
{
    constexpr double gap = 12, footer = 24;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(m_title);
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 15, 18, 10}, QPageLayout::Millimeter});
    QPainter painter(&writer);
    // Otherwise Qt stores images as JPEG, which blurs the texels and acne that they show.
    painter.setRenderHint(QPainter::LosslessImageRendering);
    const double scale = double(writer.width()) / columnWidth, height = writer.height() / scale - footer;
    painter.scale(scale, scale);
    QFont font = painter.font();
    font.setPixelSize(printTypography.pixelSize);
    painter.setFont(font);

    int page = 0;
    double top = 0;
    const auto startPage = [&] {
        if (++page > 1)
            writer.newPage();
        top = 0;
        painter.drawText(QRectF(0, height, columnWidth, footer), Qt::AlignHCenter | Qt::AlignBottom,
                         QString::number(page));
    };
    for (const QString& part : m_parts) {
        QTextDocument document;
        document.setDefaultFont(font);
        document.setDocumentMargin(0);
        document.setUseDesignMetrics(true);
        document.setHtml(part);
        document.setTextWidth(columnWidth);
        const double partHeight = document.size().height();
        document.setPageSize({columnWidth, height});
        for (int partPage = 0; partPage < document.pageCount(); ++partPage) {
            if (page == 0 || partPage > 0 || (top > 0 && top + partHeight > height))
                startPage();
            painter.save();
            painter.translate(0, top - partPage * height);
            document.drawContents(&painter, QRectF(0, partPage * height, columnWidth, height));
            painter.restore();
        }
        top += partHeight + gap;
    }
    painter.end();
    return buffer.data();
}

} // namespace shadowlab
