#pragma once

#include "widgets/core/Panel.h"
#include "widgets/core/Session.h"

class QLabel;
class QPushButton;

namespace shadowlab {

class RichTextView;
class TexelInset;

/// Shows the technique's intermediate values at the pinned point, and compares the result with the ground truth.
class ProbePanel : public Panel {
    Q_OBJECT

public:
    explicit ProbePanel(Session& session);

private:
    void refresh() override;
    void applySuggestedFix();

    Session& m_session;
    QLabel* m_headline;
    QLabel* m_diagnosis;
    QPushButton* m_fixButton;
    TexelInset* m_inset;
    RichTextView* m_details;
};

} // namespace shadowlab
