#pragma once

#include "renderer/scene/Scene.h"

namespace shadowlab {

/// A track of the driving simulator Racer.
struct RacerTrack {
    Scene scene;                    ///< With the camera at the starting grid, and a directional light.
    bool stencilShadows = true;     ///< False if gfx.ini disables shadow volumes.
    bool modulativeShadows = false; ///< gfx.ini selects modulative shadows ("simple").
    QStringList warnings;           ///< Complete sentences.
};

/// Whether `path` is an INI file or a directory, which can be opened only as a track.
bool isRacerTrack(const QString& path);

/// Throws InputError or Cancelled.
RacerTrack openRacerTrack(const QString& path, const Progress& progress = {});

} // namespace shadowlab
