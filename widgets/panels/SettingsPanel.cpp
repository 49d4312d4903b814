#include "widgets/panels/SettingsPanel.h"

#include "widgets/core/Actions.h"
#include "widgets/core/Panel.h"

#include <QToolButton>

namespace shadowlab {

SettingsPanel::SettingsPanel(Session& session) : m_session(session)
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&session.document, &Document::stateChanged, this, &SettingsPanel::refresh);
    refresh();
}

QSize SettingsPanel::minimumSizeHint() const
{
    return {14 * fontMetrics().height(), QScrollArea::minimumSizeHint().height()};
}

void SettingsPanel::refresh()
{
    if (std::exchange(m_technique, m_session.state().technique) != m_session.state().technique)
        build();
    m_main->refresh();
    m_advanced->refresh();
}

void SettingsPanel::build()
{
    const Technique& technique = findTechnique(m_technique);
    m_main = new Form(m_session.document);
    m_advanced = new Form(m_session.document);

    QWidget* choice =
        m_main->addTechniqueChoice({[&technique] { return technique.id; },
                                    [this](const QString& id) { chooseTechnique(m_session.document, id); }});
    const auto isOfOtherTechnique = [&](const SettingInfo& setting) {
        return setting.key.contains('.') && !setting.key.startsWith(technique.id);
    };
    for (const SettingInfo* setting : getCommonSettings() + technique.settings)
        (setting->advanced || isOfOtherTechnique(*setting) ? m_advanced : m_main)->addSetting(*setting);
    for (const Preset& preset : technique.presets)
        m_main->addButtons({{preset.title, [this, &preset] { applyPreset(m_session, preset); }}});

    m_toggle = new QToolButton;
    m_toggle->setText("Advanced");
    m_toggle->setAutoRaise(true);
    m_toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(m_toggle, &QToolButton::clicked, this, [this] { openAdvanced(!m_advancedOpen); });

    auto* page = new QWidget;
    auto* column = layOutColumn(page, panelMargins, {m_main, m_toggle, m_advanced});
    column->setSpacing(spacing::small);
    column->addStretch();
    openAdvanced(m_advancedOpen);
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    // The old page may contain the widget that is emitting the current signal.
    if (QWidget* old = takeWidget())
        old->deleteLater();
    setWidget(page);
    if (hadFocus)
        choice->setFocus();
}

void SettingsPanel::openAdvanced(bool open)
{
    m_advancedOpen = open;
    m_toggle->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    m_advanced->setVisible(open);
}

QWidget* SettingsPanel::reveal(const SettingInfo& setting)
{
    QWidget* caption = m_advanced->findLabel(setting);
    if (caption)
        openAdvanced(true);
    else
        caption = m_main->findLabel(setting);
    // Queued, so that the layout is updated first.
    if (caption)
        QMetaObject::invokeMethod(
            caption,
            [this, caption] {
                if (widget()->isAncestorOf(caption))
                    ensureVisible(0, caption->mapTo(widget(), QPoint()).y(), 0, 2 * caption->height());
            },
            Qt::QueuedConnection);
    return caption;
}

} // namespace shadowlab
