#pragma once

#include "lessons/Lesson.h"

namespace shadowlab {

/// In the order of the course.
const std::vector<Lesson>& builtInLessons();
/// Throws InputError, with the nearest id.
const Lesson& findLesson(const QString& id);

/// Whether `name` is a file's path, and not a built-in lesson's id.
bool isLessonFileName(const QString& name);
/// Loads a lesson or a playlist, with its models. Nothing outside the file's directory is read.
/// Throws InputError or Cancelled.
Playlist openPlaylist(const QString& path, const Progress& progress = {});

} // namespace shadowlab
