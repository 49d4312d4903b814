#pragma once

#include "widgets/core/Job.h"
#include "widgets/course/ProgressStore.h"
#include "widgets/mistakes/Thumbnailer.h"

#include <QDialog>

class QListWidget;

namespace shadowlab {

/// The built-in lessons as a grid of thumbnails. They are rendered once, between frames, while the dialog is open.
class CourseOverview : public QDialog {
    Q_OBJECT

public:
    CourseOverview(LessonPlayer& player, const ProgressStore& progress, RenderThread& renderThread, QWidget* window);

    std::size_t thumbnailCount() const { return m_thumbnailCount; }

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void renderNextThumbnail();
    void startSelectedLesson();

    LessonPlayer& m_player;
    const ProgressStore& m_progress;
    QListWidget* m_list;
    Thumbnailer m_thumbnailer;
    Job m_loadJob;
    std::size_t m_thumbnailCount = 0;
    bool m_isRendering = false;
};

} // namespace shadowlab
