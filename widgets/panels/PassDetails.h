#pragma once

#include "renderer/frame/DescribeState.h"
#include "widgets/core/Session.h"

#include <QTabWidget>

namespace shadowlab {

class RichTextView;

/// Tabs with the current pass's OpenGL state and with the technique's readouts.
class PassDetails : public QTabWidget {
    Q_OBJECT

public:
    explicit PassDetails(Session& session);

    void refresh();

private:
    QString formatStatePage(const Frame& frame) const;
    /// A table of what changed since the previous pass, and a link that unfolds the rest and the calls.
    QString formatStateTable(const std::vector<StateLine>& state) const;

    Session& m_session;
    RichTextView* m_state;
    RichTextView* m_readouts;
    std::optional<std::size_t> m_shownStepCount;
    bool m_isUnfolded = false;
};

} // namespace shadowlab
