#pragma once

#include "widgets/course/LessonPlayer.h"

#include <QWidget>

namespace shadowlab {

/// One segment for each step of the lesson, filled up to the current one. A click goes to a step.
class StepProgressBar : public QWidget {
public:
    explicit StepProgressBar(LessonPlayer& player, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {100, 12}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    std::size_t findStepAt(double x) const;

    LessonPlayer& m_player;
};

} // namespace shadowlab
