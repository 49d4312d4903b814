#include "widgets/analysis/InspectorPanel.h"

#include "renderer/analysis/PassInfo.h"
#include "renderer/frame/GlCodeGenerator.h"
#include "widgets/analysis/CodeView.h"
#include "widgets/panels/RichTextView.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace shadowlab {
namespace {

QWidget* stackVertically(QWidget* upper, QWidget* lower)
{
    auto* holder = new QWidget;
    layOutColumn(holder, {0, 2, 0, 0}, {upper, lower})->setSpacing(2);
    return holder;
}

} // namespace

InspectorPanel::InspectorPanel(Session& session, PassPlayback& passPlayback)
    : Panel(29), m_session(session), m_heading(new QLabel), m_controls(new Form(session.document)),
      m_tabs(new QTabWidget), m_calls(new CodeView), m_files(new QComboBox), m_shader(new CodeView),
      m_data(new RichTextView("Buffers and uniforms"))
{
    m_heading->setTextFormat(Qt::PlainText);
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_controls
        ->addSlider("Drawn, %", {0, 100},
                    {[this] { return std::round(1000.0 * m_session.state().passFraction) / 10; },
                     [this, &passPlayback](double percent) {
                         passPlayback.setPlaying(false);
                         m_session.document.editWithoutUndo(
                             [&](SceneState& state) { state.passFraction = float(percent / 100); });
                     }})
        ->setToolTip("Stops the current pass after this fraction of its triangles.");
    auto* play = new QPushButton("Play the frame in slow motion");
    play->setCheckable(true);
    auto* copy = new QPushButton("Copy the calls");
    m_files->setAccessibleName("Shader file");
    m_files->setToolTip("The pass's shaders, and the files that they include.");
    m_calls->setAccessibleName("OpenGL calls");
    m_shader->setAccessibleName("GLSL");
    m_tabs->tabBar()->setAccessibleName("Parts of the pass");
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(stackVertically(m_calls, copy), "OpenGL calls");
    m_tabs->addTab(stackVertically(m_files, m_shader), "GLSL");
    m_tabs->addTab(m_data, "Buffers and uniforms");

    layOutColumn(this, panelMargins, {play, m_heading, m_controls, m_tabs}, m_tabs);

    connect(play, &QPushButton::clicked, &passPlayback, &PassPlayback::setPlaying);
    connect(&passPlayback, &PassPlayback::playingChanged, play, &QPushButton::setChecked);
    connect(copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_calls->toPlainText()); });
    connect(m_tabs, &QTabWidget::currentChanged, this, &InspectorPanel::refresh);
    connect(m_files, &QComboBox::activated, this, &InspectorPanel::refresh);
    connect(&session.latestFrame, &LatestFrame::changed, this, &InspectorPanel::refresh);
}

void InspectorPanel::setOnScreen(bool onScreen)
{
    m_session.views.changeOptions([&](RenderOptions& options) { options.passReports = onScreen; });
}

void InspectorPanel::showShaders(const Pass& pass)
{
    PassInfo info = PassInfo::fromPass(pass);
    // Any built-in shader may contain the exercise's solution.
    if (m_session.document.hidesReference())
        for (ShaderFile& file : info.shaders)
            if (!pass.shaderOverrides.contains(file.name))
                file.text = "// Built-in code is hidden while an exercise is open.";
    QStringList names;
    for (const ShaderFile& file : info.shaders)
        names << file.name;
    if (m_files->property("names").toStringList() != names) {
        m_files->setProperty("names", names);
        m_files->clear();
        m_files->addItems(names);
        // Default to the fragment shader, which holds most of the algorithm.
        m_files->setCurrentIndex(std::max(0, m_files->findText(".frag", Qt::MatchEndsWith)));
    }
    const QString defines =
        info.defines.isEmpty() ? QString() : "// Defined for this pass: " + info.defines.join(", ") + "\n\n";
    m_shader->setCode(names.isEmpty() ? QString() : defines + info.shaders[m_files->currentIndex()].text);
}

void InspectorPanel::refresh()
{
    if (!isVisible() || !m_session.frame())
        return;
    const Frame& frame = *m_session.frame();
    // For a whole frame, show the last pass.
    const std::size_t number = std::max<std::size_t>(frame.steps.value_or(frame.plan.passes.size()), 1);
    const Pass& pass = frame.plan.passes[number - 1];
    m_heading->setText(QString("Pass %1: %2").arg(number).arg(pass.title));
    m_controls->setEnabled(frame.steps > 0U);
    m_controls->refresh();

    if (m_tabs->currentIndex() == 0) {
        m_calls->setCode(GlCode::fromPass(pass).text());
    } else if (m_tabs->currentIndex() == 1) {
        showShaders(pass);
    } else {
        const PassInfo info = PassInfo::fromPass(pass);
        const auto listed = [](const QString& title, const QStringList& lines) {
            Readout readout{title, lines.isEmpty() ? "Nothing." : ""};
            for (const QString& line : lines)
                readout.table.push_back({line});
            return readout;
        };
        m_data->setPage(m_data->formatHtml(std::vector{listed("Reads", info.reads), listed("Writes", info.writes)} +
                                           info.uniforms));
    }
}

} // namespace shadowlab
