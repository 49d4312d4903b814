#pragma once

#include "renderer/import/report/ReportSection.h"
#include "renderer/scene/Scene.h"

#include <QJsonArray>

namespace shadowlab {

/// The result of validating a scene's shadow models against Racer's rules: closed, one material, a low triangle count,
/// and an extrusion long enough to prevent an echo.
struct ShadowModelCheck {
    std::vector<ReportSection> sections;
    QJsonArray fields;
    QStringList warnings;
};

ShadowModelCheck checkShadowModels(const Scene& scene);

} // namespace shadowlab
