#pragma once

#include "renderer/views/Renderer.h"

#include <QWidget>

namespace shadowlab {

/// The technique's algorithm, with the current pass's lines marked. Lines that no pass executes are dimmed.
class PseudocodeView : public QWidget {
    Q_OBJECT

public:
    PseudocodeView();

    /// With `isHidden`, a notice replaces the lines.
    void showFrame(const Frame& frame, bool isHidden);
    QStringList getMarkedLines() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Line {
        QString text;
        bool isMarked = false, isUnused = false;

        bool operator==(const Line&) const = default;
    };

    /// The largest font, up to the body size, at which every line fits.
    QFont chooseFont(QSize availableSize) const;

    std::vector<Line> m_lines;
};

} // namespace shadowlab
