#include "widgets/mistakes/Gallery.h"

#include "renderer/io/BuiltInScenes.h"
#include "widgets/core/Actions.h"
#include "widgets/mistakes/MistakeText.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QTextBrowser>

namespace shadowlab {
namespace {

constexpr QSize galleryIconSize{144, 81}, galleryDetailSize{352, 198};

/// Scales `image` for the widget's screen, and adds a caption. A null image gives a blank.
QPixmap makeCaptionedPixmap(const QImage& image, QSize size, const QString& caption, const QWidget& widget)
{
    QPixmap pixmap(size * widget.devicePixelRatio());
    pixmap.fill(Qt::darkGray);
    if (!image.isNull())
        pixmap = QPixmap::fromImage(image.scaled(pixmap.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    pixmap.setDevicePixelRatio(widget.devicePixelRatio());
    QPainter painter(&pixmap);
    painter.setFont(widget.font());
    const QRect tag({0, 0}, painter.fontMetrics().size(0, caption) + QSize(8, 0));
    painter.fillRect(tag, QColor(0, 0, 0, 150));
    painter.setPen(Qt::white);
    painter.drawText(tag, Qt::AlignCenter, caption);
    return pixmap;
}

} // namespace

Gallery::Gallery(Document& document, RenderThread& renderer, std::function<bool()> confirmDiscard, QWidget* window)
    : QDialog(window), m_document(document), m_confirmDiscard(std::move(confirmDiscard)), m_thumbnailer(renderer),
      m_list(new QListWidget), m_usesDocumentScene(new QCheckBox("Show them on the &window's scene")),
      m_faultyImage(new QLabel), m_correctImage(new QLabel), m_text(new QTextBrowser)
{
    setWindowTitle("Gallery of mistakes");
    m_list->setAccessibleName("Mistakes");
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setWordWrap(true);
    m_list->setIconSize(galleryIconSize);
    m_list->setGridSize(galleryIconSize + QSize(8, 2 * fontMetrics().height() + 12));
    for (const Mistake& mistake : getMistakes()) {
        auto* item = new QListWidgetItem(mistake.title, m_list);
        item->setToolTip(mistake.symptom);
        item->setSizeHint(m_list->gridSize() - QSize(2, 2));
    }
    m_list->setCurrentRow(0);
    createLayout();

    connect(&document, &Document::stateChanged, this, [this] {
        if (isVisible() && makeDocumentState() != m_requestedState)
            m_debounceTimer.start();
    });
    connect(m_usesDocumentScene, &QCheckBox::clicked, this, &Gallery::requestThumbnails);
    connect(m_list, &QListWidget::currentRowChanged, this, &Gallery::showSelectedMistake);
    connect(m_list, &QListWidget::itemClicked, this, &Gallery::applySelectedMistake);
    connect(m_list, &QListWidget::itemDoubleClicked, this, &Gallery::hide);
}

void Gallery::createLayout()
{
    auto* details = new QHBoxLayout;
    for (QLabel* image : {m_faultyImage, m_correctImage}) {
        image->setFixedSize(galleryDetailSize);
        details->addWidget(image, 0, Qt::AlignTop);
    }
    m_faultyImage->setAccessibleName("The image with the mistake");
    m_correctImage->setAccessibleName("The correct image");
    m_text->setAccessibleName("Symptom, cause and fix");
    m_text->setFixedHeight(galleryDetailSize.height() + 3 * fontMetrics().height());
    details->addWidget(m_text, 1);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_usesDocumentScene, 1);
    const auto addButton = [&](const QString& title, const std::function<void()>& action) {
        auto* button = new QPushButton(title);
        connect(button, &QPushButton::clicked, this, action);
        buttons->addWidget(button);
        return button;
    };
    addButton("Turn it &off and close", [this] {
        changeSetting(m_document, setting::mistake, setting::mistake.initial);
        hide();
    });
    addButton("&Look at it in the window", [this] {
        applySelectedMistake();
        hide();
    })->setDefault(true);

    auto* column = new QVBoxLayout(this);
    column->addWidget(new QLabel("Does your own program look wrong? Find the image that is most like it."));
    column->addWidget(m_list, 1);
    column->addLayout(details);
    column->addLayout(buttons);
    resize(1264, 684);
}

bool Gallery::event(QEvent* event)
{
    // The window's one-key shortcuts work everywhere, and would take the arrows and Esc from the list.
    if (event->type() == QEvent::ShortcutOverride &&
        !(static_cast<QKeyEvent*>(event)->modifiers() & (Qt::ControlModifier | Qt::AltModifier))) {
        event->accept();
        return true;
    }
    return QDialog::event(event);
}

void Gallery::showEvent(QShowEvent* event)
{
    QDialog::showEvent(event);
    // A click should not replace the user's own scene.
    if (m_document.source().isUserFile() || m_document.hasUnsavedWork())
        m_usesDocumentScene->setChecked(true);
    requestThumbnails();
}

void Gallery::hideEvent(QHideEvent* event)
{
    QDialog::hideEvent(event);
    m_debounceTimer.stop();
    m_thumbnailer.replaceRequests({});
}

std::optional<SceneState> Gallery::makeDocumentState() const
{
    if (!m_usesDocumentScene->isChecked())
        return std::nullopt;
    SceneState state{.scene = m_document.state().scene, .settings = m_document.state().settings};
    state.settings.set(setting::mistake, setting::mistake.initial);
    state.settings.set(setting::shadows, true);
    return state;
}

SceneState Gallery::makeCorrectState(const Mistake& mistake) const
{
    std::optional<SceneState> own = makeDocumentState();
    if (!own)
        return mistake.makeState(builtInScene(mistake.scene).scene);
    own->technique = mistake.technique;
    return *own;
}

SceneState Gallery::makeFaultyState(const Mistake& mistake) const
{
    SceneState state = makeCorrectState(mistake);
    state.settings.set(setting::mistake, mistake.id);
    return state;
}

const Mistake& Gallery::selectedMistake() const
{
    return getMistakes()[std::max(m_list->currentRow(), 0)];
}

void Gallery::requestThumbnails()
{
    m_debounceTimer.stop();
    m_requestedState = makeDocumentState();
    std::deque<Thumbnailer::Request> requests;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->icon().isNull())
            showThumbnail(row, {});
        requests.push_back(
            {makeFaultyState(getMistakes()[row]), [this, row](const QImage& image) { showThumbnail(row, image); }});
    }
    m_thumbnailer.replaceRequests(std::move(requests));
    showSelectedMistake();
}

void Gallery::showThumbnail(int row, const QImage& image)
{
    const QPixmap pixmap = makeCaptionedPixmap(image, galleryIconSize, getMistakes()[row].technique, *this);
    QIcon icon(pixmap);
    // The style would tint the selected icon, which would falsify its colours.
    icon.addPixmap(pixmap, QIcon::Selected);
    m_list->item(row)->setIcon(icon);
}

void Gallery::showSelectedMistake()
{
    const Mistake& mistake = selectedMistake();
    m_text->setHtml(describeMistake(mistake));
    const auto draw = [&](QLabel* label, const SceneState& state, const QString& caption) {
        m_thumbnailer.prependRequest({state, [this, label, caption, &mistake](const QImage& image) {
                                          if (&mistake == &selectedMistake())
                                              label->setPixmap(
                                                  makeCaptionedPixmap(image, galleryDetailSize, caption, *this));
                                      }});
    };
    draw(m_correctImage, makeCorrectState(mistake), "Correct");
    draw(m_faultyImage, makeFaultyState(mistake), "With the mistake");
}

void Gallery::applySelectedMistake()
{
    const SceneState faulty = makeFaultyState(selectedMistake());
    if (m_usesDocumentScene->isChecked()) {
        m_document.edit("Make a mistake", EditKind::Experiment, [&](SceneState& state) {
            state.technique = faulty.technique;
            state.settings = faulty.settings;
            state.pass = {};
            state.hiddenMistake.clear();
        });
    } else if (m_confirmDiscard()) {
        m_document.replace(faulty, {DocumentSource::Kind::BuiltIn, "Mistakes"});
    }
}

} // namespace shadowlab
