#include "renderer/import/common/ImportErrors.h"

#include "renderer/import/common/Limits.h"
#include "renderer/import/common/MessageFormat.h"

namespace shadowlab {

InputError makeTruncatedFileError(const QString& detail)
{
    return {.cause = QString("The file is truncated: %1.").arg(detail), .remedy = "Download or export it again."};
}

InputError makeTruncatedHeaderError()
{
    return makeTruncatedFileError("the header is incomplete");
}

InputError makeTruncatedDataError()
{
    return makeTruncatedFileError("it contains fewer elements than the header declares");
}

InputError makeCorruptFileError(const QString& detail, const QString& location)
{
    return {.location = location,
            .cause = QString("The file is corrupt: %1.").arg(detail),
            .remedy = "Download or export it again."};
}

InputError makeVertexIndexError()
{
    return makeCorruptFileError("a face has a vertex index that is out of range");
}

InputError makePointCloudError()
{
    return {.cause = "The file is a point cloud: it has vertices but no faces.",
            .remedy = "Reconstruct a surface, for example with MeshLab's Poisson reconstruction."};
}

InputError makeNoTrianglesError()
{
    return {.cause = "The file contains no triangles with non-zero area.",
            .remedy = "Convert curves and other objects to meshes, select them, and export again."};
}

InputError makeReexportError(const QString& cause)
{
    return {.cause = cause, .remedy = "Open the file in its authoring application, and export as glTF (.glb)."};
}

InputError makeArchiveError(const QString& cause)
{
    return {.cause = cause, .remedy = "Extract the archive, and open the model file."};
}

InputError makeSizeLimitError(const QString& cause)
{
    return {.cause = cause, .remedy = "Export a smaller version."};
}

void checkTriangleCount(qint64 count)
{
    if (count > limits::maxTriangleCount)
        throw InputError{
            .cause = QString("The model exceeds the limit of %1.").arg(pluralize(limits::maxTriangleCount, "triangle")),
            .remedy = "Reduce the triangle count, for example with Blender's Decimate modifier."};
}

void checkNodeDepth(qint64 depth)
{
    if (depth > limits::maxNodeDepth)
        throw InputError{.cause = QString("Nodes are nested deeper than the limit of %1.").arg(limits::maxNodeDepth),
                         .remedy = "Flatten the hierarchy and export it again."};
}

} // namespace shadowlab
