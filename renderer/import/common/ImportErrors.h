#pragma once

#include "renderer/core/InputError.h"

/// Errors that several readers throw. The caller sets InputError::file.
namespace shadowlab {

InputError makeTruncatedFileError(const QString& detail);
InputError makeTruncatedHeaderError();
InputError makeTruncatedDataError();
InputError makeCorruptFileError(const QString& detail, const QString& location = {});
InputError makeVertexIndexError();
InputError makePointCloudError();
InputError makeNoTrianglesError();

// These pair `cause` with the remedy for its category.
InputError makeReexportError(const QString& cause);
InputError makeArchiveError(const QString& cause);
InputError makeSizeLimitError(const QString& cause);

/// Throws InputError if `count` exceeds limits::maxTriangleCount.
void checkTriangleCount(qint64 count);
/// Throws InputError if `depth` exceeds limits::maxNodeDepth.
void checkNodeDepth(qint64 depth);

} // namespace shadowlab
