#include "widgets/docks/Dock.h"

#include "widgets/core/Icons.h"
#include "widgets/core/Theme.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace shadowlab {

Dock::Dock(const QString& id, const QString& title, QWidget* content) : QDockWidget(title)
{
    setObjectName(id);
    setWidget(content);
    content->setAccessibleName(title);

    auto* bar = new QWidget;
    bar->setAutoFillBackground(true);
    bar->installEventFilter(this);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(spacing::medium, spacing::tiny, spacing::tiny, 0);
    row->setSpacing(0);
    // Otherwise showing the buttons would change the dock's minimum width.
    bar->setMinimumWidth(72);
    // Plain text, since rich text is laid out during painting and triggers a second composition.
    auto* label = new QLabel(title);
    label->setFont(makeFont(TextSize::Small, QFont::Bold));
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(label, 1);
    row->addStrut(18);

    const auto addButton = [&](const QString& iconName, const QString& action, auto onClick) {
        auto* button = new QToolButton;
        button->setIcon(loadIcon(iconName));
        button->setIconSize({14, 14});
        button->setToolTip(action);
        button->setAccessibleName(action + ' ' + title);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        button->setFixedSize(22, 18);
        button->hide();
        connect(button, &QToolButton::clicked, this, onClick);
        row->addWidget(button);
    };
    addButton("maximise", "Maximise or restore", &Dock::maximiseToggled);
    addButton("float", "Float or dock", [this] { setFloating(!isFloating()); });
    addButton("close", "Close", &Dock::close);
    setTitleBarWidget(bar);
}

bool Dock::event(QEvent* event)
{
    // The buttons show only while the pointer is over the dock, which leaves a narrow dock room for its title.
    const auto updateButtons = [this] {
        for (QToolButton* button : titleBarWidget()->findChildren<QToolButton*>())
            button->setVisible(underMouse());
    };
    // Queued, because Qt also sends these events from another dock's destructor, when a relayout would crash.
    if (event->type() == QEvent::Enter || event->type() == QEvent::Leave)
        QMetaObject::invokeMethod(this, updateButtons, Qt::QueuedConnection);
    if (event->type() == QEvent::FontChange && titleBarWidget())
        titleBarWidget()->findChild<QLabel*>()->setFont(makeFont(TextSize::Small, QFont::Bold));
    return QDockWidget::event(event);
}

void Dock::closeEvent(QCloseEvent* event)
{
    QDockWidget::closeEvent(event);
    emit closed();
}

bool Dock::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::MouseButtonDblClick)
        return QDockWidget::eventFilter(watched, event);
    emit maximiseToggled();
    return true;
}

} // namespace shadowlab
