#pragma once

#include "lessons/exercises/Exercise.h"
#include "renderer/core/Progress.h"

namespace shadowlab {

inline constexpr int exerciseFormat = 1;

struct BuiltInExercise {
    QString id;
    QString title;
    QString path;
};

/// In the order of the course.
const std::vector<BuiltInExercise>& builtInExercises();

/// Paths in its scenes are relative to `directory`. Throws InputError, with the line, or Cancelled.
Exercise parseExercise(const QString& markdown, const QString& directory, const Progress& progress = {});

/// `name` is a built-in exercise's id or a file's path. Nothing outside that file's directory is read.
/// Throws InputError or Cancelled.
Exercise openExercise(const QString& name, const Progress& progress = {});

} // namespace shadowlab
