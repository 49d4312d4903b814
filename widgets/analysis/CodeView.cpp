#include "widgets/analysis/CodeView.h"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>

namespace shadowlab {
namespace {

class CodeHighlighter : public QSyntaxHighlighter {
public:
    explicit CodeHighlighter(QPlainTextEdit& editor) : QSyntaxHighlighter(editor.document()), m_editor(editor) {}

protected:
    void highlightBlock(const QString& line) override
    {
        struct Rule {
            QRegularExpression pattern;
            QColor onDark, onLight;
        };
        // Later rules override earlier ones.
        static const std::array<Rule, 5> rules{
            {{QRegularExpression(R"(\b\d+\.?\d*(e-?\d+)?[uf]?\b)"), 0xf0b070, 0x984800},
             {QRegularExpression(
                  R"(\b(void|bool|u?int|float|[biu]?vec[234]|mat[234]|sampler\w+|struct|const|GL[a-z]+)\b)"),
              0x7fd8c0, 0x00685a},
             {QRegularExpression(
                  R"(\b(if|else|for|while|return|discard|in|out|flat|uniform|layout|invariant|gl_?[A-Z]\w+)\b)"),
              0x85bbff, 0x0b3fb0},
             {QRegularExpression(R"(^\s*#.*|\bGL_\w+)"), 0xd9a0f0, 0x7a1fa0},
             {QRegularExpression("/{2}.*"), 0x98a890, 0x4a6040}}};
        const bool dark = m_editor.palette().color(QPalette::Base).lightness() < 128;
        for (const Rule& rule : rules)
            for (const QRegularExpressionMatch& match : rule.pattern.globalMatch(line))
                setFormat(int(match.capturedStart()), int(match.capturedLength()), dark ? rule.onDark : rule.onLight);
    }

private:
    QPlainTextEdit& m_editor;
};

} // namespace

CodeView::CodeView()
{
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(NoWrap);
    QFont fixed;
    fixed.setFamilies(QFontDatabase::systemFont(QFontDatabase::FixedFont).families());
    setFont(fixed);
    new CodeHighlighter(*this);
}

void CodeView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (auto* highlighter = document()->findChild<QSyntaxHighlighter*>();
        highlighter && event->type() == QEvent::PaletteChange)
        highlighter->rehighlight();
}

QTextEdit::ExtraSelection CodeView::makeLineHighlight(int line, QColor color) const
{
    QTextEdit::ExtraSelection tint{QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1))};
    color.setAlpha(70);
    tint.format.setBackground(color);
    tint.format.setProperty(QTextFormat::FullWidthSelection, true);
    return tint;
}

void CodeView::setCode(const QString& code)
{
    if (code == toPlainText())
        return;
    const int scrollY = verticalScrollBar()->value(), scrollX = horizontalScrollBar()->value();
    setPlainText(code);
    verticalScrollBar()->setValue(scrollY);
    horizontalScrollBar()->setValue(scrollX);
}

bool CodeView::event(QEvent* event)
{
    // A read-only editor must not override the window's shortcuts.
    return (event->type() != QEvent::ShortcutOverride || !isReadOnly()) && QPlainTextEdit::event(event);
}

} // namespace shadowlab
