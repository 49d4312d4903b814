#pragma once

#include "renderer/views/Renderer.h"

namespace shadowlab {

/// The image size at which `lesson check` validates goals. Text beside an image is measured at that image's size.
inline constexpr glm::ivec2 measurementSize{480, 360};
inline constexpr float measurementAspect = float(measurementSize.x) / float(measurementSize.y);

/// The work that a quantity needs. Each level includes those before it.
enum class MeasurementLevel { Frame, Image, Timing };

/// Statistics of the camera's image.
struct ImageMetrics {
    Array2D<Rgba> image;
    ErrorCounts error;
    int minStencil = 0, maxStencil = 0;
    std::optional<double> milliseconds;
    std::optional<double> difference; ///< The fraction of the pixels that differ from the solution's.
};

/// The data that quantities are read from.
struct Measurement {
    std::shared_ptr<const Frame> frame;
    std::shared_ptr<const ImageMetrics> metrics; ///< Null with MeasurementLevel::Frame.
};

/// By technique, for the same scene. The state's own technique has the empty key.
using Measurements = std::map<QString, Measurement>;
using MeasurementLevels = std::map<QString, MeasurementLevel>;

/// Renders into its own buffers, so the views are unaffected. Throws InputError.
Measurement takeMeasurement(Renderer& renderer, const SceneState& state, MeasurementLevel level,
                            const SceneState* solution = nullptr, glm::ivec2 size = measurementSize);
Measurements takeMeasurements(Renderer& renderer, const SceneState& state, const MeasurementLevels& levels,
                              glm::ivec2 size = measurementSize);

} // namespace shadowlab
