#include "widgets/panels/TimelinePanel.h"

#include "widgets/core/Actions.h"
#include "widgets/core/Icons.h"
#include "widgets/core/Panel.h"
#include "widgets/core/Theme.h"
#include "widgets/panels/PassDetails.h"
#include "widgets/panels/PassStrip.h"
#include "widgets/panels/PseudocodeView.h"

#include <QEvent>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>

namespace shadowlab {
namespace {

QString formatPassPosition(const Frame& frame)
{
    if (!frame.steps)
        return "Whole frame";
    if (*frame.steps == 0)
        return "Before any pass";
    QString text = QString("Pass %1 of %2").arg(*frame.steps).arg(frame.plan.passes.size());
    if (*frame.steps <= frame.passReports.size()) {
        const PassCost& cost = frame.passReports[*frame.steps - 1];
        text += QString(" · %1 △ · %2 fragments").arg(formatCount(cost.triangles), formatCount(cost.fragments));
    }
    return text;
}

} // namespace

TimelinePanel::TimelinePanel(Session& session, PassPlayback& playback, PassThumbnailer& thumbnailer)
    : m_session(session), m_position(new QLabel), m_strip(new PassStrip(session, thumbnailer)),
      m_pseudocode(new PseudocodeView), m_details(new PassDetails(session)), m_splitter(new QSplitter)
{
    auto* transport = new QWidget;
    layOutColumn(transport, {spacing::small, 0, spacing::small, 0}, {makeButtonRow(playback), m_strip}, m_strip)
        ->setSpacing(spacing::tiny);
    for (QWidget* part : QWidgetList{transport, m_pseudocode, m_details})
        m_splitter->addWidget(part);
    m_splitter->setChildrenCollapsible(false);
    layOutColumn(this, {}, {m_splitter});
    connect(&session.latestFrame, &LatestFrame::changed, this, &TimelinePanel::refresh);
}

QWidget* TimelinePanel::makeButtonRow(PassPlayback& playback)
{
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(spacing::tiny);
    const auto addButton = [&](const QString& iconName, const QString& name, const QString& key, auto onClick) {
        auto* button = new QToolButton;
        button->setIcon(loadIcon(iconName));
        button->setIconSize({18, 18});
        button->setAutoRaise(true);
        button->setAccessibleName(name);
        button->setToolTip(key.isEmpty() ? name : QString("%1 ( %2 )").arg(name, key));
        connect(button, &QToolButton::clicked, this, onClick);
        row->addWidget(button);
        return button;
    };
    addButton("first", "Before any pass", {}, [this] { stepTo(m_session, 0); });
    addButton("previous", "Previous pass", ",", [this] { stepBy(m_session, -1); });
    QToolButton* play = addButton("play", "Play the passes", "Shift+Space",
                                  [&playback] { playback.setPlaying(!playback.isPlaying()); });
    addButton("next", "Next pass", ".", [this] { stepBy(m_session, 1); });
    addButton("last", "Whole frame", "/", [this] { stepTo(m_session, std::nullopt); });
    connect(&playback, &PassPlayback::playingChanged, play,
            [play](bool isPlaying) { play->setIcon(loadIcon(isPlaying ? "pause" : "play")); });

    m_position->setForegroundRole(QPalette::PlaceholderText);
    m_position->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addSpacing(spacing::medium);
    row->addWidget(m_position, 1);
    return holder;
}

void TimelinePanel::showEvent(QShowEvent*)
{
    refresh();
}

void TimelinePanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(this, &TimelinePanel::refresh, Qt::QueuedConnection);
}

void TimelinePanel::resizeEvent(QResizeEvent*)
{
    // Without room for three columns, the pseudocode becomes a tab of the details.
    const int line = fontMetrics().height();
    const bool isNarrow = width() < 50 * line, isTab = m_details->indexOf(m_pseudocode) >= 0;
    if (isNarrow && !isTab) {
        m_details->addTab(m_pseudocode, "Algorithm");
    } else if (!isNarrow && isTab) {
        m_details->removeTab(m_details->indexOf(m_pseudocode));
        m_splitter->insertWidget(1, m_pseudocode);
        m_pseudocode->show();
    }
    m_details->setFont(makeFont(width() < 70 * line ? TextSize::Small : TextSize::Body));
    const int columnWidth = isNarrow ? width() / 2 : std::min(width() * 29 / 100, 24 * line);
    m_splitter->setSizes(isNarrow ? QList{width() - columnWidth, columnWidth}
                                  : QList{width() - 2 * columnWidth, columnWidth, columnWidth});
}

void TimelinePanel::refresh()
{
    if (!m_session.frame() || !isVisible())
        return;
    m_position->setText(formatPassPosition(*m_session.frame()));
    m_strip->refresh();
    // It would give away an exercise's solution.
    m_pseudocode->showFrame(*m_session.frame(), m_session.document.hidesReference());
    m_details->refresh();
}

} // namespace shadowlab
