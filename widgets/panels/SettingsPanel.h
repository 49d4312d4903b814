#pragma once

#include "widgets/core/Session.h"
#include "widgets/panels/Form.h"

#include <QScrollArea>

class QToolButton;

namespace shadowlab {

/// The technique selector and an editor for each of its settings.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsPanel(Session& session);

    /// Scrolls to the setting's row, and returns its label. Null if the technique has no such setting.
    QWidget* reveal(const SettingInfo& setting);
    /// There is no horizontal scrolling, so the minimum width fits a label and its editor.
    QSize minimumSizeHint() const override;

private:
    void refresh();
    void build();
    void openAdvanced(bool open);

    Session& m_session;
    QString m_technique;
    Form* m_main = nullptr;
    Form* m_advanced = nullptr;
    QToolButton* m_toggle = nullptr;
    bool m_advancedOpen = false;
};

} // namespace shadowlab
