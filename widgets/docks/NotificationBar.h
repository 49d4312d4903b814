#pragma once

#include "widgets/core/Document.h"
#include "widgets/core/Job.h"
#include "widgets/core/SingleShotTimer.h"

#include <QFrame>

class QLabel;
class QProgressBar;
class QPushButton;

namespace shadowlab {

/// A non-modal overlay at the top of the window that shows a job's progress or a message.
class NotificationBar : public QFrame {
    Q_OBJECT

public:
    NotificationBar(Document& document, QWidget& window);

    /// Shows the job's progress and errors, with a Cancel button.
    void watch(Job& job);
    /// Empty while the bar is hidden.
    QString text() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void display(const QString& text, const QColor& color, Job* job);
    void updatePosition();

    QLabel* m_text;
    QProgressBar* m_progress;
    QPushButton* m_button;
    QPushButton* m_actionButton;
    std::function<void()> m_action;
    Job* m_job = nullptr; ///< The one whose progress is shown.
    SingleShotTimer m_hideTimer{4000, [this] { hide(); }};
};

} // namespace shadowlab
