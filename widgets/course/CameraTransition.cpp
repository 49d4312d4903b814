#include "widgets/course/CameraTransition.h"

#include <glm/gtx/quaternion.hpp>

namespace shadowlab {
namespace {

/// Interpolates along an arc around the target, since a straight line may pass through the subject.
Camera interpolateCamera(const Camera& start, const Camera& end, float fraction)
{
    const glm::vec3 from = start.position - start.target, to = end.position - end.target;
    const glm::quat turn = glm::rotation(glm::normalize(from), glm::normalize(to));
    const glm::vec3 direction = glm::slerp(glm::identity<glm::quat>(), turn, fraction) * glm::normalize(from);
    const glm::vec3 target = glm::mix(start.target, end.target, fraction);
    return {target + direction * glm::mix(glm::length(from), glm::length(to), fraction), target,
            glm::mix(start.fov, end.fov, fraction), glm::mix(start.nearPlane, end.nearPlane, fraction),
            glm::mix(start.farPlane, end.farPlane, fraction)};
}

} // namespace

CameraTransition::CameraTransition(Document& document) : m_document(document)
{
    m_clock.setDuration(700);
    m_clock.setEasingCurve(QEasingCurve::InOutSine);
    m_clock.setStartValue(0.f);
    m_clock.setEndValue(1.f);
    QObject::connect(&m_clock, &QVariantAnimation::valueChanged, &m_clock, [this](const QVariant& fraction) {
        if (m_document.state().scene.camera != m_last)
            stop();
        else if (isRunning())
            moveTo(fraction.toFloat());
    });
}

void CameraTransition::from(const Camera& start)
{
    m_start = start;
    m_end = m_document.state().scene.camera;
    if (m_start == m_end)
        return;
    moveTo(0);
    m_clock.start();
}

void CameraTransition::moveTo(float fraction)
{
    m_last = fraction < 1 ? interpolateCamera(m_start, m_end, fraction) : m_end;
    m_document.editWithoutUndo([&](SceneState& state) { state.scene.camera = m_last; });
}

} // namespace shadowlab
