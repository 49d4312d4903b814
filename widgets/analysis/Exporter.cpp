#include "widgets/analysis/Exporter.h"

#include "lessons/Handout.h"
#include "widgets/analysis/SaveFigure.h"
#include "widgets/view/ViewFigure.h"

#include <QClipboard>
#include <QGuiApplication>

#include <future>

namespace shadowlab {

Exporter::Exporter(Session& session, RenderThread& renderThread, QWidget& window)
    : m_session(session), m_renderThread(renderThread), m_window(window)
{
}

void Exporter::runWithSeparateRenderer(const std::function<void(Renderer&)>& work)
{
    // A separate Renderer traces rays synchronously, and does not disturb the views' buffers.
    const auto task = std::make_shared<std::packaged_task<void()>>([&] {
        Renderer separateRenderer(m_session.rayTracer);
        work(separateRenderer);
    });
    std::future<void> done = task->get_future();
    m_renderThread.post([task](Renderer&) { (*task)(); });
    done.get();
}

void Exporter::renderImage(QWidget& panel, const std::function<void(const QImage&)>& use)
{
    const auto* canvas = panel.findChild<ViewCanvas*>();
    if (!canvas || !canvas->image())
        return use(panel.grab().toImage());
    const ViewFigure figure(m_session, *canvas);
    m_job.start("Drawing the figure", [=, this](const Progress&) -> Job::Finish {
        QImage image;
        runWithSeparateRenderer([&](Renderer& renderer) { image = figure.draw(renderer); });
        return [=] { use(image); };
    });
}

void Exporter::copyImage(QWidget& panel)
{
    renderImage(panel, [this](const QImage& image) {
        QGuiApplication::clipboard()->setImage(image);
        m_session.document.notify({Notification::Kind::Information, "Copied."});
    });
}

void Exporter::askToSaveImage(QWidget& panel)
{
    if (const auto target = askForSavePath(m_session.document, m_window, "figure", {"PNG image (*.png)"}))
        renderImage(panel, [this, path = target->path](const QImage& image) {
            saveAndNotify(m_session.document, path, encodePng(image));
        });
}

void Exporter::askToSaveHandout(const std::vector<Lesson>& lessons)
{
    const std::optional<Destination> target = askForSavePath(
        m_session.document, m_window, "handout",
        {"PDF (*.pdf)", "Web page (*.html)", "PDF with the answers (*.pdf)", "Web page with the answers (*.html)"});
    if (!target)
        return;
    const Answers answers = target->filter >= 2 ? Answers::Shown : Answers::Hidden;
    m_job.start("Making the handout", [=, this](const Progress& progress) -> Job::Finish {
        std::optional<Handout> handout;
        runWithSeparateRenderer([&](Renderer& renderer) { handout.emplace(renderer, lessons, answers, progress); });
        return [this, path = target->path, bytes = target->suffix == "pdf" ? handout->pdf() : handout->html()] {
            saveAndNotify(m_session.document, path, bytes);
        };
    });
}

} // namespace shadowlab
