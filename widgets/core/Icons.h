#pragma once

#include <QIcon>

namespace shadowlab {

/// The icon resources/icons/`name`.svg, or a null icon if there is none. It is rasterized at the size and device pixel
/// ratio of each use, with `currentColor` replaced by the theme's text colour.
QIcon loadIcon(const QString& name);

} // namespace shadowlab
