#pragma once

#include "widgets/analysis/CodeView.h"

namespace shadowlab {

/// A code editor with line numbers. It overrides the window's shortcuts for keys without Ctrl or Alt.
class CodeEditor : public CodeView {
public:
    CodeEditor();

    /// As one undo step.
    void replaceAll(const QString& code);
    /// `lines` are 1-based.
    void markErrorLines(const std::vector<int>& lines);
    void goToLine(int line);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOutLineNumbers();
    void paintLineNumbers();

    QWidget* m_lineNumberArea;
};

} // namespace shadowlab
