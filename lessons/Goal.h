#pragma once

#include "lessons/Quantities.h"
#include "lessons/SourceSpan.h"

namespace shadowlab {

/// A bound on a numeric quantity, or the required text of another.
struct Condition {
    enum class Relation { AtMost, AtLeast, Is, IsNot };

    const Quantity* quantity;
    Relation relation;
    Value expected;

    bool isSatisfiedBy(const Value& value) const;
    /// Such as "at most 2 %".
    QString describe() const;
};

/// The values of a goal's quantities in one attempt.
struct GoalResult {
    struct Line {
        QString text;
        bool isSatisfied;
    };
    std::vector<Line> lines; ///< One for each condition.

    bool passed() const;
};

/// The conditions of a task, and what a student may change to meet them.
struct Goal {
    enum class Part { Technique, Camera, Lights, Objects, Pass, Probe };

    int line = 0;
    std::vector<const SettingInfo*> settings;
    std::vector<Part> parts;
    std::vector<Condition> conditions;

    /// Throws InputError, with the line.
    static Goal parse(const SourceSpan& block);

    /// `opening` with only the allowed changes from `attempt`, so that turning the camera away solves nothing.
    SceneState applyAllowedChanges(const SceneState& opening, const SceneState& attempt) const;
    QStringList listAllowedChanges() const;
    /// `attempt` comes from applyAllowedChanges(). Throws InputError.
    GoalResult evaluate(Renderer& renderer, const SceneState& attempt, const SceneState& solution,
                        glm::ivec2 size = measurementSize) const;
};

} // namespace shadowlab
