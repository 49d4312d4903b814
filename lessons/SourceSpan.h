#pragma once

#include "renderer/core/InputError.h"

namespace shadowlab {

/// Consecutive lines of a lesson's file.
struct SourceSpan {
    QString text;
    int line = 0; ///< Of the first character, 1-based.

    int lineAt(qsizetype offset) const { return line + int(text.left(offset).count('\n')); }

    InputError error(const QString& cause, const QString& remedy = {}, qsizetype offset = 0) const
    {
        return {{}, QString("line %1").arg(lineAt(offset)), cause, remedy};
    }

    /// Calls `read`, and reports its InputError at this span's line.
    template <class Read>
    auto locateErrors(Read read) const
    try {
        return read();
    } catch (const InputError& inner) {
        throw error(inner.message());
    }
};

} // namespace shadowlab
