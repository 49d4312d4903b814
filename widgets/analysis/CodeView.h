#pragma once

#include <QPlainTextEdit>

namespace shadowlab {

/// A read-only view of GLSL or C++ with syntax highlighting.
class CodeView : public QPlainTextEdit {
public:
    CodeView();

    /// Preserves the scroll position.
    void setCode(const QString& code);
    /// For setExtraSelections(). Lines count from 1.
    QTextEdit::ExtraSelection makeLineHighlight(int line, QColor color) const;

protected:
    void changeEvent(QEvent* event) override;
    bool event(QEvent* event) override;
};

} // namespace shadowlab
