#pragma once

#include <QColor>
#include <QFont>

namespace shadowlab {

enum class Theme { Dark, Light };

/// The spacing scale, for margins and gaps, in device-independent pixels.
namespace spacing {
inline constexpr int tiny = 2, small = 4, medium = 8, large = 12, huge = 20;
inline constexpr int cornerRadius = 4;
} // namespace spacing

/// The type scale. Each value is a size in device-independent pixels at a font scale of 1.
enum class TextSize {
    Small = 12,   ///< Captions, legends and dense tables.
    Body = 14,    ///< Controls and panels. It is the application's font.
    Reading = 16, ///< Running text.
    Heading = 20,
};

inline constexpr int defaultFontSize = int(TextSize::Body);

/// The application's font at `size`, multiplied by the current font scale.
QFont makeFont(TextSize size, QFont::Weight weight = QFont::Normal);

/// Sets the application's style, palette and font. `fontScale` is above 1 in presentation mode.
///
/// Widgets take their colours from the palette: Window for chrome, Base for pages and editors, AlternateBase for a
/// raised area on either, Mid for borders, PlaceholderText for secondary text, Highlight for the current item, and
/// LinkVisited for changes and warnings.
void applyTheme(Theme theme, double fontScale = 1);

/// Whether the desktop's own palette is dark or light.
Theme detectDesktopTheme();

/// The highlight colour. It is visible in both themes and on every view.
inline const QColor accentColor(255, 170, 40);

} // namespace shadowlab
