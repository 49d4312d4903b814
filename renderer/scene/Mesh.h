#pragma once

#include "renderer/core/Progress.h"
#include "renderer/scene/BoundaryLoops.h"
#include "renderer/scene/Camera.h"
#include "renderer/scene/Light.h"
#include "renderer/scene/Material.h"
#include "renderer/scene/Topology.h"

#include <QStringList>

#include <functional>
#include <optional>

namespace shadowlab {

/// Diagnostics from importing a file.
struct ImportNotes {
    QStringList warnings; ///< Whole sentences.
    QStringList missingTextures;
    int loadedTextures = 0;
};

/// The camera and the lights that a model file defines, in the space of the mesh's positions.
struct EmbeddedSetup {
    std::optional<Camera> camera; ///< Its target gives only the direction. Its clipping planes are not used.
    std::vector<Light> lights;    ///< The brightest first, with its largest colour component scaled to 1.
};

/// An unprocessed triangle soup with arbitrary winding.
struct MeshData {
    Vertices vertices; ///< A zero normal, or none at all, is computed from the triangles.
    Indices indices;
    Indices materialOfTriangle; ///< May be empty if there is one material.
    std::vector<Material> materials{Material()};
    /// Positions are relative to this, which preserves float precision for a model far from its file's origin.
    glm::dvec3 origin{0};
    ImportNotes notes;
    EmbeddedSetup setup;

    /// Removes the triangles for whose index `shouldKeep` is false, and returns how many there were.
    Index keepTriangles(const std::function<bool(Index)>& shouldKeep);
};

/// A model that is ready to draw and to cast shadows. It is immutable, and shared by all states that show it.
struct Mesh {
    /// A run of triangles that is drawn in one call.
    struct Section {
        Index firstTriangle, triangleCount;
        Index material;
        bool solid; ///< Closed, wound outwards and without alpha test, so back faces are hidden from outside.
        Bounds bounds;
    };
    /// Counts of the defects that buildMesh() found.
    struct Repairs {
        Index nonFiniteTriangles = 0; ///< Dropped.
        Index flippedTriangles = 0;
        Index degenerateTriangles = 0; ///< With no area, but kept because they close a seam.
        Index nonOpaqueTriangles = 0;  ///< Invisible, or only in the translucent layer.
    };

    SharedVertices vertices;
    SharedIndices indices;
    std::vector<Section> sections;
    std::vector<Material> materials;
    Topology topology;             ///< Its triangles are in the order of `indices`.
    std::vector<glm::vec4> planes; ///< Of the triangles.
    /// Point i of the topology is vertex 2i here, and its extruded copy is vertex 2i + 1.
    SharedVertices volumeVertices;
    std::vector<BoundaryLoop> boundaryLoops; ///< If the open parts are solids but for these, and have no cut-outs.
    // The layers that cast no shadow, or null. They have this mesh's space and materials.
    std::shared_ptr<const Mesh> translucent; ///< Triangles with blended fragments. Those with opaque ones are in both.
    std::shared_ptr<const Mesh> backdrop;    ///< A sky dome.

    Bounds bounds;               ///< With the translucent layer, and without the backdrop.
    std::vector<glm::vec3> hull; ///< A few points whose convex hull holds the mesh more tightly than `bounds`.
    glm::dvec3 origin{0};
    Repairs repairs;
    ImportNotes notes;
    EmbeddedSetup setup;

    Index triangleCount() const { return topology.triangleCount(); }
    const Section& findSection(Index triangle) const;
    /// For a mesh that is derived from `original`: takes its other layers, and the bounds that hold them.
    void copyLayersFrom(const Mesh& original);
};

using SharedMesh = std::shared_ptr<const Mesh>;

/// Merges identical vertices, which many formats duplicate, so that the vertex cache is effective.
void deduplicateVertices(MeshData& data);
/// Cleans, welds, orients and orders the triangles. Every index must be in range.
std::shared_ptr<Mesh> buildMesh(MeshData data, const Progress& progress = {});

} // namespace shadowlab
