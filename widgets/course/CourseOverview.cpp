#include "widgets/course/CourseOverview.h"

#include "lessons/LessonLoader.h"

#include <QKeyEvent>
#include <QListWidget>
#include <QVBoxLayout>

namespace shadowlab {
namespace {

constexpr QSize lessonIconSize{192, 108};

SceneState findThumbnailState(const Lesson& lesson)
{
    for (const StepStates& states : lesson.stepStates->get())
        if (states.opening.isThumbnail)
            return states.opening.state;
    return lesson.statesAt(0).opening.state;
}

/// Selection does not tint the image. A null image gives a placeholder.
QIcon makeLessonIcon(const QImage& image, double pixelRatio)
{
    QPixmap pixmap(lessonIconSize * pixelRatio);
    pixmap.fill(QColor(128, 128, 128, 60));
    if (!image.isNull())
        pixmap = QPixmap::fromImage(image.scaled(pixmap.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    pixmap.setDevicePixelRatio(pixelRatio);
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

} // namespace

CourseOverview::CourseOverview(LessonPlayer& player, const ProgressStore& progress, RenderThread& renderThread,
                               QWidget* window)
    : QDialog(window), m_player(player), m_progress(progress), m_list(new QListWidget), m_thumbnailer(renderThread)
{
    setWindowTitle("Course overview");
    m_list->setAccessibleName("Lessons");
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setWordWrap(true);
    m_list->setIconSize(lessonIconSize);
    m_list->setGridSize(lessonIconSize + QSize(12, 3 * fontMetrics().height() + 24));
    while (m_list->count() < std::ssize(builtInLessons())) {
        auto* item = new QListWidgetItem(makeLessonIcon({}, devicePixelRatio()), {}, m_list);
        item->setSizeHint(m_list->gridSize() - QSize(6, 10));
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_list);
    resize(6 * m_list->gridSize().width() + 28, 3 * m_list->gridSize().height() + 8);
    connect(m_list, &QListWidget::itemClicked, this, &CourseOverview::startSelectedLesson);
    connect(m_list, &QListWidget::itemActivated, this, &CourseOverview::startSelectedLesson);
}

bool CourseOverview::event(QEvent* event)
{
    // The application's single-key shortcuts would take the list's navigation keys.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier) {
        event->accept();
        return true;
    }
    return QDialog::event(event);
}

void CourseOverview::showEvent(QShowEvent* event)
{
    QDialog::showEvent(event);
    for (int i = 0; i < m_list->count(); ++i) {
        const Lesson& lesson = builtInLessons()[i];
        const std::size_t step = m_progress.findLastStep(lesson), stepCount = lesson.steps.size();
        const QString status = m_progress.hasFinished(lesson) ? QString("✓ Finished")
                               : step > 0                     ? QString("At step %1 of %2").arg(step + 1).arg(stepCount)
                                                              : QString("%1 steps").arg(stepCount);
        m_list->item(i)->setText(QString("%1. %2\n%3").arg(i).arg(lesson.title, status));
        if (lesson.id == m_player.lesson().id)
            m_list->setCurrentRow(i);
    }
    renderNextThumbnail();
}

void CourseOverview::renderNextThumbnail()
{
    if (m_thumbnailCount == builtInLessons().size() || !isVisible() || std::exchange(m_isRendering, true))
        return;
    const auto showThumbnail = [this](const QImage& image) {
        m_list->item(int(m_thumbnailCount++))->setIcon(makeLessonIcon(image, devicePixelRatio()));
        m_isRendering = false;
        renderNextThumbnail();
    };
    // A lesson's first use loads its models.
    m_loadJob.start({}, [=, this, lesson = &builtInLessons()[m_thumbnailCount]](const Progress&) {
        return [=, this, state = findThumbnailState(*lesson)] { m_thumbnailer.prependRequest({state, showThumbnail}); };
    });
}

void CourseOverview::startSelectedLesson()
{
    // A click can emit both itemClicked() and itemActivated().
    if (!isVisible())
        return;
    hide();
    const Lesson& lesson = builtInLessons()[m_list->currentRow()];
    m_player.start(lesson, m_progress.findResumeStep(lesson));
}

} // namespace shadowlab
