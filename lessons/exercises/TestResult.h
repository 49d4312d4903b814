#pragma once

#include <QString>

namespace shadowlab {

/// The outcome of one "## Test" of an exercise.
struct TestResult {
    double accuracy = 1; ///< From 0 to 1.
    QString failure;     ///< The first actual and expected values that differ. Empty if the test passed.

    bool passed() const { return failure.isEmpty(); }
};

} // namespace shadowlab
