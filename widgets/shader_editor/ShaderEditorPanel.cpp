#include "widgets/shader_editor/ShaderEditorPanel.h"

#include "lessons/exercises/ExerciseReader.h"
#include "renderer/io/Files.h"
#include "widgets/shader_editor/CodeEditor.h"
#include "widgets/shader_editor/ExercisePages.h"
#include "widgets/shader_editor/LineDiff.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSplitter>

namespace shadowlab {
namespace {

/// The fragment shader, unless the pass only writes the stencil.
QString findMainShader(const Pass& pass)
{
    return pass.program.fragment == "empty.frag" ? pass.program.vertex : pass.program.fragment;
}

QString describeEdits(const QStringList& edited, const ShaderOverrides& active)
{
    if (edited.isEmpty())
        return "Type, and the views follow. Step through the passes to reach their shaders.";
    QStringList used, waiting, sentences;
    for (const QString& file : edited)
        (active.contains(file) ? used : waiting) << file;
    if (!used.isEmpty())
        sentences << "<b>Your edits are active: " + used.join(", ") + ".</b>";
    if (!waiting.isEmpty())
        sentences << "Not used by these passes, so not validated yet: " + waiting.join(", ") + '.';
    return sentences.join(' ');
}

} // namespace

ShaderEditorPanel::ShaderEditorPanel(Session& session, ShaderEditSession& editSession)
    : Panel(34), m_session(session), m_editSession(editSession), m_modeBox(new QComboBox), m_fileBox(new QComboBox),
      m_pages(new ExercisePages(editSession)), m_editor(new CodeEditor), m_diffView(new CodeView), m_status(new QLabel)
{
    m_modeBox->setAccessibleName("What to work on");
    m_modeBox->setToolTip("The current pass's own shaders, or an exercise.");
    m_fileBox->setAccessibleName("Shader file");
    m_fileBox->setToolTip("The file to edit.");
    m_editor->setObjectName("editor");
    m_diffView->hide();
    m_status->setObjectName("status");
    m_status->setTextFormat(Qt::RichText);
    m_status->setWordWrap(true);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFocusProxy(m_editor);

    auto* choosers = new QHBoxLayout;
    for (QComboBox* box : {m_modeBox, m_fileBox}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMaxVisibleItems(24);
        choosers->addWidget(box);
    }
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    for (QWidget* part : QWidgetList{m_pages, m_editor, m_diffView})
        splitter->addWidget(part);
    splitter->setSizes({1000, 1000, 1000});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(5, 4, 4, 4);
    column->setSpacing(4);
    column->addLayout(choosers);
    column->addWidget(splitter, 1);
    column->addWidget(m_status);
    column->addLayout(makeButtons());

    connectEditor();
    connect(m_modeBox, &QComboBox::activated, this, &ShaderEditorPanel::selectMode);
    connect(m_fileBox, &QComboBox::textActivated, this, &ShaderEditorPanel::showFile);
    connect(&editSession, &ShaderEditSession::exerciseChanged, this, &ShaderEditorPanel::syncWithExercise);
    connect(&editSession, &ShaderEditSession::statusChanged, this, &ShaderEditorPanel::updateStatus);
    connect(&session.latestFrame, &LatestFrame::changed, this, &ShaderEditorPanel::refresh);
    syncWithExercise();
}

QLayout* ShaderEditorPanel::makeButtons()
{
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& title, const QString& help, const std::function<void()>& action) {
        auto* button = new QPushButton(title);
        button->setObjectName(title);
        button->setToolTip(help);
        button->setMinimumWidth(fontMetrics().horizontalAdvance(title) + 16);
        connect(button, &QPushButton::clicked, this, action);
        row->addWidget(button);
        return button;
    };
    m_check = add("Check", "Test your answer, and compare its images with the ground truth (Ctrl+Return)",
                  [this] { m_editSession.check(); });
    m_hint = add("Hint", "Show one more hint", [this] {
        m_pages->showHint();
        updateStatus();
    });
    add("Compare", "Show what differs from the original", [this] {
        m_diffView->setVisible(m_diffView->isHidden());
        updateDiff();
    })->setCheckable(true);
    m_revert = add("Revert", "Go back to the original. Your version is kept", [this] { m_editSession.revert(m_file); });
    add("Edit outside", "Open the file in your own editor. The views follow when you save",
        [this] { openExternalEditor(); });
    add("Save a copy…", "To hand in, or to keep", [this] { saveCopy(); });
    return row;
}

void ShaderEditorPanel::connectEditor()
{
    // Syntax highlighting also emits textChanged.
    connect(m_editor, &QPlainTextEdit::textChanged, this, [this] {
        if (!m_isSettingText && !m_file.isEmpty() && m_editor->toPlainText() != m_editSession.text(m_file))
            m_editSession.edit(m_file, m_editor->toPlainText());
        updateDiff();
    });
    connect(&m_editSession, &ShaderEditSession::textChanged, this, [this] {
        const QScopedValueRollback settingText(m_isSettingText, true);
        if (!m_file.isEmpty())
            m_editor->replaceAll(m_editSession.text(m_file));
    });
    connect(m_status, &QLabel::linkActivated, this, [this](const QString& link) {
        const CompileDiagnostic diagnostic = m_editSession.diagnostics().at(link.toUInt());
        showFile(diagnostic.file);
        m_editor->goToLine(diagnostic.line);
        m_editor->setFocus();
    });
}

void ShaderEditorPanel::selectMode(int index)
{
    const QString name = m_modeBox->itemData(index).toString();
    const bool isFileItem = index == m_modeBox->count() - 1;
    // Keep showing the current mode until the new one has opened.
    m_modeBox->setCurrentIndex(m_editSession.grader() ? m_modeBox->findData(m_editSession.grader()->exercise().id) : 0);
    if (index == 0)
        m_editSession.leaveExercise();
    else if (isFileItem)
        askForExercise();
    else
        m_editSession.startExercise(name);
}

void ShaderEditorPanel::askForExercise()
{
    const QString path = QFileDialog::getOpenFileName(this, "Open an exercise", {}, "Exercises (*.md)");
    if (!path.isEmpty())
        m_editSession.startExercise(path);
}

void ShaderEditorPanel::syncWithExercise()
{
    const Exercise* exercise = m_editSession.grader() ? &m_editSession.grader()->exercise() : nullptr;
    m_modeBox->clear();
    m_modeBox->addItem("The shaders of the current pass");
    for (const BuiltInExercise& name : builtInExercises())
        m_modeBox->addItem(QString("Exercise %1: ").arg(m_modeBox->count()) + name.title, name.id);
    if (exercise && m_modeBox->findData(exercise->id) < 0)
        m_modeBox->addItem(exercise->title, exercise->id);
    m_modeBox->addItem("An exercise from a file…");
    m_modeBox->setCurrentIndex(exercise ? m_modeBox->findData(exercise->id) : 0);

    for (QWidget* part : QWidgetList{m_pages, m_check, m_hint})
        part->setVisible(exercise);
    m_fileBox->setVisible(!exercise);
    m_fileBox->clear();
    m_passId.clear();
    m_file.clear();
    showFile(exercise ? exercise->answerFile() : "lit.frag");
    refresh();
}

void ShaderEditorPanel::refresh()
{
    if (!isVisible() || m_editSession.grader() || !m_session.frame() ||
        m_session.frame()->state.shaders != m_session.state().shaders)
        return;
    // For a whole frame, show the last pass.
    const Frame& frame = *m_session.frame();
    const Pass& pass = frame.plan.passes[std::max<std::size_t>(frame.steps.value_or(frame.plan.passes.size()), 1) - 1];
    const QString id = pass.id + ' ' + findMainShader(pass);
    const bool isNew = std::exchange(m_passId, id) != id && !pass.program.vertex.isEmpty();
    QStringList files = ShaderSource::concatenateFiles(pass.getShaderFiles(), pass.shaderOverrides).files +
                            m_editSession.editedShaders()
                        << (isNew ? findMainShader(pass) : m_file);
    files.removeIf([](const QString& file) { return !isBuiltInShader(file); });
    files.removeDuplicates();
    if (m_fileBox->property("files").toStringList() != files || m_fileBox->count() == 0) {
        m_fileBox->setProperty("files", files);
        m_fileBox->clear();
        m_fileBox->addItems(files);
    }
    showFile(isNew ? findMainShader(pass) : m_file);
}

void ShaderEditorPanel::showFile(const QString& file)
{
    m_fileBox->setCurrentText(file);
    if (std::exchange(m_file, file) == file)
        return;
    const QScopedValueRollback settingText(m_isSettingText, true);
    m_editor->setPlainText(m_editSession.text(file));
    updateStatus();
}

void ShaderEditorPanel::updateStatus()
{
    const CompileDiagnostics& diagnostics = m_editSession.diagnostics();
    std::vector<int> lines;
    QStringList rows;
    for (const CompileDiagnostic& diagnostic : diagnostics) {
        if (diagnostic.file == m_file)
            lines.push_back(diagnostic.line);
        // Later errors mostly follow from the first ones.
        if (rows.size() == 2)
            continue;
        const bool reachable =
            diagnostic.file == m_file || (!m_editSession.grader() && isBuiltInShader(diagnostic.file));
        const QString location = diagnostic.file == m_file ? QString("Line %1").arg(diagnostic.line)
                                                           : diagnostic.toString().section(':', 0, 0);
        rows << "✗ " + (reachable ? QString("<a href='%1'>").arg(rows.size()) + location +
                                        "</a>: " + diagnostic.message.left(200).toHtmlEscaped()
                                  : diagnostic.toString().left(200).toHtmlEscaped());
    }
    if (m_editSession.isValidating())
        rows << "Validating your code…";
    else if (!diagnostics.empty())
        rows << (m_session.state().shaders.empty() ? "The views do not show your code yet."
                                                   : "The views show your last version that worked.");
    else if (m_editSession.grader())
        rows << "The views show your answer. " + describeNoBreakSpace(m_editSession.text(m_file));
    else if (!m_session.state().hiddenMistake.isEmpty())
        rows << "Your edits are suspended during the quiz.";
    else
        rows << describeEdits(m_editSession.editedShaders(), m_session.state().shaders);
    m_status->setText(rows.join("<br>"));
    m_editor->markErrorLines(lines);
    m_hint->setEnabled(m_pages->remainingHintCount() > 0);
    m_revert->setEnabled(m_editSession.text(m_file) != m_editSession.original(m_file));
}

void ShaderEditorPanel::updateDiff()
{
    if (m_diffView->isHidden())
        return;
    const QStringList lines = diffLines(m_editSession.original(m_file), m_editSession.text(m_file).left(maxCodeLength));
    m_diffView->setCode(lines.join('\n'));
    QList<QTextEdit::ExtraSelection> highlights;
    for (int i = 0; i < lines.size(); ++i)
        if (!lines[i].startsWith(' '))
            highlights << m_diffView->makeLineHighlight(i + 1, lines[i].startsWith('+') ? Qt::green : Qt::red);
    m_diffView->setExtraSelections(highlights);
    if (!highlights.isEmpty())
        m_diffView->setTextCursor(highlights.first().cursor);
}

void ShaderEditorPanel::openExternalEditor()
{
    const QString path = m_editSession.ensureDraftPath(m_file);
    QDesktopServices::openUrl(QUrl::fromLocalFile(path));
    m_session.document.notify(
        {Notification::Kind::Information, "Save this file in any editor, and the views follow: " + path});
}

void ShaderEditorPanel::saveCopy()
try {
    const QString path = QFileDialog::getSaveFileName(this, "Save a copy", m_file);
    if (!path.isEmpty())
        writeFile(path, m_editSession.text(m_file).toUtf8());
} catch (const InputError& error) {
    m_session.document.notify({Notification::Kind::Error, error.message()});
}

bool confirmDiscardDrafts(ShaderEditSession& editSession, QWidget& window)
{
    const QStringList unwritten = editSession.savePendingDrafts();
    return unwritten.isEmpty() ||
           QMessageBox::warning(&window, "Unsaved code",
                                "Your edits to " + unwritten.join(", ") +
                                    " could not be written to disk. To keep them, cancel and use \"Save a copy\" in "
                                    "the workbench.",
                                QMessageBox::Discard | QMessageBox::Cancel,
                                QMessageBox::Cancel) == QMessageBox::Discard;
}

} // namespace shadowlab
