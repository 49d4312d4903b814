#pragma once

#include <QTemporaryDir>
#include <QUrl>

namespace shadowlab::test {

/// Confines the monkey to a temporary directory. While it exists, URLs open nothing, and preferences and drafts start
/// empty.
class TestSandbox : public QObject {
    Q_OBJECT

public:
    TestSandbox();
    ~TestSandbox() override;

    QString pathOf(const QString& name) const { return m_directory.filePath(name); }
    /// A valid and a corrupt file of each type, plus any that were saved since.
    QStringList files() const;
    /// Simulates an external editor that rewrites the open model.
    void rewriteModel(double side) const;

private slots:
    void ignore(const QUrl&) {}

private:
    QTemporaryDir m_directory;
};

} // namespace shadowlab::test
