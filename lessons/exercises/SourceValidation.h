#pragma once

#include "renderer/gl/ShaderSource.h"

#include <vector>

namespace shadowlab {

inline constexpr qsizetype maxCodeLength = 64'000;

/// An error in a user's code.
struct CompileDiagnostic {
    QString file; ///< Empty if the error has no location.
    int line = 0; ///< 1-based.
    QString message;

    QString toString() const;
    bool operator==(const CompileDiagnostic&) const = default;
};

using CompileDiagnostics = std::vector<CompileDiagnostic>;

/// The errors in a driver's log, without its warnings.
CompileDiagnostics parseDriverLog(const ShaderError& error);

/// Prepares an editor's text for the compiler, and preserves line numbers. Comments become ASCII, since drivers
/// differ on what they may hold, `#version` and `#line` are removed, and no-break spaces become spaces.
/// Throws CompileDiagnostic if `text` is too long or has another non-ASCII character outside a comment.
QString normalizeCode(const QString& file, QString text);
/// A sentence that names the first no-break space outside a comment, or an empty string.
QString describeNoBreakSpace(const QString& code);
/// Preserves line numbers.
QString stripComments(const QString& code);

} // namespace shadowlab
