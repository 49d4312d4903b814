#include "widgets/shader_editor/CodeEditor.h"

#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>

namespace shadowlab {
namespace {

const QString oneIndent(4, ' ');

} // namespace

CodeEditor::CodeEditor() : m_lineNumberArea(new QWidget(this))
{
    setReadOnly(false);
    setAccessibleName("Code");
    m_lineNumberArea->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, m_lineNumberArea, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::layOutLineNumbers);
}

void CodeEditor::replaceAll(const QString& code)
{
    if (code == toPlainText())
        return;
    const int line = textCursor().blockNumber() + 1;
    QTextCursor all(document());
    all.select(QTextCursor::Document);
    all.insertText(code);
    goToLine(line);
}

void CodeEditor::markErrorLines(const std::vector<int>& lines)
{
    QList<QTextEdit::ExtraSelection> highlights;
    for (const int line : lines)
        highlights << makeLineHighlight(line, Qt::red);
    setExtraSelections(highlights);
}

void CodeEditor::goToLine(int line)
{
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
}

bool CodeEditor::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool isFunctionKey = key->key() >= Qt::Key_F1 && key->key() <= Qt::Key_F35;
        if (!isFunctionKey && !key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
            event->accept();
            return true;
        }
    }
    return CodeView::event(event);
}

void CodeEditor::keyPressEvent(QKeyEvent* event)
{
    QTextCursor cursor = textCursor();
    const QString before = cursor.block().text().left(cursor.positionInBlock());
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        static const QRegularExpression indent(R"(^\s*)");
        insertPlainText('\n' + indent.match(before).captured() + (before.trimmed().endsWith('{') ? oneIndent : ""));
        ensureCursorVisible();
    } else if (event->key() == Qt::Key_Tab && !cursor.hasSelection()) {
        insertPlainText(oneIndent);
    } else if (event->text() == "}" && before.endsWith(oneIndent) && before.trimmed().isEmpty() &&
               !cursor.hasSelection()) {
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, int(oneIndent.size()));
        cursor.insertText("}");
    } else if (event->key() == Qt::Key_Escape) {
        // Tab indents, so Esc moves the focus.
        setTabChangesFocus(true);
        focusNextChild();
        setTabChangesFocus(false);
    } else {
        CodeView::keyPressEvent(event);
    }
}

void CodeEditor::resizeEvent(QResizeEvent* event)
{
    CodeView::resizeEvent(event);
    layOutLineNumbers();
}

void CodeEditor::layOutLineNumbers()
{
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 8;
    // Setting the margins can resize a small editor, which calls this function again.
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_lineNumberArea->setGeometry(0, 0, width, viewport()->height());
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_lineNumberArea || event->type() != QEvent::Paint)
        return CodeView::eventFilter(watched, event);
    paintLineNumbers();
    return true;
}

void CodeEditor::paintLineNumbers()
{
    QPainter painter(m_lineNumberArea);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > height())
            break;
        painter.drawText(QRectF(0, top, m_lineNumberArea->width() - 4, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

} // namespace shadowlab
