#pragma once

#include "renderer/techniques/Techniques.h"
#include "widgets/core/Document.h"
#include "widgets/core/SingleShotTimer.h"
#include "widgets/mistakes/Thumbnailer.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QListWidget;
class QTextBrowser;

namespace shadowlab {

/// Shows a thumbnail of every mistake, for a student to compare with their own program.
class Gallery : public QDialog {
    Q_OBJECT

public:
    /// `confirmDiscard` is called before a mistake's scene replaces the document's.
    Gallery(Document& document, RenderThread& renderer, std::function<bool()> confirmDiscard, QWidget* window);

    bool isDrawing() const { return m_debounceTimer.isActive() || m_thumbnailer.isBusy(); }

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void createLayout();
    /// The document's scene and settings without a mistake, if the gallery uses them.
    std::optional<SceneState> makeDocumentState() const;
    SceneState makeCorrectState(const Mistake& mistake) const;
    SceneState makeFaultyState(const Mistake& mistake) const;
    const Mistake& selectedMistake() const;

    void requestThumbnails();
    void showThumbnail(int row, const QImage& image);
    void showSelectedMistake();
    void applySelectedMistake();

    Document& m_document;
    std::function<bool()> m_confirmDiscard;
    Thumbnailer m_thumbnailer;
    std::optional<SceneState> m_requestedState; ///< makeDocumentState() at the last request.
    SingleShotTimer m_debounceTimer{250, [this] { requestThumbnails(); }};

    QListWidget* m_list;
    QCheckBox* m_usesDocumentScene;
    QLabel* m_faultyImage;
    QLabel* m_correctImage;
    QTextBrowser* m_text;
};

} // namespace shadowlab
