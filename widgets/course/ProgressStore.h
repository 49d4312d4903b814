#pragma once

#include "widgets/course/LessonPlayer.h"

#include <QJsonObject>

namespace shadowlab {

/// The steps that a student has seen and solved, and the last step of each lesson. Steps are keyed by title, so that
/// inserting a step does not shift the progress.
class ProgressStore : public QObject {
    Q_OBJECT

public:
    ProgressStore(Document& document, const LessonPlayer& player);

    /// Loads the saved progress, and saves each later change.
    void enablePreferences();

    /// The built-in lesson that was shown last, or null.
    const Lesson* findLastLesson() const;
    std::size_t findLastStep(const Lesson& lesson) const;
    /// The last step that was shown, or the first if that was the lesson's end.
    std::size_t findResumeStep(const Lesson& lesson) const;
    /// Every step was seen, and every task solved without its solution.
    bool hasFinished(const Lesson& lesson) const;

signals:
    void changed();

private:
    void recordCurrentStep();
    void loadProgress();
    void saveProgress();
    QJsonObject findEntry(const Lesson& lesson) const;

    Document& m_document;
    const LessonPlayer& m_player;
    QJsonObject m_json;   ///< Includes any keys that this version does not know.
    QString m_storedText; ///< The preference as it was last read or written.
    bool m_isPersistent = false, m_hasWarned = false;
};

} // namespace shadowlab
