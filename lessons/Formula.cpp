#include "lessons/Formula.h"

#include "renderer/core/InputError.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

#include <map>

namespace shadowlab {
namespace {

constexpr int maxFormulaLength = 2000, maxNestingDepth = 20, maxWidthInEms = 100, maxHeightInEms = 40;

const std::map<QString, QString>& texSymbols()
{
    static const std::map<QString, QString> all{
        {"-", "−"},        {"*", "∗"},        {"'", "′"},        {"\\cdot", "·"},      {"\\times", "×"},
        {"\\pm", "±"},     {"\\le", "≤"},     {"\\leq", "≤"},    {"\\ge", "≥"},        {"\\geq", "≥"},
        {"\\ne", "≠"},     {"\\neq", "≠"},    {"\\approx", "≈"}, {"\\to", "→"},        {"\\rightarrow", "→"},
        {"\\iff", "⇔"},    {"\\in", "∈"},     {"\\propto", "∝"}, {"\\infty", "∞"},     {"\\sum", "∑"},
        {"\\int", "∫"},    {"\\dots", "…"},   {"\\ldots", "…"},  {"\\top", "T"},       {"\\partial", "∂"},
        {"\\alpha", "α"},  {"\\beta", "β"},   {"\\gamma", "γ"},  {"\\delta", "δ"},     {"\\epsilon", "ε"},
        {"\\theta", "θ"},  {"\\lambda", "λ"}, {"\\mu", "μ"},     {"\\pi", "π"},        {"\\rho", "ρ"},
        {"\\sigma", "σ"},  {"\\phi", "φ"},    {"\\omega", "ω"},  {"\\Delta", "Δ"},     {"\\circ", "°"},
        {"\\sin", "sin "}, {"\\cos", "cos "}, {"\\tan", "tan "}, {"\\min", "min"},     {"\\max", "max"},
        {"\\log", "log "}, {"\\%", "%"},      {"\\{", "{"},      {"\\}", "}"},         {"\\,", "\u2009"},
        {"\\;", " "},      {"\\ ", " "},      {"\\quad", "   "}, {"\\qquad", "      "}};
    return all;
}

/// A recursive-descent parser that lays out each node as it is parsed.
class FormulaParser {
public:
    explicit FormulaParser(QString tex) : m_remaining(std::move(tex)) {}

    MathBox parseFormula()
    {
        MathBox box = parseRow();
        if (!peek().isEmpty())
            throw InputError{.cause = QString("The formula has a stray \"%1\".").arg(peek())};
        return box;
    }

private:
    /// A command or one character. Empty at the end.
    QString peek() const
    {
        static const QRegularExpression token(R"(\\[a-zA-Z]+|\\.|\S)");
        return token.match(m_remaining).captured();
    }

    QString take()
    {
        QString token = peek();
        m_remaining.remove(0, m_remaining.indexOf(token) + token.size());
        return token;
    }

    bool takeIf(const QString& token) { return peek() == token && !take().isEmpty(); }

    void expect(const QString& token)
    {
        if (!takeIf(token))
            throw InputError{.cause = QString("The formula lacks a \"%1\".").arg(token)};
    }

    QString parseBracedText()
    {
        expect("{");
        QString text = m_remaining.section('}', 0, 0);
        m_remaining.remove(0, text.size());
        expect("}");
        return text;
    }

    bool atEndOfRow() const { return QStringList{"", "}", "&", "\\\\", "\\end", "\\right"}.contains(peek()); }

    MathBox parseRow()
    {
        MathBox box;
        // A unary sign gets no space.
        for (bool afterOperand = false; !atEndOfRow();) {
            const auto known = texSymbols().find(peek());
            const QString symbol = known == texSymbols().end() ? peek() : known->second;
            const bool isRelation = QString("=<>≤≥≠≈→⇔∈∝").contains(symbol),
                       isOperator = QString("+−·×±∗").contains(symbol);
            const double gap = isRelation ? 0.25 : isOperator && afterOperand ? 0.18 : 0;
            box += MathBox::space(gap);
            box += parseScripts();
            box += MathBox::space(symbol == "," ? 0.2 : gap);
            afterOperand = !isRelation && !isOperator && !QString("([,").contains(symbol);
        }
        return box;
    }

    MathBox parseScripts()
    {
        const MathBox base = parseAtom();
        MathBox lower, upper;
        while (peek() == "_" || peek() == "^") {
            MathBox& script = take() == "_" ? lower : upper;
            script = parseAtom();
        }
        return base.withScripts(lower, upper);
    }

    MathBox parseEnvironment()
    {
        const std::map<QString, QString> delimiters{
            {"matrix", ".."}, {"pmatrix", "()"}, {"bmatrix", "[]"}, {"cases", "{."}};
        const QString name = parseBracedText();
        if (!delimiters.contains(name))
            throw InputError{.cause = QString("Formulas have no \"%1\".").arg(name),
                             .remedy = "Use matrix, pmatrix, bmatrix or cases."};
        std::vector<std::vector<MathBox>> rows;
        do {
            rows.push_back({parseRow()});
            while (takeIf("&"))
                rows.back().push_back(parseRow());
        } while (takeIf("\\\\") && peek() != "\\end");
        expect("\\end");
        if (parseBracedText() != name)
            throw InputError{.cause = QString("The formula's \"%1\" is ended under another name.").arg(name)};
        return MathBox::grid(rows).withDelimiters(delimiters.at(name)[0], delimiters.at(name)[1]);
    }

    MathBox parseDelimited()
    {
        const QString left = take().right(1).leftJustified(1);
        const MathBox inside = parseRow();
        expect("\\right");
        return inside.withDelimiters(left[0], take().right(1).leftJustified(1)[0]);
    }

    static MathBox makeSymbol(const QString& token)
    {
        if (const auto known = texSymbols().find(token); known != texSymbols().end())
            return MathBox::text(known->second);
        if (token.startsWith('\\'))
            throw InputError{.cause = QString("Formulas have no command \"%1\".").arg(token)};
        return MathBox::text(token, token[0].isLetter() ? MathBox::Face::Italic : MathBox::Face::Upright);
    }

    MathBox parseAtom()
    {
        const QScopedValueRollback nesting(m_depth, m_depth + 1);
        if (m_depth > maxNestingDepth)
            throw InputError{.cause =
                                 QString("The formula is nested deeper than the limit of %1.").arg(maxNestingDepth)};
        if (atEndOfRow())
            throw InputError{.cause = "A part of the formula is missing."};
        const QString token = take();
        if (token == "{") {
            MathBox group = parseRow();
            expect("}");
            return group;
        }
        if (token == "\\frac") {
            const MathBox upper = parseAtom();
            return MathBox::fraction(upper, parseAtom());
        }
        if (token == "\\text" || token == "\\mathrm" || token == "\\mathbf")
            return MathBox::text(parseBracedText(), token == "\\mathbf" ? MathBox::Face::Bold : MathBox::Face::Upright);
        if (token == "\\sqrt")
            return MathBox::root(parseAtom());
        if (token == "\\begin")
            return parseEnvironment();
        return token == "\\left" ? parseDelimited() : makeSymbol(token);
    }

    QString m_remaining;
    int m_depth = 0;
};

} // namespace

MathBox layOutFormula(const QString& tex)
{
    if (tex.size() > maxFormulaLength)
        throw InputError{.cause =
                             QString("The formula is longer than the limit of %1 characters.").arg(maxFormulaLength)};
    MathBox box = FormulaParser(tex).parseFormula();
    if (box.width > maxWidthInEms || box.ascent + box.descent > maxHeightInEms)
        throw InputError{.cause = "The formula is too large for a page.", .remedy = "Split it."};
    return box;
}

} // namespace shadowlab
