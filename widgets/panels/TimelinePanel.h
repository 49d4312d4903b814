#pragma once

#include "widgets/analysis/PassPlayback.h"

#include <QWidget>

class QLabel;
class QSplitter;

namespace shadowlab {

class PassDetails;
class PassStrip;
class PassThumbnailer;
class PseudocodeView;

/// The transport bar: the stepping buttons and the strip of passes, beside the pseudocode and the pass's details.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    TimelinePanel(Session& session, PassPlayback& playback, PassThumbnailer& thumbnailer);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeButtonRow(PassPlayback& playback);
    void refresh();

    Session& m_session;
    QLabel* m_position;
    PassStrip* m_strip;
    PseudocodeView* m_pseudocode;
    PassDetails* m_details;
    QSplitter* m_splitter;
};

} // namespace shadowlab
