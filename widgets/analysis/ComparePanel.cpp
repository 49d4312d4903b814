#include "widgets/analysis/ComparePanel.h"

#include <QScrollArea>

namespace shadowlab {

ComparePanel::ComparePanel(Session& session)
    : Panel(21), m_session(session), m_top(new Form(session.document)), m_scrollArea(new QScrollArea)
{
    m_top
        ->addChoice("Show", {"two, with a divider", "four, in a grid"},
                    {[this] { return int(m_isGrid); },
                     [this](int grid) {
                         change([&] {
                             m_isGrid = grid != 0;
                             m_editedIndex = 0;
                         });
                     }})
        ->setToolTip("Drag the divider, or move it with [ and ].");
    m_top
        ->addChoice("Set up", {"B", "C", "D"},
                    {[this] { return m_editedIndex; },
                     [this](int edited) {
                         change([&] {
                             m_editedIndex = edited;
                             m_isGrid |= edited > 0;
                         });
                     }})
        ->setToolTip("The variant that the rows below configure.");
    m_top
        ->addButtons({{"Make it the same as A",
                       [this] {
                           change([this] {
                               m_variants[m_editedIndex] = {m_session.state().technique, m_session.state().settings};
                           });
                       }}})
        ->setToolTip("A is what the Settings panel sets.");
    m_top->addTechniqueChoice(
        {[this] { return m_variants[m_editedIndex].technique; },
         [this](const QString& id) { change([&] { m_variants[m_editedIndex].technique = id; }); }});
    m_scrollArea->setWidgetResizable(true);
    m_scrollArea->setFrameShape(QFrame::NoFrame);
    m_scrollArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    layOutColumn(this, panelMargins, {m_top, m_scrollArea}, m_scrollArea);
}

void ComparePanel::setOpen(bool open)
{
    change([&] { m_open = open; });
}

void ComparePanel::change(const std::function<void()>& edit)
{
    edit();
    if (const Technique* technique = &findTechnique(m_variants[m_editedIndex].technique);
        std::exchange(m_formKey, technique) != technique) {
        auto* form = new Form(m_session.document);
        for (const SettingInfo* setting : std::vector<const SettingInfo*>{&setting::shadows} + technique->settings)
            form->addSetting(
                *setting, [this]() -> const Settings& { return m_variants[m_editedIndex].settings; },
                [=, this](const SettingValue& value) {
                    change([&] { m_variants[m_editedIndex].settings.set(*setting, value); });
                });
        if (QWidget* old = m_scrollArea->takeWidget())
            old->deleteLater();
        m_scrollArea->setWidget(form);
    }
    m_top->refresh();
    static_cast<Form*>(m_scrollArea->widget())->refresh();
    m_session.views.setComparedVariants({m_variants.begin(), m_variants.begin() + (!m_open ? 0 : m_isGrid ? 3 : 1)});
}

} // namespace shadowlab
