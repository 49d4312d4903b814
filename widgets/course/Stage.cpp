#include "widgets/course/Stage.h"

#include "lessons/Caption.h"
#include "renderer/views/Colors.h"
#include "renderer/views/Figure.h"
#include "widgets/course/LessonPage.h"
#include "widgets/course/StageControl.h"
#include "widgets/course/StageView.h"
#include "widgets/course/StepProgressBar.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextFrame>

namespace shadowlab {
namespace {

/// Fractions of the stage. With this width, a 4:3 image covers more than 60 % of a 16:9 screen.
constexpr double subjectWidthFraction = 0.69, rowHeightFraction = 0.67, insetHeightFraction = 0.28,
                 wideMapHeightFraction = 0.84;

QCursor makeRingCursor()
{
    constexpr int size = 64; // The largest cursor size that all desktops support.
    QPixmap image(size, size);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(size / 2.0, size / 2.0);
    for (const QPen& pen : {QPen(Qt::white, 10), QPen(QColor(220, 0, 60), 6)}) {
        painter.setPen(pen);
        painter.drawEllipse(QPointF(), 26, 26);
        painter.drawEllipse(QPointF(), 0.5, 0.5);
    }
    return QCursor(image);
}

/// The background is that of the views, so that an image's letterbox is invisible.
QPalette makeStagePalette()
{
    QPalette palette;
    for (const QPalette::ColorRole role : {QPalette::Window, QPalette::Base})
        palette.setColor(role, toQColor(emptyColor));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text})
        palette.setColor(role, Qt::white);
    palette.setColor(QPalette::PlaceholderText, QColor(0xdde0e6));
    palette.setColor(QPalette::Mid, QColor(0x5a5f6b));
    palette.setColor(QPalette::LinkVisited, QColor(0xffc65c));
    return palette;
}

void setFontPixelSize(QWidget& widget, int pixelSize)
{
    QFont font = widget.font();
    font.setPixelSize(std::max(pixelSize, 1));
    widget.setFont(font);
}

/// The depth map is the only image whose aspect ratio does not follow its view's.
bool hasWideDepthMap(const Frame* frame)
{
    const ViewImage* image = frame ? frame->findViewImage(View::Depth) : nullptr;
    if (!image || image->subViewports.size() != 1)
        return false;
    const glm::mat4& projection = image->subViewports.front().viewpoint.clipFromView;
    return projection[1][1] / projection[0][0] > 1.55f;
}

/// Whether the step's text and controls fit in two lines across the stage.
bool hasShortCaption(const LessonPlayer& player)
{
    const QString caption = makeCaption(player.current()).text;
    return !player.current().outcome && player.stepState().controls.empty() && caption.size() <= 150 &&
           !caption.contains("\n\n");
}

void setTopMargin(QTextDocument& document, double margin)
{
    QTextFrameFormat format = document.rootFrame()->frameFormat();
    format.setTopMargin(margin);
    document.rootFrame()->setFrameFormat(format);
}

} // namespace

Stage::Stage(Session& session, LessonPlayer& player, const TaskEvaluator& taskEvaluator)
    : m_session(session), m_player(player), m_taskEvaluator(taskEvaluator), m_caption(new LessonPage("Caption")),
      m_progressBar(new StepProgressBar(player, this)), m_pointerLayer(new PointerLayer(this))
{
    setObjectName("stage");
    setWindowTitle("Lecture – ShadowLab");
    setPalette(makeStagePalette());
    setCursor(makeRingCursor());
    setMinimumSize(320, 180);
    m_caption->setParent(this);
    m_caption->setPalette(palette());
    m_caption->setFocusPolicy(Qt::NoFocus);
    m_caption->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_caption->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_caption->document()->setDocumentMargin(0);
    // Qt recreates a visible window when it gets its first OpenGL widget.
    getView(View::Camera);

    connect(m_caption, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { m_player.choose(link.path().toUInt()); });
    connect(&player, &LessonPlayer::stepApplied, this, [this] {
        m_overriddenViews.clear();
        m_pointerLayer->clearStrokes();
        m_caption->verticalScrollBar()->setValue(0);
        refresh();
    });
    connect(&player, &LessonPlayer::changed, this, &Stage::updateCaption);
    connect(&taskEvaluator, &TaskEvaluator::measurementsChanged, this, &Stage::updateCaption);
    connect(&session.latestFrame, &LatestFrame::changed, this, [this, wasWide = false]() mutable {
        if (const bool isWide = hasWideDepthMap(m_session.frame().get()); std::exchange(wasWide, isWide) != isWide)
            refresh();
    });
    connect(&session.selection, &SelectionModel::viewHighlighted, this, [this] {
        if (!m_player.isActive())
            refresh();
    });
}

void Stage::overrideViews(const std::vector<View>& views)
{
    if (std::exchange(m_overriddenViews, views) != views)
        refresh();
}

bool Stage::scrollCaption()
{
    return m_caption->isVisible() && m_caption->scrollPageDown();
}

int Stage::computeFontSize() const
{
    // 11 pixels on a stage that is 480 pixels wide.
    return std::min(width(), height() * 16 / 9) * 11 / 480;
}

StageView& Stage::getView(View view)
{
    StageView*& widget = m_views[view];
    if (!widget) {
        widget = new StageView(m_session, view, this);
        widget->lower();
        widget->hide();
    }
    return *widget;
}

void Stage::refresh()
{
    if (!isVisible())
        return;
    const bool hasText = m_player.isActive();
    const StepState stepState =
        hasText ? m_player.stepState() : StepState{.highlightedView = m_session.selection.highlightedView()};
    const bool isOverridden = !m_overriddenViews.empty();
    const std::vector<View> views = isOverridden ? m_overriddenViews : stepState.listPresentedViews();
    for (const auto& [view, widget] : m_views)
        if (!std::ranges::contains(views, view))
            widget->hide();

    const int fontSize = computeFontSize(), margin = fontSize * 2 / 3;
    setFontPixelSize(*this, fontSize * 9 / 11);
    updateControls();
    const std::optional<View> subject = isOverridden ? std::nullopt : stepState.highlightedView;
    const bool hasInset = views.size() == 2 && subject,
               isWideMap = hasText && views == std::vector{View::Depth} && hasShortCaption(m_player) &&
                           hasWideDepthMap(m_session.frame().get()),
               isRow = (views.size() > 1 && !hasInset) || isWideMap;
    QRect text = isRow      ? layOutRow(views, hasText)
                 : hasInset ? layOutSubject(*subject, views[views[0] == *subject ? 1 : 0], hasText)
                            : layOutSubject(views[0], std::nullopt, hasText);
    for (const View view : views) {
        getView(view).setTitleVisible(views != std::vector{View::Camera});
        getView(view).setStepState(stepState);
        getView(view).show();
    }

    text.adjust(margin, margin, -margin, -margin * 3 / 2);
    m_progressBar->setGeometry(text.left(), text.bottom() + margin / 2, text.width(), margin * 2 / 3);
    if (isRow && !m_controls.empty()) {
        const int controlWidth = width() * 3 / 10;
        layOutControls(text.adjusted(text.width() - controlWidth, 0, 0, 0));
        text.adjust(0, 0, -controlWidth - 2 * margin, 0);
    } else {
        text.adjust(0, 0, 0, -layOutControls(text));
    }
    m_caption->setGeometry(text);
    for (QWidget* widget : QWidgetList{m_caption, m_progressBar})
        widget->setVisible(hasText);
    m_pointerLayer->setGeometry(rect());
    m_pointerLayer->raise();
    updateCaption();
}

void Stage::updateControls()
{
    const std::vector<const SettingInfo*> settings =
        m_player.isActive() ? m_player.stepState().controls : std::vector<const SettingInfo*>();
    if (std::exchange(m_settings, settings) == settings)
        return;
    qDeleteAll(std::exchange(m_controls, {}));
    for (const SettingInfo* setting : settings)
        m_controls.push_back(new StageControl(m_session.document, *setting, this));
}

QRect Stage::layOutSubject(View subject, std::optional<View> inset, bool hasText)
{
    StageView& subjectView = getView(subject);
    const QSize size(hasText ? int(subjectWidthFraction * width()) : width(), height());
    setFontPixelSize(subjectView, font().pixelSize());
    subjectView.setInset(std::nullopt);
    subjectView.setGeometry({{}, size});
    QRect column = rect().adjusted(size.width(), 0, 0, 0);
    if (inset) {
        const int margin = computeFontSize() * 2 / 3;
        const QSize imageSize = subjectView.computeImageSize(size),
                    maxSize(column.width() - 2 * margin, int(insetHeightFraction * height()));
        StageView& insetView = getView(*inset);
        insetView.setInset(imageSize);
        insetView.setGeometry(
            {column.topLeft() + QPoint(margin, margin), imageSize.scaled(maxSize, Qt::KeepAspectRatio)});
        setFontPixelSize(insetView, computeFontSize() * 7 / 11);
        column.setTop(insetView.geometry().bottom());
    }
    return column;
}

QRect Stage::layOutRow(const std::vector<View>& views, bool hasText)
{
    const int gap = computeFontSize() / 5, pitch = (width() + gap) / int(views.size());
    const int rowHeight =
        hasText ? int((views.size() == 1 ? wideMapHeightFraction : rowHeightFraction) * height()) : height();
    for (std::size_t i = 0; i < views.size(); ++i) {
        StageView& view = getView(views[i]);
        setFontPixelSize(view, font().pixelSize());
        view.setGeometry(int(i) * pitch, 0, pitch - gap, rowHeight);
        view.setInset(std::nullopt);
    }
    return rect().adjusted(0, rowHeight, 0, 0);
}

int Stage::layOutControls(const QRect& area)
{
    const auto measureHeight = [&](int fontSize) {
        int total = 0;
        for (StageControl* control : m_controls) {
            setFontPixelSize(*control, fontSize);
            total += control->heightForWidth(area.width());
        }
        return total;
    };
    const int maxHeight = std::min(area.height(), height() / 3);
    int fontSize = computeFontSize() * (m_controls.size() == 1 ? 10 : 9) / 11;
    while (measureHeight(fontSize) > maxHeight && fontSize > 1)
        --fontSize;
    const int totalHeight = measureHeight(fontSize);
    int top = area.bottom() - totalHeight;
    for (StageControl* control : m_controls) {
        control->setGeometry(area.left(), top, area.width(), control->heightForWidth(area.width()));
        control->show();
        top += control->height();
    }
    return totalHeight;
}

QString Stage::renderCaption(bool includesIntroduction) const
{
    const Step& step = m_player.current();
    Typography typography = m_caption->typography();
    typography.linksTerms = false;
    MarkdownRenderer markdown(typography, m_taskEvaluator.measurements());
    // The band under a row of views has room for a question in a large font only without the title.
    const bool includesTitle = m_caption->height() > height() / (includesIntroduction ? 8 : 3);
    return (includesTitle ? makeParagraphHtml("<b>" + step.title.toHtmlEscaped() + "</b>") : QString()) +
           (includesIntroduction ? markdown.renderBlocks(makeCaption(step)) : QString()) +
           renderProjectedQuestion(markdown, step, m_player.attempt());
}

void Stage::updateCaption()
try {
    if (!isVisible() || !m_player.isActive())
        return;
    const int largest = computeFontSize(), decrement = std::max(largest / 20, 1);
    QTextDocument& document = *m_caption->document();
    const auto measureSpareHeight = [&] { return m_caption->viewport()->height() - document.size().height(); };
    setTopMargin(document, 0);
    const auto fitCaption = [&](bool includesIntroduction, int smallest) {
        for (int size = largest; size >= smallest; size -= decrement) {
            setFontPixelSize(*m_caption, size);
            m_caption->showPage(renderCaption(includesIntroduction), {.line = 0, .paragraph = 0.4});
            if (measureSpareHeight() >= 0)
                return true;
        }
        return false;
    };
    // A question has priority over its introduction, which no longer describes the image after the reveal.
    const bool hasQuestion = m_player.current().outcome.has_value();
    if (!hasQuestion || m_player.attempt().revealed || !fitCaption(true, largest * 9 / 11))
        fitCaption(!hasQuestion, largest * 8 / 11);
    // A caption that has the whole column stands at the optical centre.
    if (m_caption->y() < largest && measureSpareHeight() > 0)
        setTopMargin(document, 0.4 * measureSpareHeight());
} catch (const InputError& error) {
    // A formula can exceed its size limits after its quantities are substituted.
    m_caption->setPage(RichTextView::paragraph(error.message()));
}

void Stage::resizeEvent(QResizeEvent*)
{
    refresh();
}

void Stage::showEvent(QShowEvent*)
{
    refresh();
}

} // namespace shadowlab
