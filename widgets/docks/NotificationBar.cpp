#include "widgets/docks/NotificationBar.h"

#include <QAccessible>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace shadowlab {
namespace {

QColor chooseBackground(Notification::Kind kind)
{
    return std::array{QColor(24, 72, 132), QColor(122, 82, 0), QColor(150, 30, 30)}[int(kind)];
}

} // namespace

NotificationBar::NotificationBar(Document& document, QWidget& window)
    : QFrame(&window), m_text(new QLabel), m_progress(new QProgressBar), m_button(new QPushButton),
      m_actionButton(new QPushButton)
{
    setFrameShape(QFrame::Box);
    setAutoFillBackground(true);
    m_text->setTextFormat(Qt::PlainText);
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_button->setFocusPolicy(Qt::NoFocus);
    m_actionButton->setFocusPolicy(Qt::NoFocus);
    m_progress->setMaximumHeight(8);
    m_progress->setTextVisible(false);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_text, 0, 0);
    grid->addWidget(m_progress, 1, 0);
    grid->addWidget(m_actionButton, 0, 1, 2, 1, Qt::AlignTop);
    grid->addWidget(m_button, 0, 2, 2, 1, Qt::AlignTop);
    grid->setColumnStretch(0, 1);
    hide();
    window.installEventFilter(this);

    connect(m_button, &QPushButton::clicked, this, [this, &document] {
        if (!m_job)
            return hide();
        m_job->cancel();
        document.notify({Notification::Kind::Information, "Cancelled. The scene is as it was."});
    });
    connect(m_actionButton, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(m_action, {})();
    });
    connect(&document, &Document::replaced, this, [this] { setVisible(m_job != nullptr); });
    connect(&document, &Document::notified, this, [this](const Notification& notification) {
        display(notification.text, chooseBackground(notification.kind), nullptr);
        m_action = notification.action;
        m_actionButton->setText(notification.actionLabel);
        m_actionButton->setVisible(m_action != nullptr);
        updatePosition();
        if (notification.kind == Notification::Kind::Information)
            m_hideTimer.start(m_action ? 12'000 : 4000);
    });
}

void NotificationBar::watch(Job& job)
{
    connect(&job, &Job::progressed, this, [this, &job](const QString& text, double fraction) {
        // QProgressBar::setValue() repaints synchronously, which would compose the window for each queued report.
        m_progress->setUpdatesEnabled(false);
        m_progress->setValue(int(100 * fraction));
        m_progress->setUpdatesEnabled(true);
        display(text + "…", chooseBackground(Notification::Kind::Information), &job);
    });
    connect(&job, &Job::failed, this,
            [this](const QString& text) { display(text, chooseBackground(Notification::Kind::Error), nullptr); });
    connect(&job, &Job::ended, this, [this, &job] {
        if (m_job == &job) {
            m_job = nullptr;
            hide();
        }
    });
}

QString NotificationBar::text() const
{
    return isHidden() ? QString() : m_text->text();
}

void NotificationBar::display(const QString& text, const QColor& color, Job* job)
{
    m_job = job;
    m_hideTimer.stop();
    QPalette colors = parentWidget()->palette();
    colors.setColor(QPalette::Window, color);
    colors.setColor(QPalette::WindowText, Qt::white);
    setPalette(colors);
    m_text->setText(text.left(1500));
    m_progress->setVisible(job != nullptr);
    m_actionButton->hide();
    m_button->setText(job ? "Cancel" : "Close");
    m_button->setToolTip("Esc");
    setAccessibleName(m_text->text());
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
    updatePosition();
    show();
    raise();
}

void NotificationBar::updatePosition()
{
    const int width = std::min(parentWidget()->width() - 40, 52 * fontMetrics().height());
    setGeometry((parentWidget()->width() - width) / 2, 5 * fontMetrics().height(), width, heightForWidth(width));
}

bool NotificationBar::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        updatePosition();
    // Escape arrives here only if nothing else consumed it.
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape && isVisible())
        m_button->click();
    return false;
}

} // namespace shadowlab
