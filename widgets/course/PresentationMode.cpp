#include "widgets/course/PresentationMode.h"

#include "widgets/core/Theme.h"
#include "widgets/course/PresenterView.h"
#include "widgets/course/Stage.h"
#include "widgets/docks/FocusNavigator.h"
#include "widgets/docks/NotificationBar.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>
#include <QScreen>
#include <QWindow>

#include <algorithm>

namespace shadowlab {
namespace {

/// Null if every other screen mirrors `screen`.
QScreen* findOtherScreen(const QScreen& screen)
{
    for (QScreen* other : QGuiApplication::screens())
        if (!other->geometry().intersects(screen.geometry()))
            return other;
    return nullptr;
}

void showOnScreen(QWidget& window, QScreen& screen)
{
    // A window manager ignores the position of a window that is already full screen.
    window.hide();
    window.setWindowState(Qt::WindowNoState);
    window.setScreen(&screen);
    window.setGeometry(screen.geometry());
    window.showFullScreen();
}

} // namespace

PresentationMode::PresentationMode(const Services& services) : m_services(services)
{
    qApp->installEventFilter(this);
    for (const auto signal : {&QGuiApplication::screenAdded, &QGuiApplication::screenRemoved})
        connect(qApp, signal, this, &PresentationMode::assignScreens, Qt::QueuedConnection);
}

PresentationMode::~PresentationMode()
{
    qApp->removeEventFilter(this);
}

void PresentationMode::setLight(bool light)
{
    m_isLight = light;
    applyTheme(light ? Theme::Light : Theme::Dark);
    emit changed();
}

void PresentationMode::createStage()
{
    m_stage = std::make_unique<Stage>(m_services.session, m_services.player, m_services.taskEvaluator);
    // A menu's shortcuts work only while a visible widget has that menu.
    m_stage->addActions(m_services.window.menuBar()->actions());
    new NotificationBar(m_services.session.document, *m_stage);
    connect(&m_stage->pointerLayer(), &PointerLayer::changed, this, &PresentationMode::changed);
    connect(&m_services.player, &LessonPlayer::stepApplied, this, [this] { m_viewsAtStep = listOpenViews(); });
}

PresenterView& PresentationMode::getPresenterView()
{
    if (!m_presenterView) {
        m_presenterView = std::make_unique<PresenterView>(
            m_services.session, m_services.renderThread, m_services.player, m_services.taskEvaluator, *m_stage,
            PresenterView::Controls{m_services.window.menuBar()->actions(), m_presenterButtons});
        connect(this, &PresentationMode::changed, m_presenterView.get(), &PresenterView::schedulePreview);
    }
    return *m_presenterView;
}

void PresentationMode::setPresenting(bool presenting)
{
    if (std::exchange(m_isPresenting, presenting) == presenting)
        return;
    presenting ? startPresenting() : stopPresenting();
    emit changed();
}

void PresentationMode::startPresenting()
{
    if (!m_stage)
        createStage();
    QMainWindow& window = m_services.window;
    m_windowScreen = window.screen();
    m_windowGeometry = window.saveGeometry();
    m_viewsAtStep = listOpenViews();
    // Only one canvas at a time may request a view, so every dock is hidden before the stage is shown.
    for (Dock* dock : window.findChildren<Dock*>()) {
        if (dock->isFloating() && dock->isVisible()) {
            m_hiddenWindows << dock;
            dock->hide();
        }
    }
    window.hide();
    m_stage->overrideViews({});
    if (m_presenterView)
        m_presenterView->restartClock();
    assignScreens();
    m_services.player.setAutoplay(true);
}

void PresentationMode::stopPresenting()
{
    m_services.player.setAutoplay(false);
    PointerLayer& layer = m_stage->pointerLayer();
    layer.setBlank(false);
    layer.setTool(PointerTool::None);
    layer.clearStrokes();
    m_stage->hide();
    if (m_presenterView)
        m_presenterView->hide();
    m_services.window.restoreGeometry(m_windowGeometry);
    m_services.window.show();
    for (QWidget* dock : std::exchange(m_hiddenWindows, {}))
        if (dock)
            dock->show();
    m_services.window.activateWindow();
}

void PresentationMode::assignScreens()
{
    if (!m_isPresenting)
        return;
    if (m_stageSize) {
        m_stage->resize(*m_stageSize);
        m_stage->show();
        return m_stage->activateWindow();
    }
    // The primary screen is the lecturer's. The audience's is the one to which the window was moved, or else another.
    QScreen* presenterScreen = QGuiApplication::primaryScreen();
    QScreen* stageScreen = m_windowScreen && !m_windowScreen->geometry().intersects(presenterScreen->geometry())
                               ? m_windowScreen.data()
                               : findOtherScreen(*presenterScreen);
    if (!stageScreen) {
        if (m_presenterView)
            m_presenterView->hide();
        showOnScreen(*m_stage, *presenterScreen);
        return m_stage->activateWindow();
    }
    if (m_isSwapped)
        std::swap(presenterScreen, stageScreen);
    showOnScreen(*m_stage, *stageScreen);
    showOnScreen(getPresenterView(), *presenterScreen);
    m_presenterView->activateWindow();
}

void PresentationMode::swapScreens()
{
    if (!m_isPresenting)
        return;
    if (!m_stageSize && findOtherScreen(*m_stage->screen())) {
        m_isSwapped = !m_isSwapped;
        assignScreens();
    } else if (getPresenterView().isVisible()) {
        m_presenterView->hide();
        m_stage->activateWindow();
    } else {
        m_presenterView->showNormal();
        m_presenterView->activateWindow();
    }
}

std::vector<View> PresentationMode::listOpenViews() const
{
    std::vector<View> views;
    for (const ViewInfo& info : allViews())
        if (!m_services.workspace.dock(info.id)->isHidden())
            views.push_back(info.view);
    return views;
}

/// Keys such as N, W and O open views in the hidden main window. The stage shows those until they are closed again.
void PresentationMode::followOpenViews()
{
    const std::vector<View> defaultViews = getDefaultViews();
    std::vector<View> views = listOpenViews();
    const auto isDefault = [&](View view) { return std::ranges::contains(defaultViews, view); };
    const auto isNew = [&](View view) { return !isDefault(view) && !std::ranges::contains(m_viewsAtStep, view); };
    if (std::ranges::none_of(views, isNew))
        views.clear();
    else if (views.size() > 3)
        std::erase_if(views, [&](View view) { return view != View::Camera && !isNew(view); });
    m_stage->overrideViews(views);
}

void PresentationMode::next()
{
    if (isBlank())
        setBlank(false);
    else if (!m_isPresenting || !m_stage->scrollCaption())
        m_services.player.next();
}

void PresentationMode::previous()
{
    isBlank() ? setBlank(false) : m_services.player.previous();
}

bool PresentationMode::isBlank() const
{
    return m_isPresenting && m_stage->pointerLayer().isBlank();
}

void PresentationMode::setBlank(bool isBlank)
{
    if (m_isPresenting)
        m_stage->pointerLayer().setBlank(isBlank);
}

PointerTool PresentationMode::tool() const
{
    return m_isPresenting ? m_stage->pointerLayer().tool() : PointerTool::None;
}

void PresentationMode::setTool(PointerTool tool)
{
    if (m_isPresenting)
        m_stage->pointerLayer().setTool(tool);
}

void PresentationMode::clearStrokes()
{
    if (m_isPresenting)
        m_stage->pointerLayer().clearStrokes();
}

std::function<void()> PresentationMode::findKeyAction(int key)
{
    LessonPlayer& player = m_services.player;
    const auto toggleBlank = [this] { setBlank(!isBlank()); };
    const auto isStepped = [](const SceneState& state) { return state.pass != PassCursor(); };
    switch (key) {
    case Qt::Key_Right:
    case Qt::Key_Down:
        return [this] { next(); };
    case Qt::Key_Left:
    case Qt::Key_Up:
        return [this] { previous(); };
    case Qt::Key_B:
        if (!isBlank() && player.nextAction() == LessonPlayer::Action::Reveal)
            return [&player] { player.chooseNextAnswer(); };
        return toggleBlank;
    case Qt::Key_Period:
        // In a frame that is stopped at a pass, the menu's shortcut steps to the next one.
        if (!isBlank() &&
            (isStepped(m_services.session.state()) || (player.isActive() && isStepped(player.stepState().state))))
            return nullptr;
        return toggleBlank;
    case Qt::Key_Escape:
        if (isBlank())
            return toggleBlank;
        if (tool() != PointerTool::None)
            return [this] { setTool(PointerTool::None); };
        if (m_services.session.state().probe)
            return nullptr;
        return [this] { setPresenting(false); };
    default:
        return nullptr;
    }
}

bool PresentationMode::handleKey(QKeyEvent& event)
{
    if (isKeyboardCaptured() || event.modifiers() != Qt::NoModifier)
        return false;
    const std::function<void()> action = findKeyAction(event.key());
    if (!action)
        return false;
    if (event.type() == QEvent::KeyPress)
        action();
    event.accept();
    return true;
}

bool PresentationMode::eventFilter(QObject* watched, QEvent* event)
{
    if (!m_isPresenting)
        return false;
    const QEvent::Type type = event->type();
    if (type == QEvent::KeyPress || type == QEvent::ShortcutOverride)
        return handleKey(*static_cast<QKeyEvent*>(event));
    if ((type == QEvent::ShowToParent || type == QEvent::HideToParent) && qobject_cast<Dock*>(watched))
        m_followViewsTimer.start();
    if (type != QEvent::Close || (watched != &m_services.window && watched != m_stage.get()))
        return false;
    setPresenting(false);
    // Closing a window that was hidden would not quit the application, so it is closed again now that it is visible.
    if (watched == &m_services.window)
        QMetaObject::invokeMethod(&m_services.window, &QWidget::close, Qt::QueuedConnection);
    event->ignore();
    return true;
}

} // namespace shadowlab
