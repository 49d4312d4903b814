#include "widgets/course/LessonPage.h"

#include "lessons/StepPage.h"

#include <QDialog>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>
#include <QVBoxLayout>

#include <algorithm>

namespace shadowlab {

LessonPage::LessonPage(const QString& name) : RichTextView(name)
{
    connect(this, &QTextBrowser::highlighted, this, &LessonPage::explain);
    connect(this, &QTextBrowser::anchorClicked, this, &LessonPage::explain);
}

Typography LessonPage::typography() const
{
    const double margins = verticalScrollBar()->sizeHint().width() + 2 * document()->documentMargin() + 2;
    return {.pixelSize = QFontInfo(font()).pixelSize(),
            .pixelRatio = devicePixelRatio(),
            .maxWidth = std::max(width() - margins, 100.0),
            .textColor = palette().color(QPalette::Text),
            .mutedColor = palette().color(QPalette::PlaceholderText),
            .accentColor = palette().color(QPalette::LinkVisited)};
}

void LessonPage::showPage(const QString& html, Spacing spacing)
{
    const int scrollPosition = verticalScrollBar()->value();
    setPage(html);
    const double em = QFontInfo(font()).pixelSize();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        // The empty blocks are those that Qt puts round a table, and a code block has one block for each line.
        const bool isParagraph =
            block.length() > 1 && !cursor.currentTable() && !format.nonBreakableLines() && block.next().isValid();
        format.setLineHeight(spacing.line * em, QTextBlockFormat::LineDistanceHeight);
        format.setBottomMargin(isParagraph ? spacing.paragraph * em : 0);
        if (format != block.blockFormat())
            cursor.setBlockFormat(format);
    }
    verticalScrollBar()->setValue(scrollPosition);
}

bool LessonPage::scrollPageDown()
{
    QScrollBar* bar = verticalScrollBar();
    if (bar->maximum() - bar->value() <= document()->documentMargin() + 4)
        return false;
    bar->setValue(bar->value() + bar->pageStep() * 3 / 4);
    return true;
}

QVariant LessonPage::loadResource(int type, const QUrl& name)
{
    // With a null result, QTextDocument decodes a formula's data URL itself.
    return name.scheme() == "data" ? QVariant() : RichTextView::loadResource(type, name);
}

void LessonPage::explain(const QUrl& link)
{
    const auto term = std::ranges::find(glossary(), link.fragment(), &Term::anchor);
    if (term == glossary().end())
        return QToolTip::hideText();
    MarkdownRenderer typesetter({.pixelSize = QFontInfo(QToolTip::font()).pixelSize(),
                                 .pixelRatio = devicePixelRatio(),
                                 .textColor = QToolTip::palette().color(QPalette::ToolTipText)});
    QToolTip::showText(QCursor::pos(), renderTerms(typesetter, {&*term}), this);
}

void showGlossary(QWidget& parent)
{
    auto* dialog = new QDialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Glossary");
    dialog->resize(560, 600);
    auto* page = new LessonPage("Glossary");
    (new QVBoxLayout(dialog))->addWidget(page);
    dialog->show();

    std::vector<const Term*> terms;
    for (const Term& term : glossary())
        terms.push_back(&term);
    MarkdownRenderer typesetter(page->typography());
    page->setPage(renderTerms(typesetter, terms));
}

} // namespace shadowlab
