#include "widgets/shader_editor/DraftStore.h"

#include "renderer/core/InputError.h"
#include "renderer/gl/ShaderMigration.h"
#include "renderer/gl/ShaderSource.h"
#include "renderer/io/Files.h"

#include <QDateTime>
#include <QMap>
#include <QStandardPaths>

namespace shadowlab {
namespace {

/// Gives the drafts of version 0.2 the current shader names, once. Their originals stay in the subdirectory `format-1`.
void migrateDrafts(const QDir& directory)
{
    const QDir originals(directory.filePath("format-1"));
    if (!originals.mkpath("."))
        return;
    const QString marker = originals.filePath("migrated");
    if (QFileInfo::exists(marker))
        return;
    try {
        for (const QString& name : directory.entryList({"*.glsl", "*.vert", "*.geom", "*.frag"}, QDir::Files)) {
            // An exercise's answer uses none of our names.
            if (!isBuiltInShader(migrateShaderName(name)) || originals.exists(name))
                continue;
            const QString text = readText(directory.filePath(name));
            writeFile(originals.filePath(name), text.toUtf8());
            writeFile(directory.filePath(migrateShaderName(name)), migrateShaderText(name, text).toUtf8());
            if (migrateShaderName(name) != name)
                QFile::remove(directory.filePath(name));
        }
        writeFile(marker, {});
    } catch (const InputError&) {
        // Ignored: with no marker, the remaining drafts are migrated at the next start.
    }
}

} // namespace

DraftStore::DraftStore() : m_directory(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/workbench")
{
    // A missing directory cannot be watched, and another instance's drafts would then be overwritten.
    m_directory.mkpath(".");
    migrateDrafts(m_directory);
}

void DraftStore::reload()
{
    bool changed = false;
    m_directory.refresh();
    for (const QString& name : m_directory.entryList({"*.glsl", "*.vert", "*.geom", "*.frag", "*.cpp"}, QDir::Files)) {
        try {
            const QString text = readText(pathOf(name)).replace("\r\n", "\n");
            if (!m_savedTexts.contains(name) || m_savedTexts[name] != text) {
                m_texts[name] = m_savedTexts[name] = text;
                changed = true;
            }
        } catch (const InputError&) {
            // Ignored: an editor has locked or just moved the file. Keep the current text until the next change.
        }
    }
    updateWatchedPaths();
    if (changed)
        emit changedExternally();
}

void DraftStore::updateWatchedPaths()
{
    QSet<QString> paths{pathOf(".")};
    for (const QString& name : names())
        paths << pathOf(name);
    m_watcher.setPaths(paths);
}

QStringList DraftStore::names() const
{
    return QMap(m_texts).keys();
}

std::optional<QString> DraftStore::text(const QString& name) const
{
    const auto found = m_texts.find(name);
    return found == m_texts.end() ? std::nullopt : std::optional(found->second);
}

void DraftStore::saveDraft(const QString& name, const QString& text)
{
    m_texts[name] = text;
    m_directory.mkpath(".");
    writeFile(pathOf(name), text.toUtf8());
    m_savedTexts[name] = text;
    updateWatchedPaths();
}

QStringList DraftStore::savePendingDrafts()
{
    QStringList unwritten;
    for (const auto& [name, text] : m_texts) {
        try {
            if (!m_savedTexts.contains(name) || m_savedTexts[name] != text)
                saveDraft(name, text);
        } catch (const InputError&) {
            unwritten << name;
        }
    }
    return unwritten;
}

QString DraftStore::moveToReverted(const QString& name)
{
    QString path = pathOf("reverted/" + QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss-zzz-") + name);
    m_directory.mkpath("reverted");
    writeFile(path, m_texts.at(name).toUtf8());
    m_directory.remove(name);
    m_texts.erase(name);
    m_savedTexts.erase(name);
    return path;
}

} // namespace shadowlab
