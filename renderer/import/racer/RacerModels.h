#pragma once

#include "renderer/import/materials/TextureLoader.h"
#include "renderer/import/racer/TrackLayout.h"

namespace shadowlab {

/// Whether `path` has the extension .dof or .ini.
bool isRacerModel(const QString& path);

/// Reads a DOF file, or merges the visible non-sky objects of a geometry.ini. Throws InputError or Cancelled.
MeshData readRacerModel(const QString& path, const Progress& progress = {});

/// Throws InputError with `file` set to `path`.
Ini readIni(const QString& path);

/// Returns the path of the DOF file that `entry` references. Throws InputError.
QString resolveTrackFile(const TrackLayout::Entry& entry, AssetPathResolver& resolver);

/// The warning for an entry whose DOF file failed to load.
QString makeSkippedEntryWarning(const TrackLayout::Entry& entry, const QString& cause);

} // namespace shadowlab
