#pragma once

#include "renderer/frame/FramePlan.h"

#include <QTextBrowser>

namespace shadowlab {

/// Read-only rich text that loads no resources, follows no links, and preserves its scroll position.
class RichTextView : public QTextBrowser {
public:
    /// `name` is the accessible name.
    explicit RichTextView(const QString& name = {});

    /// User-supplied text in `html` must be escaped.
    void setPage(const QString& html);
    QVariant loadResource(int type, const QUrl& name) override;

    QString formatHtml(const std::vector<Readout>& readouts) const;
    static QString paragraph(const QString& text);

protected:
    bool event(QEvent* event) override;

private:
    QString m_html;
};

} // namespace shadowlab
