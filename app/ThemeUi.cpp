#include "app/ThemeUi.h"

#include "widgets/core/MenuItems.h"
#include "widgets/files/Preferences.h"

#include <QEvent>
#include <QSettings>

namespace shadowlab {

ThemeUi::ThemeUi(QWidget& window, PresentationMode& presentation) : m_presentation(presentation)
{
    window.installEventFilter(this);
}

void ThemeUi::loadPreference()
{
    const QString name = QSettings().value("theme").toString();
    choose(name == "light" ? Theme::Light : name == "dark" ? std::optional(Theme::Dark) : std::nullopt);
}

void ThemeUi::savePreference() const
{
    shadowlab::savePreference("theme", !m_choice ? "desktop" : m_choice == Theme::Light ? "light" : "dark");
}

void ThemeUi::choose(std::optional<Theme> theme)
{
    // A theme that is chosen for a projector lasts only for that lecture.
    if (!m_presentation.isPresenting())
        m_choice = theme;
    m_presentation.setLight((theme ? *theme : detectDesktopTheme()) == Theme::Light);
    emit choiceChanged();
}

void ThemeUi::fillMenu(QMenu* menu)
{
    addCheckItem(
        menu, "&Light theme", {}, m_presentation, &PresentationMode::changed,
        [this] { return m_presentation.isLight(); },
        [this](bool isLight) { choose(isLight ? Theme::Light : Theme::Dark); });
    addCheckItem(
        menu, "Follow the desktop's &theme", {}, *this, &ThemeUi::choiceChanged, [this] { return !m_choice; },
        [this](bool follows) {
            choose(follows ? std::nullopt : std::optional(m_presentation.isLight() ? Theme::Light : Theme::Dark));
        });
}

bool ThemeUi::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::ThemeChange && !m_choice && !m_presentation.isPresenting())
        QMetaObject::invokeMethod(this, [this] { choose(m_choice); }, Qt::QueuedConnection);
    return false;
}

} // namespace shadowlab
