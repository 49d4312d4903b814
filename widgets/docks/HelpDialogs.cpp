#include "widgets/docks/HelpDialogs.h"

#include "widgets/panels/RichTextView.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QPushButton>
#include <QSysInfo>
#include <QVBoxLayout>

namespace shadowlab {
namespace {

/// The bindings that have no menu item.
const std::vector<Readout> extraSections{
    {"Mouse and trackpad",
     {},
     {{"Orbit", "Drag"},
      {"Pan", "Drag with Shift or the right button, or scroll with Shift"},
      {"Zoom, or magnify a buffer", "Scroll or pinch; a double click shows the whole buffer"},
      {"Move the light", "Drag it, or drag in the light's-eye view"},
      {"Read a value", "Point at it"},
      {"Ask why a point is lit or dark", "Click it"}}},
    {"Keyboard",
     {},
     {{"Go to the next control, or the one before", "Tab, Shift+Tab"},
      {"Press the control that Tab reached", "Space"},
      {"Move a histogram's low end, or its high end", "Left, Right; Down, Up. Home restores both"},
      {"See the ray-traced image", "Hold H"}}},
    {"While presenting",
     {},
     {{"Next, and previous", "PgDown, Right, Down; PgUp, Left, Up"},
      {"Mark the class's answer", "B"},
      {"End the lecture", "Esc"}}}};

std::vector<QStringList> listShortcuts(const QMenu& menu)
{
    std::vector<QStringList> rows;
    for (const QAction* item : menu.actions()) {
        if (item->menu())
            rows += listShortcuts(*item->menu());
        else if (!item->shortcut().isEmpty())
            rows.push_back({item->iconText(), item->shortcut().toString(QKeySequence::NativeText)});
    }
    return rows;
}

/// A single table, so that the columns align. It has only the rows that contain `query`.
QString formatShortcutTable(const std::vector<Readout>& sections, const QString& query)
{
    QString html;
    for (const Readout& section : sections) {
        QString rows;
        for (const QStringList& row : section.table)
            if ((section.title + ' ' + row.join(' ')).contains(query, Qt::CaseInsensitive))
                rows += QString("<tr><td width='55%'>%1</td><td>%2</td></tr>")
                            .arg(row[0].toHtmlEscaped(), row[1].toHtmlEscaped());
        if (!rows.isEmpty())
            html += "<tr><td colspan=2 style='padding-top:8px'><b>" + section.title + "</b></td></tr>" + rows;
    }
    return "<table width='100%' cellspacing=0 cellpadding=1>" + html + "</table>";
}

QDialog* makeHelpDialog(QWidget& window, const QString& title, const QWidgetList& parts)
{
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* column = new QVBoxLayout(dialog);
    for (QWidget* part : parts)
        column->addWidget(part);
    return dialog;
}

} // namespace

void showShortcuts(QMainWindow& window)
{
    std::vector<Readout> sections = extraSections;
    for (const QAction* heading : window.menuBar()->actions())
        sections.push_back({heading->iconText(), {}, listShortcuts(*heading->menu())});

    auto* search = new QLineEdit;
    search->setPlaceholderText("Search");
    search->setAccessibleName("Search");
    auto* page = new RichTextView("Keys and mouse");
    page->setPage(formatShortcutTable(sections, {}));
    QObject::connect(search, &QLineEdit::textChanged, page,
                     [=](const QString& query) { page->setPage(formatShortcutTable(sections, query)); });
    QDialog* dialog = makeHelpDialog(window, "Keys and mouse", {search, page});
    dialog->resize(46 * window.fontMetrics().height(), window.height() * 5 / 6);
    dialog->show();
}

void showAbout(QMainWindow& window, const DeviceInfo& driver)
{
    const QString info =
        QStringList{"ShadowLab " + QApplication::applicationVersion(),
                    "System: " + QSysInfo::prettyProductName() + ", " + QSysInfo::currentCpuArchitecture(),
                    QString("Qt: %1 on %2, at %3 % scaling")
                        .arg(qVersion(), QApplication::platformName())
                        .arg(qRound(100 * window.devicePixelRatio())),
                    "OpenGL: " + driver.version,
                    "Renderer: " + driver.renderer,
                    QString("Largest texture: %1").arg(driver.maxTextureSize)}
            .join('\n');
    auto* label = new QLabel(info);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* copy = buttons->addButton("&Copy for a bug report", QDialogButtonBox::ActionRole);
    auto* tagline = new QLabel("<b>Real-time shadow algorithms, one pass at a time.</b><br>"
                               "By the ShadowLab authors, under the MIT licence.");
    QDialog* dialog = makeHelpDialog(window, "About ShadowLab", {tagline, label, buttons});
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(copy, &QPushButton::clicked, copy, [=] {
        QApplication::clipboard()->setText(info);
        copy->setText("Copied");
    });
    dialog->show();
}

} // namespace shadowlab
