#pragma once

#include <QtGlobal>

/// Upper bounds on input. Keep docs/limits.md consistent with these values.
namespace shadowlab::limits {

inline constexpr qint64 mebibyte = 1 << 20;
inline constexpr qint64 gibibyte = 1 << 30;

inline constexpr qint64 maxTriangleCount = 10'000'000;
inline constexpr qint64 maxFileBytes = gibibyte;
inline constexpr int maxNodeDepth = 1000;
inline constexpr qint64 maxWorkerMemoryBytes = 8 * gibibyte;

inline constexpr int maxImageDimension = 16384;
inline constexpr int maxTextureDimension = 4096; ///< Larger images are downscaled to this size.
inline constexpr qint64 maxTextureBytes = 2 * gibibyte;

inline constexpr qint64 maxExtractedBytes = 2 * gibibyte;
inline constexpr qint64 maxArchiveEntryCount = 10'000;
inline constexpr int maxArchiveDepth = 3;

inline constexpr qint64 maxMetadataFileBytes = 16 * mebibyte; ///< For an INI or MTL file.
inline constexpr int maxIniDepth = 256;

} // namespace shadowlab::limits
