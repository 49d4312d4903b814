#include "lessons/MarkdownRenderer.h"

#include "lessons/Formula.h"
#include "lessons/MarkdownEvents.h"
#include "lessons/ReplaceMatches.h"
#include "lessons/TextColor.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/views/Palette.h"

#include <QBuffer>
#include <QMap>
#include <QPainter>
#include <QRegularExpression>

namespace shadowlab {
namespace {

constexpr qsizetype maxTextLength = 10'000;

/// The element with its attributes. Empty for the document and for a table's head and body.
QString getHtmlElement(const MarkdownEvent& event)
{
    static const QString margin = R"( style="margin:0 0 4px 0")", padding = R"( style="padding-right:12px")";
    static const QMap<int, QString> spanElements{{MD_SPAN_EM, "i"}, {MD_SPAN_STRONG, "b"}, {MD_SPAN_CODE, "code"}};
    static const QMap<int, QString> blockElements{
        {MD_BLOCK_P, "p" + margin},   {MD_BLOCK_CODE, "pre" + margin},
        {MD_BLOCK_UL, "ul" + margin}, {MD_BLOCK_OL, "ol" + margin},
        {MD_BLOCK_LI, "li"},          {MD_BLOCK_TABLE, R"(table cellspacing="0" style="margin-bottom:4px")"},
        {MD_BLOCK_TR, "tr"},          {MD_BLOCK_TH, R"(th align="left")" + padding},
        {MD_BLOCK_TD, "td" + padding}};
    const bool isSpan = event.kind == MarkdownEvent::Kind::EnterSpan || event.kind == MarkdownEvent::Kind::LeaveSpan;
    return (isSpan ? spanElements : blockElements).value(event.type);
}

QString formatMatrixTex(const std::vector<QStringList>& rows)
{
    QStringList lines;
    for (const QStringList& row : rows)
        lines << "\\text{" + row.join("} & \\text{") + '}';
    return "\\begin{bmatrix}" + lines.join("\\\\") + "\\end{bmatrix}";
}

QColor findNamedColor(const QString& name)
{
    const std::optional<glm::vec3> color = findPaletteColor(name);
    if (!color)
        throw InputError{.cause = QString("There is no colour named \"%1\".").arg(name),
                         .remedy = suggestName(name, listPaletteNames())};
    return QColor::fromRgbF(color->r, color->g, color->b).rgb();
}

/// Qt centres an image this far above the baseline, so a formula's image is padded to match.
constexpr double middleInEms = 0.14;

QImage paintFormula(const MathBox& box, double em, const QColor& color)
{
    const double halfHeight = std::max(box.ascent - middleInEms, box.descent + middleInEms) + 0.08;
    QImage image(int(em * (box.width + 0.1)) + 1, 2 * int(em * halfHeight + 1), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(0.05 * em, std::round(image.height() / 2.0 + middleInEms * em));
    painter.scale(em, em);
    painter.fillPath(box.outline, color);
    return image;
}

} // namespace

QString makeParagraphHtml(const QString& html)
{
    return "<p style=\"margin:0 0 4px 0\">" + html + "</p>";
}

QString makeColoredHtml(const QColor& color, const QString& html)
{
    return "<span style=\"color:" + color.name() + "\">" + html + "</span>";
}

QString makeImageHtml(const QImage& image, QSizeF size, const QString& description)
{
    QBuffer png;
    image.save(&png, "png");
    return QString(
               R"(<img style="vertical-align:middle" width="%1" height="%2" alt="%3" src="data:image/png;base64,%4">)")
        .arg(QString::number(qRound(size.width())), QString::number(qRound(size.height())),
             description.simplified().toHtmlEscaped(), png.data().toBase64());
}

QString MarkdownRenderer::renderQuantity(const SourceSpan& name, bool asTex)
{
    const QString technique = name.text.left(std::max<qsizetype>(name.text.lastIndexOf(':'), 0));
    const Quantity& quantity = *name.locateErrors([&] {
        if (!technique.isEmpty())
            findTechnique(technique);
        return &findQuantity(name.text.section(':', -1));
    });
    m_measurementLevels[technique] = std::max(m_measurementLevels[technique], quantity.level);
    const Value value = quantity.evaluate(m_measurements[technique]);
    if (std::holds_alternative<std::monostate>(value))
        m_unresolvedQuantities.push_back(name);
    if (const auto* matrix = std::get_if<std::vector<QStringList>>(&value))
        return asTex ? formatMatrixTex(*matrix) : renderFormula({formatMatrixTex(*matrix), name.line});
    return asTex ? "\\text{" + quantity.describe(value) + '}'
                 : makeColoredHtml(m_typography.accentColor, quantity.describe(value).toHtmlEscaped());
}

QString MarkdownRenderer::renderFormula(const SourceSpan& tex)
{
    static const QRegularExpression quantity(quantityPattern);
    const QString substituted = replaceMatches(tex.text, quantity, [&](const QRegularExpressionMatch& match) {
        return renderQuantity({match.captured(1), tex.lineAt(match.capturedStart())}, true);
    });
    const MathBox box = tex.locateErrors([&] { return layOutFormula(substituted); });
    const double em = std::min<double>(m_typography.pixelSize, m_typography.maxWidth / (box.width + 0.2));
    const QImage image = paintFormula(box, em * m_typography.pixelRatio, m_typography.textColor);
    return makeImageHtml(image, QSizeF(image.size()) / m_typography.pixelRatio, substituted);
}

QString MarkdownRenderer::renderTerm(const QString& link)
{
    // The syntax is "text|term#colour", in which the text and one of the others are optional.
    const QString target = link.section('|', -1), termName = target.section('#', 0, 0),
                  colorName = target.section('#', 1);
    const QString defaultText = termName.isEmpty() ? colorName : termName;
    QString html = (link.contains('|') ? link.section('|', 0, 0) : defaultText).toHtmlEscaped();
    if (target.contains('#'))
        html =
            makeColoredHtml(makeLegibleColor(findNamedColor(colorName), m_typography.textColor), "<b>" + html + "</b>");
    if (target.startsWith('#'))
        return html;
    const Term& term = findTerm(termName);
    m_terms.insert(&term);
    return m_typography.linksTerms ? "<a href=\"#" + term.anchor() + "\">" + html + "</a>" : html;
}

QString MarkdownRenderer::renderEvent(const MarkdownEvent& event)
{
    using enum MarkdownEvent::Kind;
    switch (event.kind) {
    case Text:
        return event.span.text.toHtmlEscaped();
    case Formula:
    case DisplayFormula:
        return renderFormula(event.span);
    case Quantity:
        return renderQuantity(event.span, false);
    case Term:
        return event.span.locateErrors([&] { return renderTerm(event.span.text); });
    default:
        const QString element = getHtmlElement(event);
        const bool isStart = event.kind == EnterBlock || event.kind == EnterSpan;
        return element.isEmpty() ? QString() : (isStart ? '<' + element : "</" + element.section(' ', 0, 0)) + '>';
    }
}

QString MarkdownRenderer::renderInline(const SourceSpan& source)
{
    QString html;
    for (const MarkdownEvent& event : parseMarkdown(source, MarkdownScope::Inline))
        if (event.kind != MarkdownEvent::Kind::EnterBlock && event.kind != MarkdownEvent::Kind::LeaveBlock)
            html += renderEvent(event);
    return html;
}

QString MarkdownRenderer::renderBlocks(const SourceSpan& source, const QString& prefix)
{
    if (source.text.size() > maxTextLength)
        throw source.error(QString("This text is longer than the limit of %1 characters.").arg(maxTextLength));
    const std::vector<MarkdownEvent> events = parseMarkdown(source, MarkdownScope::Blocks);
    QString html;
    for (std::size_t i = 1; i < events.size(); ++i) {
        const bool isParagraph = events[i].enters(MD_BLOCK_P);
        const bool isCentred = isParagraph && events[i + 1].kind == MarkdownEvent::Kind::DisplayFormula &&
                               events[i + 2].leaves(MD_BLOCK_P);
        if (events[i].leaves(MD_BLOCK_CODE) && html.endsWith('\n'))
            html.chop(1);
        html += isCentred ? R"(<p align="center" style="margin:0 0 4px 0">)" : renderEvent(events[i]);
        if (i == 1 && !prefix.isEmpty())
            html = isParagraph && !isCentred ? html + prefix : makeParagraphHtml(prefix) + html;
    }
    return html;
}

} // namespace shadowlab
