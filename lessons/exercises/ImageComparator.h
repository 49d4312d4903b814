#pragma once

#include "lessons/exercises/Exercise.h"
#include "lessons/exercises/ShaderValidationRun.h"
#include "renderer/rays/RayScene.h"
#include "renderer/views/Colors.h"

#include <QImage>

namespace shadowlab {

inline constexpr glm::ivec2 gradingSize{384, 256};
inline constexpr Rgba hardEdgeColor{255, 255, 255, 255};

enum class ErrorKind : std::uint8_t { None, WronglyLit, WronglyDark, HardEdge };

/// How one image compares with the ground truth.
struct ComparisonResult {
    VisibilityImage image;
    Array2D<ErrorKind> errors;
    bool passed = false;
    QString summary;
    /// The mean visibility of the lit pixels minus that of the shadowed ones: 1 if exact, -1 if inverted.
    double contrast = 0;
    double accuracy = 0;                   ///< From 0 to 1.
    std::optional<int> constantVisibility; ///< Set if all compared pixels are equal.
};

/// Compares images with the ray-traced ground truth of one scene.
class ImageComparator {
public:
    /// Throws InputError if the camera sees too little shadow.
    ImageComparator(const TestScene& scene, RayTracer& tracer);

    ComparisonResult compare(const VisibilityImage& image) const;
    /// The scene with the answer's shadows, and its errors in the error view's colours.
    QImage paintErrors(const ComparisonResult& result) const;

private:
    /// Ignored is the sky, a surface that faces away from the light, or one on which the technique casts nothing.
    enum class Expected : std::uint8_t { Ignored, Lit, Shadowed };
    struct Pixel {
        Expected expected = Expected::Ignored;
        int planeIndex = -1;     ///< The object's index, if it is a plane.
        float brightness = 0;    ///< Shows the scene's shape. 0 is the sky.
        bool isInterior = false; ///< Every pixel within the margin has the same expected value.
        bool isEdge = false;     ///< It borders a shadow edge on a plane.
    };

    void traceGroundTruth(const SceneState& state, const RayScene& rays);
    void classifyEdge(glm::ivec2 position);
    ErrorKind classifyError(const Pixel& pixel, int visibility) const;

    Tolerance m_tolerance;
    Array2D<Pixel> m_groundTruth{gradingSize};
    std::size_t m_litCount = 0, m_shadowedCount = 0, m_edgeCount = 0;
};

/// From 0 to 1: how far two answers have the same errors in the same regions of the same scenes.
double computeErrorSimilarity(const std::vector<ComparisonResult>& first, const std::vector<ComparisonResult>& second);

} // namespace shadowlab
