#include "widgets/panels/PassDetails.h"

#include "widgets/panels/RichTextView.h"

#include <QScrollBar>
#include <QTabBar>

namespace shadowlab {

PassDetails::PassDetails(Session& session)
    : m_session(session), m_state(new RichTextView("OpenGL state")), m_readouts(new RichTextView("Matrices and tables"))
{
    setDocumentMode(true);
    setMinimumSize(60, 30);
    addTab(m_state, "OpenGL state");
    addTab(m_readouts, "Matrices");
    tabBar()->setAccessibleName("Details of the pass");
    connect(this, &QTabWidget::currentChanged, this, &PassDetails::refresh);
    connect(m_state, &QTextBrowser::anchorClicked, this, [this] {
        m_isUnfolded = !m_isUnfolded;
        refresh();
    });
}

void PassDetails::refresh()
{
    if (!m_session.frame())
        return;
    const Frame& frame = *m_session.frame();
    const bool hasReadouts = !frame.plan.readouts.empty() && !m_session.document.hidesReference();
    // setTabVisible() triggers a relayout and a composition even if the value is unchanged.
    if (isTabVisible(indexOf(m_readouts)) != hasReadouts)
        setTabVisible(indexOf(m_readouts), hasReadouts);
    if (currentWidget() == m_readouts)
        m_readouts->setPage(m_readouts->formatHtml(frame.plan.readouts));
    else
        m_state->setPage(formatStatePage(frame));
    if (std::exchange(m_shownStepCount, frame.steps) != frame.steps)
        m_state->verticalScrollBar()->setValue(0);
}

QString PassDetails::formatStatePage(const Frame& frame) const
{
    QString notes;
    for (const QString& note : frame.plan.notes)
        notes += RichTextView::paragraph(note);
    if (!frame.steps)
        return "<b>" + notes + "</b>" +
               RichTextView::paragraph("Click a pass, or step with the keys , and . to see every buffer as it is "
                                       "after that pass, and the state that drew it.");
    if (*frame.steps == 0)
        return "<b>" + notes + "</b>" + RichTextView::paragraph("Every buffer is cleared. Press . for the first pass.");

    const std::size_t index = *frame.steps - 1;
    const Pass& pass = frame.plan.passes[index];
    return RichTextView::paragraph(pass.explanation) +
           (pass.isIllustration() ? RichTextView::paragraph("This is work on the CPU, so it sets no OpenGL state.")
                                  : formatStateTable(describeState(frame.plan.passes, index))) +
           notes;
}

QString PassDetails::formatStateTable(const std::vector<StateLine>& state) const
{
    // In the first pass, whatever differs from a new context counts as changed.
    const bool isFirstPass = std::ranges::none_of(state, &StateLine::changed) && m_session.frame()->steps == 1U;
    QString changedRows, unchangedRows;
    int unchangedCount = 0;
    for (const StateLine& line : state) {
        const bool isChanged = line.changed || (isFirstPass && !line.initial);
        unchangedCount += !isChanged;
        (isChanged ? changedRows : unchangedRows) +=
            QString("<tr bgcolor='%1'><td style='white-space:nowrap; color:%2'>%3</td>"
                    "<td width='100%'>%4 <span style='color:%5'>%6</span></td></tr>")
                .arg(palette().color(QPalette::Window).name(),
                     palette().color(isChanged ? QPalette::LinkVisited : QPalette::PlaceholderText).name(), line.aspect,
                     line.description.toHtmlEscaped(), palette().color(QPalette::PlaceholderText).name(),
                     m_isUnfolded && !line.calls.isEmpty() ? "<br>" + line.calls.join(' ').toHtmlEscaped() : QString());
    }
    const auto formatTable = [](const QString& rows) {
        return rows.isEmpty() ? rows : "<table cellspacing=1 cellpadding=2 width='100%'>" + rows + "</table>";
    };
    return formatTable(changedRows) +
           QString("<p style='margin:4px 0'><a href='unfold' style='text-decoration:none'>%1 Calls, and %2 "
                   "unchanged</a></p>")
               .arg(m_isUnfolded ? "▾" : "▸")
               .arg(unchangedCount) +
           formatTable(m_isUnfolded ? unchangedRows : QString());
}

} // namespace shadowlab
