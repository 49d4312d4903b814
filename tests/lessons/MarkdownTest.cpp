#include "lessons/Formula.h"
#include "lessons/LessonLoader.h"
#include "lessons/MarkdownRenderer.h"
#include "lessons/TextColor.h"
#include "renderer/io/Files.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "renderer/views/Palette.h"
#include "tests/lessons/TemporaryLessonDirectory.h"

#include <QTextDocumentFragment>

using namespace shadowlab;
using namespace shadowlab::test;

class MarkdownTest : public QObject {
    Q_OBJECT

private slots:
    void coloursWordsLegiblyInBothThemes()
    {
        QCOMPARE(qRound(computeContrastRatio(Qt::black, Qt::white)), 21);
        for (const auto& [text, page] :
             {std::pair(QColor(Qt::black), QColor(Qt::white)), {Qt::white, QColor(0x2a2c33)}}) {
            for (const auto& [name, rgb] : getPalette()) {
                const QString html = MarkdownRenderer({.textColor = text}).renderInline({"[[a<b|#" + name + "]]"});
                VERIFY_CONTAINS(html, "<b>a&lt;b</b>");
                const QColor color(html.mid(html.indexOf('#'), 7));
                QVERIFY2(computeContrastRatio(color, page) >= 4.5, qPrintable(html));
                QVERIFY(std::abs(color.hslHue() - QColor::fromRgbF(rgb.r, rgb.g, rgb.b).hslHue()) <= 2);
            }
        }
        const QString term = MarkdownRenderer().renderInline({"[[casters#occluder]]"});
        QVERIFY2(term.startsWith("<a href") && term.contains("<b>casters</b>"), qPrintable(term));
        VERIFY_CONTAINS(captureError([] { MarkdownRenderer().renderInline({"[[#ligth]]", 7}); }),
                        R"(line 7: There is no colour named "ligth")");
    }

    void rendersMarkupAsHtml()
    {
        QCOMPARE(MarkdownRenderer().renderInline({"**a *b* c** _d_ `<e>` map_size_x 2 * 3 * 4 \\*f\\*"}),
                 "<b>a <i>b</i> c</b> <i>d</i> <code>&lt;e&gt;</code> map_size_x 2 * 3 * 4 *f*");
        QCOMPARE(MarkdownRenderer().renderInline({"[[Texels]], [[it|depth map]]"}),
                 "<a href=\"#term-texel\">Texels</a>, <a href=\"#term-depth-map\">it</a>");
        const QString html =
            MarkdownRenderer().renderBlocks({"a\n- b\n- c\n\n|d|e|\n|-|-|\n|f|g|\n\n```glsl\nh\n\n*i*\n```"});
        for (const char* part : {">a</p>", "<li>b</li><li>c</li>", ">e</th>", ">g</td>", ">h\n\n*i*</pre>"})
            VERIFY_CONTAINS(html, part);
    }

    void rendersUnsupportedMarkupAsText()
    {
        for (const char* text :
             {"d <z and e> f", "<script>alert(1)</script>", "<img src='a.png'>", "![a](a.png) [b](c.html)",
              "&amp; %1 %2", "It costs $5 or $6.", "<https://a.b>", "[a]: b", "> a", "#### a", "---", "é → ✓ 😀"})
            QCOMPARE(QTextDocumentFragment::fromHtml(MarkdownRenderer().renderBlocks({text})).toPlainText(), text);
        VERIFY_CONTAINS(MarkdownRenderer().renderInline({"$\\text{\"><b>}$"}), "alt=\"\\text{&quot;&gt;&lt;b&gt;}\"");
    }

    void keepsFormulasAndTermsApartFromMarkup()
    {
        const QString html = MarkdownRenderer().renderBlocks(
            {"a\n|b|c|\n|-|-|\n|$|x_i|*y_j*z$|[[it|texel]]|\n\n`$d$` \\$e$\n\n$$\nx\n$$"}, "Prefix ");
        for (const char* part : {">Prefix a</p><table", "alt=\"|x_i|*y_j*z\"", ">it</a></td>", "<code>$d$</code> $e$",
                                 "<p align=\"center\""})
            VERIFY_CONTAINS(html, part);
        const QString tables = MarkdownRenderer().renderBlocks({"|a|b|\n|c|d|\n```\n|e|\n|-|\n```"});
        for (const char* part : {">b</th>", ">d</td>", ">|e|\n|-|</pre>"})
            VERIFY_CONTAINS(tables, part);
        QCOMPARE(MarkdownRenderer().renderInline({"- 1\n2. *a*"}), "- 1\n2. <i>a</i>");
    }

    void substitutesQuantities()
    {
        Frame frame;
        frame.state.settings.set(setting::mapSize, 77);
        MarkdownRenderer markdown({}, {{{}, {std::make_shared<const Frame>(frame)}}});
        const QString html = markdown.renderInline({"{{map.size}}\n$n = {{map.size}}$ {{volume:wrong}}", 10});
        VERIFY_CONTAINS(html, ">77<");
        VERIFY_CONTAINS(html, "n = \\text{77}");
        QVERIFY(markdown.measurementLevels() ==
                (MeasurementLevels{{{}, MeasurementLevel::Frame}, {"volume", MeasurementLevel::Image}}));
        QCOMPARE(markdown.unresolvedQuantities().size(), 1U);
        QCOMPARE(markdown.unresolvedQuantities()[0].line, 11);
    }

    void laysOutFormulas()
    {
        const MathBox x = layOutFormula("x"), fraction = layOutFormula("\\frac{x}{x}");
        QVERIFY(layOutFormula("x^2").ascent > x.ascent + 0.2 && layOutFormula("x_i").descent > x.descent + 0.1);
        QVERIFY(fraction.ascent > x.ascent + 0.3 && fraction.descent > 0.4 && fraction.width < 2 * x.width);
        QVERIFY(layOutFormula("x-x").width > layOutFormula("-xx").width);
        const MathBox row = layOutFormula("\\begin{bmatrix} 1 & 2 & 3 \\end{bmatrix}");
        const MathBox column = layOutFormula("\\begin{bmatrix} 1 \\\\ 2 \\\\ 3 \\end{bmatrix}");
        QVERIFY(row.width > 2 * column.width &&
                column.outline.boundingRect().height() > 2.5 * row.outline.boundingRect().height());
    }

    void reportsFormulaErrors()
    {
        for (const auto& [tex, cause] : {std::pair<QString, QString>("{x", "lacks a \"}\""),
                                         {"x}", "stray"},
                                         {"x^", "missing"},
                                         {"\\left( x", "lacks a \"\\right\""},
                                         {"\\begin{matrix} x \\end{cases}", "another name"},
                                         {QString(500, '{'), "nested deeper"},
                                         {QString(500, 'x'), "too large"},
                                         {QString(5000, 'x'), "longer than"}}) {
            const QString& formula = tex;
            VERIFY_CONTAINS(captureError([&] { layOutFormula(formula); }), cause);
        }
    }

    void everyTermIsDefinedAndUsed()
    {
        MarkdownRenderer markdown;
        for (const Lesson& lesson : builtInLessons())
            for (const Step& step : lesson.steps)
                for (const SourceSpan& source : step.listTexts())
                    markdown.renderBlocks(source);
        for (const Term& term : glossary()) {
            QVERIFY2(markdown.terms().contains(&term), qPrintable(term.name));
            VERIFY_CONTAINS(MarkdownRenderer().renderBlocks(term.definition), ".</p>");
        }
    }

    void manualListsEveryQuantity()
    {
        const QString manual = readText(DOCS "/lesson-format.md");
        const std::vector<Quantity>& all = allQuantities();
        for (const Quantity& quantity : std::span(all.begin(), std::ranges::find(all, "shadows", &Quantity::name)))
            QVERIFY2(manual.contains('`' + quantity.name + '`'), qPrintable(quantity.name));
    }
};

int main(int argc, char** argv)
{
    return runLessonTest(argc, argv, [] { return new MarkdownTest; });
}

#include "MarkdownTest.moc"
