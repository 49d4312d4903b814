#pragma once

#include "renderer/scene/Object.h"

#include <QJsonValue>

namespace shadowlab {

/// What a scene file holds beyond its SceneState. The writer needs it to save the file without loss.
struct SceneMetadata {
    QJsonValue title;
    QStringList settingKeys; ///< These are written even when they have their default values.
    bool hasPass = false;
    QString trackPath;
    std::vector<Object> trackObjects; ///< While the scene starts with these, `trackPath` is written in their place.
};

} // namespace shadowlab
