#pragma once

#include "renderer/scene/Bounds.h"
#include "renderer/scene/Geometry.h"

namespace shadowlab {

/// Triangle adjacency after welding. Shadow volumes are built from this.
struct Topology {
    /// An edge with one triangle, or with two that agree on their winding.
    struct Edge {
        Index from, to;
        Index forward;  ///< The triangle that runs from `from` to `to`.
        Index backward; ///< The triangle that runs the other way, or triangleCount() if the edge is open.
    };
    struct EdgeUse {
        Index triangle;
        bool forward;
    };
    /// Any other edge: one with three or more triangles, or with two of inconsistent winding.
    struct NonManifoldEdge {
        Index from, to;
        std::vector<EdgeUse> uses;
    };
    /// Triangles that are joined edge to edge.
    struct Part {
        Bounds bounds;
        Index triangleCount = 0;
        bool closed = true;
        bool isSingleSided = false; ///< It keeps the file's winding.
        bool isInverted = false;    ///< Closed, but wound to face inwards. Only a single-sided part can be.

        /// Closed, and wound counter-clockwise as seen from outside.
        bool isSolid() const { return closed && !isInverted; }
    };

    std::vector<glm::vec3> points;
    Indices corners; ///< Three points for each triangle.
    std::vector<Edge> edges;
    std::vector<NonManifoldEdge> irregularEdges;
    std::vector<Part> parts;
    Indices partOfTriangle;

    Index triangleCount() const { return Index(corners.size() / 3); }
    glm::vec3 corner(Index triangle, int which) const { return points[corners[3 * triangle + which]]; }
    glm::dvec3 computeAreaNormal(Index triangle) const
    {
        return areaNormal(corner(triangle, 0), corner(triangle, 1), corner(triangle, 2));
    }
    bool isOpen(const Edge& edge) const { return edge.backward == triangleCount(); }

    /// Pairs of points.
    Indices openEdges() const;
    Indices nonManifoldEdges() const;

    /// Fills `edges` and `irregularEdges` from `corners`.
    void findEdges();
    /// Fills `parts`, and flips two-sided triangles so that each part has consistent winding, outward if it is closed.
    /// Returns which triangles were flipped. If any was, findEdges() must be called again.
    std::vector<bool> findAndOrientParts(const std::vector<bool>& isSingleSided);
};

} // namespace shadowlab
