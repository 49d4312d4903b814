#pragma once

#include "lessons/Glossary.h"
#include "lessons/Quantities.h"

#include <QColor>

#include <set>

class QImage;

namespace shadowlab {

struct MarkdownEvent;

/// The defaults suit paper.
struct Typography {
    int pixelSize = 14;
    double pixelRatio = 1; ///< Pixels of a formula's image for each pixel of the page.
    double maxWidth = 640; ///< A wider formula is scaled down.
    QColor textColor = Qt::black;
    QColor mutedColor{0x44, 0x44, 0x44};
    QColor accentColor{0x9a, 0x4a, 0x00};
    bool linksTerms = true; ///< Otherwise a glossary term is plain text.

    QColor successColor() const
    {
        return textColor.lightness() > 127 ? QColor(0x9b, 0xe8, 0x9b) : QColor(0x00, 0x5a, 0x1e);
    }
};

/// Renders a lesson's Markdown as HTML for both Qt and a browser. It writes every tag itself and escapes all text, so
/// a lesson cannot put a link, an image or a script on a page.
class MarkdownRenderer {
public:
    explicit MarkdownRenderer(Typography typography = {}, Measurements measurements = {})
        : m_typography(typography), m_measurements(std::move(measurements))
    {
    }

    /// `prefix` is HTML that starts the first paragraph. Throws InputError, with the line.
    QString renderBlocks(const SourceSpan& source, const QString& prefix = {});
    /// The text within one paragraph. Throws InputError, with the line.
    QString renderInline(const SourceSpan& source);

    const Typography& typography() const { return m_typography; }

    // What the text rendered so far has used.
    const std::set<const Term*>& terms() const { return m_terms; }
    const MeasurementLevels& measurementLevels() const { return m_measurementLevels; }
    /// The quantities that have no value in the measurements.
    const std::vector<SourceSpan>& unresolvedQuantities() const { return m_unresolvedQuantities; }

private:
    QString renderEvent(const MarkdownEvent& event);
    QString renderFormula(const SourceSpan& tex);
    QString renderTerm(const QString& link);
    QString renderQuantity(const SourceSpan& name, bool asTex);

    Typography m_typography;
    Measurements m_measurements;
    std::set<const Term*> m_terms;
    MeasurementLevels m_measurementLevels;
    std::vector<SourceSpan> m_unresolvedQuantities;
};

QString makeParagraphHtml(const QString& html);
QString makeColoredHtml(const QColor& color, const QString& html);
/// An <img> with a data URL, displayed at `size`.
QString makeImageHtml(const QImage& image, QSizeF size, const QString& description);

} // namespace shadowlab
