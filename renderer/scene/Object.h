#pragma once

#include "renderer/scene/Mesh.h"

#include <optional>

namespace shadowlab {

/// A mesh and the reference to it that a scene file stores.
struct MeshSource {
    QString shape;       ///< A built-in shape, or
    QString model;       ///< a file's absolute path, or
    Index triangles = 0; ///< for a shadow model, the visible mesh simplified to this many triangles.
    SharedMesh mesh;
    bool missing = false; ///< The file was not there, and `mesh` is a placeholder.
    bool flipped = false; ///< Its triangles are wound the other way than in the file.

    bool operator==(const MeshSource&) const = default;
};

/// An image and the reference to it that a scene file stores.
struct ImageSource {
    QString name; ///< A built-in pattern, or a file's absolute path.
    SharedImage image;

    bool operator==(const ImageSource&) const = default;
};

/// Changes to all of a mesh's own materials.
struct MaterialOverride {
    std::optional<glm::vec3> color;
    std::optional<float> specular; ///< Specular intensity.
    std::optional<glm::vec3> emission;
    ImageSource texture;

    Material appliedTo(Material material) const;
    bool operator==(const MaterialOverride&) const = default;
};

struct Motion {
    float spin = 0;  ///< Degrees a second, about the vertical through the object's own origin.
    float bob = 0;   ///< The height of a vertical oscillation with a period of two seconds.
    float orbit = 0; ///< Degrees a second, about the y axis through the scene's origin.

    bool operator==(const Motion&) const = default;
};

struct Object {
    QString name;
    MeshSource source;
    double size = 1; ///< A built-in shape's longest side.
    glm::dvec3 scale{1};
    glm::dvec3 rotate{0}; ///< Degrees about X, then Y, then Z.
    glm::dvec3 translate{0};
    MaterialOverride finish;
    Motion motion;
    bool casts = true;
    bool visible = true;
    bool backdrop = false;          ///< A sky: it is drawn unlit, and is no part of the scene's bounds.
    MeshSource shadowModel;         ///< Shadow volumes are built from this, if it has a mesh.
    std::optional<float> extrusion; ///< The shadow volume's length. The default spans the scene.

    static Object ofShape(const QString& shape, double size);

    const Mesh& mesh() const { return *source.mesh; }
    bool isPlane() const { return source.shape == "plane"; }
    Material getMaterial(const Mesh::Section& section) const
    {
        return finish.appliedTo(mesh().materials[section.material]);
    }
    /// A copy with another mesh, such as a layer of its own.
    Object withMesh(SharedMesh otherMesh) const;
    bool hasCutouts() const;
    QString displayName() const;

    /// The model matrix of `mesh`, which is this object's mesh or its shadow model, at `time` seconds.
    glm::mat4 worldFromModel(const Mesh& mesh, double time) const;
    Bounds bounds(double time) const;
    /// Translates the object vertically so that its lowest point is at `height`.
    void setBaseHeight(double height);

    bool operator==(const Object&) const = default;
};

} // namespace shadowlab
