#pragma once

#include <QToolBar>

namespace shadowlab {

/// Buttons that mirror menu items. When the labels do not all fit, the last buttons show only their icons.
class ToolBar : public QToolBar {
public:
    explicit ToolBar(QWidget* parent);

    /// The button triggers `item`, follows its checked state, and names its shortcut in the tooltip.
    QAction* addButton(const QString& iconName, const QString& label, QAction* item);

protected:
    bool event(QEvent* event) override;

private:
    void fitLabels();
};

} // namespace shadowlab
