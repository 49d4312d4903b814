#pragma once

#include "renderer/core/InputError.h"
#include "renderer/scene/ShaderOverrides.h"

#include <QStringList>

namespace shadowlab {

bool isBuiltInShader(const QString& name);
/// The source of the file `name` in `shaders/`, or its entry in `overrides`.
QString readShaderFile(const QString& name, const ShaderOverrides& overrides = {});

/// A preprocessed shader, as passed to glShaderSource().
struct ShaderSource {
    QString text;
    QStringList files; ///< Its own file and then all that it includes. File i has the source-string number i + 1.
    /// `#line` adds lineOffsets[i] to the line numbers of file i, so that no two files share one. Mesa needs that,
    /// because it reports source string 0 for most semantic errors.
    QList<qsizetype> lineOffsets{0};

    /// Adds the version and the defines, and expands each `#include "file"` once.
    static ShaderSource assemble(const QString& name, const QStringList& defines,
                                 const ShaderOverrides& overrides = {});
    /// Concatenates the files in `names` and their includes. The result is for searching, and does not compile.
    static ShaderSource concatenateFiles(const QStringList& names, const ShaderOverrides& overrides = {});

    /// The file and the line in it for a position in the driver's log. The file is empty if it is unknown.
    std::pair<QString, int> locateLine(int sourceString, int line) const;
    bool declaresUniform(std::string_view name) const;
};

/// A compile error, a link error or a uniform type mismatch.
struct ShaderError : InputError {
    ShaderSource source; ///< Empty unless compilation failed.
    QString log;
};

} // namespace shadowlab
