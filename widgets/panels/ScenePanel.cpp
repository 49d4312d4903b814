#include "widgets/panels/ScenePanel.h"

#include "widgets/core/Actions.h"
#include "widgets/panels/Properties.h"

#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

namespace shadowlab {
namespace {

/// The lights, then the objects.
QStringList listEntries(const Scene& scene)
{
    QStringList entries;
    for (const Light& light : scene.lights)
        entries << QString("☀ light %1: %2")
                       .arg(entries.size() + 1)
                       .arg(std::array{"point", "directional", "spot"}[int(light.type)]);
    for (const Object& object : scene.objects)
        entries << object.displayName() + (object.source.missing ? " (missing)" : object.visible ? "" : " (invisible)");
    return entries;
}

} // namespace

ScenePanel::ScenePanel(Session& session, FileController& files, QMenu* addMenu)
    : Panel(23), m_session(session), m_files(files), m_tools(new Form(session.document)), m_list(new QListWidget),
      m_scrollArea(new QScrollArea)
{
    m_list->setAccessibleName("Objects and lights");
    m_list->setUniformItemSizes(true);
    m_scrollArea->setWidgetResizable(true);
    m_scrollArea->setFrameShape(QFrame::NoFrame);
    m_scrollArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tools
        ->addButtons({{"Add", [] {}},
                      {"Duplicate", [this] { duplicateSelected(m_session); }},
                      {"Delete", [this] { deleteSelected(m_session); }}})
        ->findChild<QPushButton*>()
        ->setMenu(addMenu);
    m_tools
        ->addChoice(
            "Dragging", {"moves (Shift: lifts)", "rotates (Shift: about X)", "scales"},
            {[this] { return int(m_tool) - 1; }, [this](int index) { m_session.selection.setTool(Tool(index + 1)); }})
        ->setToolTip("What a drag on the selected object does. M, T and Y choose too.");

    layOutColumn(this, panelMargins, {m_tools, m_list}, m_list)->addWidget(m_scrollArea, 4);

    connect(&session.document, &Document::stateChanged, this, &ScenePanel::refresh);
    connect(&session.selection, &SelectionModel::changed, this, &ScenePanel::refresh);
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        const std::size_t lights = m_session.state().scene.lights.size();
        if (row >= 0)
            m_session.selection.select(std::size_t(row) < lights ? Selection{Selection::Kind::Light, std::size_t(row)}
                                                                 : Selection{Selection::Kind::Object, row - lights});
    });
}

void ScenePanel::setOnScreen(bool onScreen)
{
    m_session.selection.setTool(onScreen ? m_tool : Tool::Off);
}

void ScenePanel::refresh()
{
    const bool onScreen = m_session.selection.tool() != Tool::Off;
    const Scene& scene = m_session.state().scene;
    const auto [kind, index] = onScreen ? m_session.selection.current() : Selection();

    // Rebuild the form when the selection changes, so that it never reads a deleted item.
    QString subject = QString("%1 %2 ").arg(int(kind)).arg(index);
    if (kind == Selection::Kind::Light)
        subject += QString::number(int(scene.lights[index].type));
    if (kind == Selection::Kind::Object)
        subject += QString("%1 %2")
                       .arg(quintptr(scene.objects[index].source.mesh.get()))
                       .arg(quintptr(scene.objects[index].shadowModel.mesh ? 1 : 0));
    if (std::exchange(m_formKey, subject) != subject) {
        if (QWidget* old = m_scrollArea->takeWidget())
            old->deleteLater();
        m_properties = kind == Selection::Kind::Object  ? makeObjectForm(m_session, m_files, index)
                       : kind == Selection::Kind::Light ? makeLightForm(m_session, index)
                                                        : makeSceneForm(m_session);
        m_scrollArea->setWidget(m_properties);
    }
    if (!onScreen)
        return;

    m_tool = m_session.selection.tool();
    m_tools->refresh();
    m_properties->refresh();
    const QSignalBlocker blocker(m_list);
    if (const QStringList entries = listEntries(scene); std::exchange(m_listedTitles, entries) != entries) {
        m_list->clear();
        m_list->addItems(entries);
    }
    m_list->setCurrentRow(kind == Selection::Kind::Nothing
                              ? -1
                              : int(index + (kind == Selection::Kind::Object ? scene.lights.size() : 0)));
}

} // namespace shadowlab
