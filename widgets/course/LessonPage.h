#pragma once

#include "lessons/MarkdownRenderer.h"
#include "widgets/panels/RichTextView.h"

namespace shadowlab {

/// Shows a Typesetter's HTML. Hovering over or clicking a glossary term shows its definition.
class LessonPage : public RichTextView {
public:
    explicit LessonPage(const QString& name = {});

    /// For this page's font, colours, width and screen.
    Typography typography() const;
    /// Added space, in ems.
    struct Spacing {
        double line, paragraph;
    };
    void showPage(const QString& html, Spacing spacing = {.line = 0.25, .paragraph = 0.6});
    /// Scrolls down by most of a page. Returns false if the end is already visible.
    bool scrollPageDown();
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void explain(const QUrl& link);
};

/// Opens the glossary in a dialog.
void showGlossary(QWidget& parent);

} // namespace shadowlab
