#pragma once

#include "widgets/core/Document.h"

#include <QVariantAnimation>

namespace shadowlab {

/// Animates the camera between lesson steps. Any other change to the camera stops the transition.
class CameraTransition {
public:
    explicit CameraTransition(Document& document);

    /// Animates from `start` to the document's current camera.
    void from(const Camera& start);
    bool isRunning() const { return m_clock.state() == QAbstractAnimation::Running; }
    void stop() { m_clock.stop(); }

private:
    void moveTo(float fraction);

    Document& m_document;
    QVariantAnimation m_clock;
    Camera m_start, m_end, m_last;
};

} // namespace shadowlab
