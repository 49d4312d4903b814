#include "widgets/core/Theme.h"

#include "widgets/core/FlatStyle.h"

#include <QApplication>
#include <QToolTip>

namespace shadowlab {
namespace {

QPalette makePalette(Theme theme)
{
    const auto chooseColor = [theme](QRgb inDark, QRgb inLight) {
        return QColor(theme == Theme::Dark ? inDark : inLight);
    };
    QPalette palette(chooseColor(0x353841, 0xe1e4e9), chooseColor(0x25272d, 0xf2f3f5));
    palette.setColor(QPalette::Base, chooseColor(0x1d1f24, 0xffffff));
    palette.setColor(QPalette::AlternateBase, chooseColor(0x2f323a, 0xe8eaee));
    palette.setColor(QPalette::Mid, chooseColor(0x474b56, 0xc3c7cf));
    palette.setColor(QPalette::Dark, chooseColor(0x131417, 0xd5d8de));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, chooseColor(0xe6e8ec, 0x16181c));
        palette.setColor(QPalette::Disabled, role, chooseColor(0x80848e, 0x7a7f89));
    }
    palette.setColor(QPalette::PlaceholderText, chooseColor(0xa6abb7, 0x4d525c));
    palette.setColor(QPalette::Highlight, chooseColor(0x2f6fc4, 0x1a5fc0));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, chooseColor(0x85bbff, 0x0b4fb0));
    palette.setColor(QPalette::LinkVisited, chooseColor(0xffc65c, 0x8a3000));
    return palette;
}

} // namespace

QFont makeFont(TextSize size, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPixelSize(qRound(double(QFontInfo(font).pixelSize()) * int(size) / defaultFontSize));
    font.setWeight(weight);
    return font;
}

void applyTheme(Theme theme, double fontScale)
{
    if (!dynamic_cast<FlatStyle*>(QApplication::style()))
        QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(makePalette(theme));
    QFont font = QApplication::font();
    font.setPixelSize(qRound(defaultFontSize * fontScale));
    QApplication::setFont(font);
    QToolTip::setFont(font);
}

Theme detectDesktopTheme()
{
    // QStyleHints::colorScheme() needs Qt 6.5. A palette with no role set resolves to the platform's.
    const QPalette current = QApplication::palette();
    QApplication::setPalette(QPalette());
    const QPalette desktop = QApplication::palette();
    QApplication::setPalette(current);
    return desktop.window().color().lightness() < desktop.windowText().color().lightness() ? Theme::Dark : Theme::Light;
}

} // namespace shadowlab
