#pragma once

#include "widgets/core/Theme.h"
#include "widgets/course/PresentationMode.h"

class QMenu;

namespace shadowlab {

/// Applies the desktop's theme until the user chooses one, and remembers that choice.
class ThemeUi : public QObject {
    Q_OBJECT

public:
    ThemeUi(QWidget& window, PresentationMode& presentation);

    /// Until this is called the theme is dark, so that a screenshot does not depend on the desktop.
    void loadPreference();
    void savePreference() const;
    void fillMenu(QMenu* menu);

signals:
    void choiceChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// std::nullopt follows the desktop.
    void choose(std::optional<Theme> theme);

    PresentationMode& m_presentation;
    std::optional<Theme> m_choice = Theme::Dark;
};

} // namespace shadowlab
