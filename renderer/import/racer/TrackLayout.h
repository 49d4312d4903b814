#pragma once

#include "renderer/import/racer/Ini.h"

#include <glm/glm.hpp>

namespace shadowlab {

/// The entries of a track's geometry.ini.
struct TrackLayout {
    struct Entry {
        QString name;
        QString file;
        std::optional<float> extrusion;
    };

    std::vector<Entry> objects, skies, shadows;
    QStringList warnings;
};

TrackLayout readTrackLayout(const Ini& geometry);

/// The light and starting-grid settings of a track's special.ini.
struct TrackEnvironment {
    std::optional<glm::vec3> directionToSun, ambient, diffuse;
    std::optional<glm::vec3> gridFrom, gridTo;
    QStringList warnings;
};

TrackEnvironment readTrackEnvironment(const Ini& special);

} // namespace shadowlab
