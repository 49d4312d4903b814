#include "widgets/panels/RichTextView.h"

#include "widgets/core/Theme.h"

#include <QEvent>
#include <QScrollBar>

namespace shadowlab {

RichTextView::RichTextView(const QString& name)
{
    setAccessibleName(name);
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(spacing::medium);
    setMinimumSize(60, 30);
}

void RichTextView::setPage(const QString& html)
{
    if (std::exchange(m_html, html) == html)
        return;
    const int scrollPosition = verticalScrollBar()->value();
    setHtml(html);
    verticalScrollBar()->setValue(scrollPosition);
}

QVariant RichTextView::loadResource(int, const QUrl&)
{
    // With a null result, Qt would load the path itself.
    QImage blank(1, 1, QImage::Format_ARGB32);
    blank.fill(Qt::transparent);
    return blank;
}

bool RichTextView::event(QEvent* event)
{
    // Link colours are resolved when the HTML is parsed.
    if (event->type() == QEvent::PaletteChange)
        setPage(std::exchange(m_html, {}));
    // Do not override the window's shortcuts.
    return event->type() != QEvent::ShortcutOverride && QTextBrowser::event(event);
}

QString RichTextView::paragraph(const QString& text)
{
    return text.isEmpty() ? QString() : "<p style='margin:0 0 4px 0'>" + text.toHtmlEscaped() + "</p>";
}

QString RichTextView::formatHtml(const std::vector<Readout>& readouts) const
{
    QString html;
    for (const Readout& readout : readouts) {
        html +=
            "<p style='margin:4px 0 1px 0'><b>" + readout.title.toHtmlEscaped() + "</b></p>" + paragraph(readout.text);
        if (readout.table.empty())
            continue;
        html += QString("<table cellspacing=1 cellpadding=2 width='100%'>");
        for (const QStringList& row : readout.table) {
            html += "<tr>";
            for (const QString& cell : row) {
                const bool isNumber = !cell.isEmpty() && cell.size() < 14 &&
                                      (cell.back().isDigit() || cell.back() == ']' || cell.size() == 1);
                html += QString("<td bgcolor='%1' align=%2>%3</td>")
                            .arg(palette().color(QPalette::Window).name(), isNumber ? "right" : "left",
                                 cell.toHtmlEscaped().replace('\n', "<br>"));
            }
            html += "</tr>";
        }
        html += "</table>";
    }
    return html;
}

} // namespace shadowlab
