#pragma once

#include "renderer/scene/SceneState.h"

#include <random>

namespace shadowlab::test {

/// Each setting is written as on the command line: "map.size=64".
SceneState withSettings(SceneState state, const QStringList& settings);
SceneState makeSceneState(Scene scene, const QString& technique, const QStringList& settings = {});

Object makeShapeObject(const QString& shape, double size, glm::dvec3 centre, glm::dvec3 degrees = {});
Object makeMeshObject(MeshData data);
/// A ball with bumps that shadow each other. With a `height` under 1, its top is cut off.
Object makeBumpyBall(int stepCount, float height);
Object makeSkyDome();

enum class Facing { Outward, Inward };
/// Leaves out the faces on the sides in `omittedSides`, such as "+z -y".
void addBox(MeshData& data, const Bounds& box, Index material = 0, Facing facing = Facing::Outward,
            const QString& omittedSides = {});
/// Counter-clockwise from the side that `across` × `up` points to, with texture coordinates from 0 to 1.
void addQuad(MeshData& data, glm::vec3 corner, glm::vec3 across, glm::vec3 up, Index material = 0);

/// The objects come after a floor of side 12 at y = 0. The camera looks down from the front, and a point light from
/// the left.
Scene makeFloorScene(const std::vector<Object>& objects);
/// Scales every length in `scene` by `factor`, which leaves the image unchanged.
Scene makeScaledScene(Scene scene, double factor);

/// Reproducible across standard libraries, unlike the standard distributions.
class SeededRandom {
public:
    explicit SeededRandom(unsigned seed) : m_engine(seed) {}

    float between(float minimum, float maximum);
    glm::vec3 within(glm::vec3 minimum, glm::vec3 maximum);
    int below(int count) { return int(m_engine() % unsigned(count)); }

private:
    std::mt19937 m_engine;
};

/// Random triangles over a few shared points, with open edges, non-manifold edges and mixed winding.
MeshData makeRandomTriangleSoup(SeededRandom& random);
/// Shapes and soups over a floor, some of them mirrored, with any kind of light and a camera that may be in a shadow.
Scene makeRandomScene(unsigned seed);

} // namespace shadowlab::test
