#pragma once

#include "widgets/view/ViewCanvas.h"

namespace shadowlab {

class ViewOverlay;

/// One view with its caption and legend.
class ViewPane : public QWidget {
    Q_OBJECT

public:
    ViewPane(Session& session, View view);

    ViewCanvas& canvas() { return *m_canvas; }
    /// Only views of numeric buffers have a histogram.
    void showHistogram(bool shown);
    /// Hides the lights' gizmos and coordinates, for lesson steps that ask where they are.
    void hideLights(bool hidden);

signals:
    void contextMenuRequested(QPoint onScreen);

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void updateCaptionAndLegend();
    QFont chooseFont() const;
    bool hasCaption() const;
    bool wrapsCaption() const;
    void updateMargins();
    QRect strip(Qt::Edge edge) const;

    ViewCanvas* m_canvas;
    ViewOverlay* m_overlay;
    QWidget* m_histogram;
    Legend m_caption, m_legend;
};

} // namespace shadowlab
