#pragma once

#include "renderer/scene/Settings.h"

namespace shadowlab {

enum class MapBits { Auto, Eight, Sixteen, TwentyFour, Float, Packed };
enum class MapFilter { Nearest, Hardware, Pcf, Poisson, Pcss, Vsm, Evsm };
enum class MapCube { Auto, On, Off };
enum class MapFit { Auto, Casters, Visible };
enum class MapCascades { Auto, One, Two, Three, Four };
enum class ShadowMatrixSource { WorldToLight, ViewToLight };

/// Whether it averages comparisons around the fragment's shadow coordinate.
inline bool usesTaps(MapFilter filter)
{
    return filter == MapFilter::Pcf || filter == MapFilter::Poisson || filter == MapFilter::Pcss;
}

/// Whether it reads blurred moments in place of depths.
inline bool usesMoments(MapFilter filter)
{
    return filter == MapFilter::Vsm || filter == MapFilter::Evsm;
}

/// Whether it looks beyond the four nearest texels.
inline bool isWide(MapFilter filter)
{
    return usesTaps(filter) || usesMoments(filter);
}

namespace setting {
extern const Setting<int> mapSize;
extern const Setting<double> mapBias, mapSlopeBias, mapNormalOffset;
extern const Setting<MapFilter> mapFilter;
extern const Setting<int> mapKernel, mapTaps;
extern const Setting<bool> mapRotateTaps, mapReceiverPlane;
extern const Setting<double> mapBleedingReduction, mapExponent;
extern const Setting<MapFit> mapFit;
extern const Setting<MapCascades> mapCascades;
extern const Setting<double> mapSplit;
extern const Setting<bool> mapTint, mapSnap;
extern const Setting<MapBits> mapBits;
extern const Setting<bool> mapLinear;
extern const Setting<MapCube> mapCube;
extern const Setting<double> mapFov, mapWidth, mapNear, mapFar;
extern const Setting<ShadowMatrixSource> mapMatrixSource;
} // namespace setting

} // namespace shadowlab
