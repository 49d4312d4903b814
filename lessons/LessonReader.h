#pragma once

#include "lessons/Lesson.h"

namespace shadowlab {

inline constexpr int lessonFormat = 2;

/// Does not apply the patches. Throws InputError, with the line.
Lesson parseLesson(const QString& markdown);

/// The names in a playlist, or none if the text has steps of its own. Throws InputError, with the line.
std::vector<SourceSpan> parsePlaylist(const QString& markdown);

} // namespace shadowlab
