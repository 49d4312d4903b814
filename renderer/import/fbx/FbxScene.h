#pragma once

#include "renderer/import/common/NodeAnnotation.h"

#include <QByteArray>

namespace shadowlab {

/// Reads the transforms, visibility, cameras and lights of an FBX file. Returns an annotation for the root and for each
/// Model, in pre-order. Throws InputError.
std::vector<NodeAnnotation> annotateFbxNodes(const QByteArray& bytes);

} // namespace shadowlab
