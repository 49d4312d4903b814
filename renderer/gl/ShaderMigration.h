#pragma once

#include <QStringList>

namespace shadowlab {

// Exercises and workbench drafts of format 1 name the shader files and GLSL identifiers of version 0.2.

/// The current name of a shader file.
QString migrateShaderName(const QString& file);

/// The former names of those of `functions` that were renamed.
QStringList findFormerFunctionNames(const QStringList& functions);

/// The text of that file, with the current names. An exercise's answer still defines the functions in `answerFunctions`
/// under their old names.
QString migrateShaderText(const QString& file, QString text, const QStringList& answerFunctions = {});

} // namespace shadowlab
