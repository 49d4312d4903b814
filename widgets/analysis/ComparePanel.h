#pragma once

#include "renderer/techniques/Techniques.h"
#include "widgets/core/Panel.h"
#include "widgets/core/Session.h"
#include "widgets/panels/Form.h"

class QScrollArea;

namespace shadowlab {

/// Configures the variants in the camera view. A follows the Settings panel, and B, C and D are set here.
class ComparePanel : public Panel {
    Q_OBJECT

public:
    explicit ComparePanel(Session& session);

    /// The camera view is divided only while the panel is open.
    void setOpen(bool open);

private:
    void change(const std::function<void()>& edit);

    Session& m_session;
    bool m_open = false, m_isGrid = false;
    std::array<Variant, 3> m_variants{{{"volume"}, {"planar"}, {"raytrace"}}};
    int m_editedIndex = 0;
    Form* m_top;
    QScrollArea* m_scrollArea;
    const Technique* m_formKey = nullptr;
};

} // namespace shadowlab
