#include "widgets/panels/ReportPanel.h"

#include "renderer/import/ModelReport.h"
#include "renderer/io/OpenFile.h"
#include "widgets/core/Actions.h"
#include "widgets/panels/RichTextView.h"

namespace shadowlab {

ReportPanel::ReportPanel(Session& session, FileController& files)
    : Panel(23), m_session(session), m_page(new RichTextView("Model report")), m_fixForm(new Form(session.document))
{
    m_fixForm->addSetting(setting::openEdges);
    m_fixForm->addButtons({{"Turn upright", [this] { turnModelUpright(m_session); }},
                           {"Flip faces", [this, &files] {
                                if (const auto index = findTargetModel(m_session))
                                    files.flipFaces(*index);
                            }}});
    layOutColumn(this, {4, 0, 4, 4}, {m_page, m_fixForm}, m_page);
    connect(&session.document, &Document::stateChanged, this, &ReportPanel::refresh);
    connect(&session.selection, &SelectionModel::changed, this, &ReportPanel::refresh);
    connect(&m_job, &Job::failed, this,
            [this](const QString& message) { m_page->setPage(RichTextView::paragraph(message)); });
}

void ReportPanel::refresh()
{
    if (!isVisible())
        return;
    m_fixForm->refresh();
    const Scene& scene = m_session.state().scene;
    const DocumentSource& source = m_session.document.source();
    const bool selected = m_session.selection.current().kind == Selection::Kind::Object;
    const bool track =
        !selected && source.kind == DocumentSource::Kind::Imported && detectFileKind(source.name) == FileKind::Track;
    const auto isModel = [](const Object& object) { return !object.isPlane(); };

    Scene subject{.objects = scene.objects};
    if (const auto modelIndex = findTargetModel(m_session);
        modelIndex && (selected || std::ranges::count_if(scene.objects, isModel) == 1))
        subject.objects = {
            {.name = scene.objects[*modelIndex].displayName(), .source = scene.objects[*modelIndex].source}};
    if (m_reportedScene && m_reportedScene->objects == subject.objects)
        return;
    m_reportedScene = subject;
    subject.lights = scene.lights;
    m_job.start({}, [=, this, path = source.name](const Progress& progress) -> Job::Finish {
        const bool single = subject.objects.size() == 1;
        const ModelReport report = track    ? inspectFile(path, progress)
                                   : single ? buildModelReport(subject.objects[0].mesh())
                                            : buildModelReport(subject);
        QString html =
            "<h3>" + (single && !track ? subject.objects[0].name : "The whole scene").toHtmlEscaped() + "</h3>";
        for (const ReportSection& section : report.sections) {
            html += "<p style='margin:8px 0 2px 0'><b>" + section.title.toHtmlEscaped() + "</b></p>";
            for (const QString& line : section.lines)
                html += RichTextView::paragraph(line);
        }
        return [this, html] { m_page->setPage(html); };
    });
}

} // namespace shadowlab
