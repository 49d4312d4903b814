#pragma once

#include "widgets/core/Job.h"
#include "widgets/core/Session.h"

class QWidget;

namespace shadowlab {

/// Opens and saves the document's files, and runs slow mesh operations. Loading happens in the background, and a
/// failure leaves the document unchanged.
class FileController : public QObject {
    Q_OBJECT

public:
    FileController(Session& session, QWidget& window);

    Job& job() { return m_job; }

    /// A scene, a model, a track, or an image for the projector. `adjust` is applied to what was read.
    void open(const QString& path, const Document::Change& adjust = {});
    void openBuiltIn(const QString& id);
    void askToOpen();
    void askToOpenTrack();

    /// These return whether the document was saved.
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    /// Offers to save unsaved work. Returns whether the document may be replaced.
    bool confirmDiscard();

    void addModel(const QString& path);
    void askToAddModel();
    void askForSlide();
    void askForShadowModel(std::size_t object);
    void generateShadowModel(std::size_t object, Index triangles);
    void flipFaces(std::size_t object);

    /// The newest first.
    static QStringList recentFiles();

signals:
    void opened(const QString& path);
    void lessonRequested(const QString& path);

private:
    void useSlide(const QString& path);
    /// Computes a mesh in the background, and assigns it to `member` unless the object's source has changed meanwhile.
    void replaceMeshInBackground(std::size_t index, const QString& name, MeshSource Object::* part,
                                 const std::function<MeshSource(const Object&, const Progress&)>& make);
    QString askForFile(const QString& title, const QString& filter);
    void reportWarnings(const QStringList& warnings, bool isEmbeddedView = false);

    Session& m_session;
    QWidget& m_window;
    Job m_job;
};

} // namespace shadowlab
