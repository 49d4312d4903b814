#pragma once

#include "widgets/course/PointerLayer.h"
#include "widgets/course/TaskEvaluator.h"

namespace shadowlab {

class LessonPage;
class StageControl;
class StageView;

/// The window that the audience sees: the step's subject, its caption and its controls. Every size is a fraction of the
/// window's.
class Stage : public QWidget {
    Q_OBJECT

public:
    Stage(Session& session, LessonPlayer& player, const TaskEvaluator& taskEvaluator);

    PointerLayer& pointerLayer() { return *m_pointerLayer; }
    /// Shows `views` instead of the step's, unless it is empty.
    void overrideViews(const std::vector<View>& views);
    /// Scrolls a caption that is too long even in the smallest font. Returns false if its end is visible.
    bool scrollCaption();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    /// The caption's largest font size, in pixels.
    int computeFontSize() const;
    StageView& getView(View view);
    void refresh();
    void updateControls();
    /// Each returns the area that remains for the caption and the controls.
    QRect layOutSubject(View subject, std::optional<View> inset, bool hasText);
    QRect layOutRow(const std::vector<View>& views, bool hasText);
    /// Stacks the controls at the bottom of `area`, and returns their height.
    int layOutControls(const QRect& area);
    void updateCaption();
    QString renderCaption(bool includesIntroduction) const;

    Session& m_session;
    LessonPlayer& m_player;
    const TaskEvaluator& m_taskEvaluator;
    std::map<View, StageView*> m_views; ///< Created on first use.
    std::vector<View> m_overriddenViews;
    std::vector<const SettingInfo*> m_settings; ///< One for each of the controls.
    std::vector<StageControl*> m_controls;
    LessonPage* m_caption;
    QWidget* m_progressBar;
    PointerLayer* m_pointerLayer;
};

} // namespace shadowlab
