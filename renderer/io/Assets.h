#pragma once

#include "renderer/scene/Object.h"

#include <map>

namespace shadowlab {

/// Loads and caches the models and images that a scene refers to, and collects the warnings.
class Assets {
public:
    explicit Assets(Progress progress = {}) : m_progress(std::move(progress)) {}

    /// Throws InputError or Cancelled.
    MeshSource model(const QString& path);
    /// `name` is a built-in pattern or a path. A missing file gives a warning and a null image.
    ImageSource image(const QString& name);

    void warn(const QString& sentence);
    const QStringList& warnings() const { return m_warnings; }
    const Progress& progress() const { return m_progress; }

private:
    Progress m_progress;
    QStringList m_warnings;
    std::map<QString, SharedMesh> m_models;
    std::map<QString, SharedImage> m_images;
};

/// A pink box with the given side lengths, to replace a missing model.
MeshSource makePlaceholder(const QString& path, glm::vec3 sides);

} // namespace shadowlab
