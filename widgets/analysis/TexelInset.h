#pragma once

#include "renderer/techniques/shadow_map/ShadowMapProbe.h"

#include <QWidget>

namespace shadowlab {

/// The shadow map's texels round the probed point, magnified, with the point and each of the filter's taps.
class TexelInset : public QWidget {
    Q_OBJECT

public:
    TexelInset();

    /// Hides the widget if `probe` is null or off the map.
    void setProbe(std::shared_ptr<const ShadowMapProbe> probe);
    /// The centres of the taps' markers, in widget coordinates.
    QList<QPointF> getTapPositions() const;
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF getGridRect() const;
    /// `offset` is in texels from the probed point.
    QPointF toWidget(glm::vec2 offset) const;
    /// A wide filter's taps, or else the centres of the one or four texels that are compared.
    std::vector<FilterTap> listTaps() const;
    void paintTexels(QPainter& painter) const;
    void paintTaps(QPainter& painter) const;
    void paintKey(QPainter& painter) const;

    std::shared_ptr<const ShadowMapProbe> m_probe;
};

} // namespace shadowlab
