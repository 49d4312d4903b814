#pragma once

#include "lessons/Lesson.h"

namespace shadowlab {

enum class Answers { Hidden, Shown };

/// Lessons as HTML or PDF, with images of every step and a glossary.
class Handout {
public:
    /// Renders the images. Throws InputError or Cancelled.
    Handout(Renderer& renderer, const std::vector<Lesson>& lessons, Answers answers, const Progress& progress = {});

    /// A self-contained page.
    QByteArray html() const;
    /// On A4. A step is not split unless it is longer than a page.
    QByteArray pdf() const;

private:
    QString m_title;
    QStringList m_parts; ///< HTML.
};

} // namespace shadowlab
