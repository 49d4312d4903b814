#include "renderer/scene/ParametricSurface.h"
#include "renderer/scene/Shapes.h"
#include "renderer/scene/Simplify.h"
#include "renderer/scene/Weld.h"

#include <QTest>

#include <random>

using namespace shadowlab;

namespace {

double enclosedVolume(const Mesh& mesh)
{
    double sum = 0;
    for (Index t = 0; t < mesh.triangleCount(); ++t)
        sum += glm::dot(mesh.topology.computeAreaNormal(t), glm::dvec3(mesh.topology.corner(t, 0))) / 6;
    return sum;
}

MeshData soupOf(const Mesh& mesh)
{
    MeshData soup;
    for (const Index point : mesh.topology.corners) {
        soup.indices.push_back(Index(soup.indices.size()));
        soup.vertices.positions.push_back(mesh.topology.points[point]);
    }
    return soup;
}

} // namespace

class MeshTest : public QObject {
    Q_OBJECT

private slots:
    void zeroAreaTrianglesCountOnlyWhereTheyCloseASeam()
    {
        // A tetrahedron. Point 4 splits one of its faces, and a sliver closes the T-junction.
        MeshData data{.vertices = {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.5f, 0, 0}}},
                      .indices = {0, 2, 1, 0, 3, 2, 1, 2, 3, 0, 4, 3, 4, 1, 3, 0, 1, 4}};
        // One lies along an edge, and one reaches far outside.
        data.vertices.positions.append_range(
            std::array<glm::vec3, 3>{{{0, 0.3f, 0}, {1e7f, 2e7f, 0}, {3e7f, 6e7f, 0}}});
        data.indices.append_range(std::array<Index, 6>{0, 5, 2, 0, 6, 7});
        const SharedMesh mesh = buildMesh(data);
        QCOMPARE(mesh->bounds.size(), glm::vec3(1));
        QCOMPARE(mesh->triangleCount() - mesh->repairs.degenerateTriangles, 5U);
        QCOMPARE(mesh->topology.parts.size(), 1U);
        QVERIFY(mesh->topology.parts[0].closed);
    }

    void solidShapesAreClosed()
    {
        for (const char* name : {"cube", "sphere", "torus", "teapot"}) {
            const SharedMesh mesh = builtInShape(name);
            QVERIFY2(mesh->topology.openEdges().empty() && mesh->topology.irregularEdges.empty(), name);
            QVERIFY2(std::abs(mesh->bounds.size().x - 1) < 0.002, name);
        }
        QCOMPARE(builtInShape("teapot")->topology.parts.size(), 3u);
        QCOMPARE(builtInShape("pillar")->topology.openEdges().size(), 2u * 8);
        QVERIFY(std::abs(enclosedVolume(*builtInShape("sphere")) - M_PI / 6) < 0.005);
    }

    void convexHullBoundsMesh()
    {
        std::mt19937 random(1);
        std::normal_distribution<float> any;
        for (const char* name : {"sphere", "torus", "teapot"}) {
            const SharedMesh mesh = builtInShape(name);
            QCOMPARE_LT(mesh->hull.size(), 250U);
            for (int round = 0; round < 200; ++round) {
                const glm::vec3 direction = glm::normalize(glm::vec3{any(random), any(random), any(random)});
                const auto along = [&](glm::vec3 point) { return glm::dot(point, direction); };
                const float spare = along(std::ranges::max(mesh->hull, {}, along)) -
                                    along(std::ranges::max(mesh->topology.points, {}, along));
                QVERIFY2(spare >= 0 && spare < 0.06f, name);
            }
        }
    }

    void flatMeshHasConvexHull()
    {
        MeshData disc;
        addSurface(disc, {64, 16}, [](float u, float v) {
            return v * glm::vec3(std::cos(glm::radians(360 * u)), 0, std::sin(glm::radians(360 * u)));
        });
        const SharedMesh mesh = buildMesh(disc);
        QCOMPARE_GE(mesh->hull.size(), 16U);
        for (const glm::vec3 corner : mesh->hull)
            QCOMPARE_LT(glm::length(corner), 1.04f);
    }

    void repairsRandomWinding()
    {
        std::mt19937 random(1);
        MeshData soup = soupOf(*builtInShape("torus"));
        for (std::size_t i = 0; i < soup.indices.size(); i += 3)
            if (random() % 3 != 0)
                std::swap(soup.indices[i], soup.indices[i + 1]);
        const SharedMesh mesh = buildMesh(soup);
        QVERIFY(mesh->topology.irregularEdges.empty());
        QVERIFY(mesh->sections.at(0).solid);
        QVERIFY(std::abs(enclosedVolume(*mesh) - enclosedVolume(*builtInShape("torus"))) < 1e-6);
    }

    void drawnTrianglesMatchTheTopology()
    {
        const SharedMesh mesh = builtInShape("teapot");
        const Indices& indices = mesh->indices->get();
        QCOMPARE(indices.size(), mesh->topology.corners.size());
        for (std::size_t i = 0; i < indices.size(); ++i)
            QVERIFY(mesh->vertices->get().positions[indices[i]] == mesh->topology.points[mesh->topology.corners[i]]);
    }

    void normalsSplitAtCreases()
    {
        const Vertices& cube = builtInShape("cube")->vertices->get();
        QCOMPARE(cube.positions.size(), 24u);
        for (std::size_t i = 0; i < 24; ++i)
            QCOMPARE(glm::dot(cube.normals[i], cube.positions[i]), 0.5f);
        const Vertices& sphere = builtInShape("sphere")->vertices->get();
        for (std::size_t i = 0; i < sphere.positions.size(); ++i)
            QVERIFY(glm::dot(sphere.normals[i], glm::normalize(sphere.positions[i])) > 0.995f);
    }

    void replacesContradictoryNormals()
    {
        using MakeNormal = glm::vec3 (*)(glm::vec3 position);
        for (const MakeNormal makeNormal : {+[](glm::vec3) { return glm::vec3(0, 0, 1); },
                                            +[](glm::vec3 p) { return glm::normalize(glm::vec3(p.x, -p.z, p.y)); }}) {
            for (const char* shape : {"cube", "sphere"}) {
                MeshData data = soupOf(*builtInShape(shape));
                for (const glm::vec3 position : data.vertices.positions)
                    data.vertices.normals.push_back(makeNormal(position));
                const SharedMesh mesh = buildMesh(data);
                const Vertices& vertices = mesh->vertices->get();
                for (std::size_t i = 0; i < vertices.positions.size(); ++i)
                    QVERIFY2(glm::dot(vertices.normals[i], vertices.positions[i]) > 0.49f, shape);
            }
        }
    }

    void keepsPlausibleNormals()
    {
        const auto keepsNormals = [](const MeshData& data) {
            const SharedMesh mesh = buildMesh(data);
            return std::ranges::all_of(mesh->vertices->get().normals, [&](glm::vec3 normal) {
                return std::ranges::contains(data.vertices.normals, normal);
            });
        };
        MeshData smoothCube = soupOf(*builtInShape("cube"));
        for (const glm::vec3 position : smoothCube.vertices.positions)
            smoothCube.vertices.normals.push_back(glm::normalize(position));
        QVERIFY(keepsNormals(smoothCube));
        for (glm::vec3& normal : smoothCube.vertices.normals)
            normal = -normal;
        QVERIFY(keepsNormals(smoothCube));

        MeshData card{.vertices = {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}, .indices = {0, 1, 2}};
        card.vertices.normals.assign(3, {0, 1, 0});
        QVERIFY(keepsNormals(card));
        card.vertices.normals.assign(3, {1, 0, 0});
        QVERIFY(!keepsNormals(card));
        card.materials[0].alphaMode = AlphaMode::Mask;
        QVERIFY(keepsNormals(card));
    }

    void dropsInvalidTriangles()
    {
        MeshData soup = soupOf(*builtInShape("cube"));
        soup.vertices.positions.emplace_back(NAN, 0, 0);
        soup.indices.insert(soup.indices.end(), {0, 1, 36, 2, 2, 1});
        const SharedMesh mesh = buildMesh(soup);
        QCOMPARE(mesh->triangleCount(), 12u);
        QCOMPARE(mesh->repairs.nonFiniteTriangles, 1u);
        QCOMPARE(buildMesh({})->triangleCount(), 0u);
    }

    void weldsOnlyNearbyPoints()
    {
        for (unsigned seed = 0; seed < 30; ++seed) {
            std::mt19937 random(seed);
            std::uniform_real_distribution<float> any(-1, 1);
            const float scale = std::pow(10.f, 6 * any(random));
            std::vector<glm::vec3> positions{glm::vec3(-scale), glm::vec3(scale)};
            std::vector<glm::ivec3> cells{glm::ivec3(-20), glm::ivec3(20)};
            for (int i = 0; i < 400; ++i) {
                cells.emplace_back(random() % 5, random() % 5, random() % 5);
                const glm::vec3 jitter = glm::vec3(any(random), any(random), any(random)) * 5e-7f;
                positions.push_back((glm::vec3(cells.back()) * 1e-5f + jitter) * scale);
            }
            const Weld welded = weld(positions);
            for (std::size_t a = 0; a < positions.size(); ++a)
                for (std::size_t b = 0; b < a; ++b)
                    QCOMPARE(welded.pointOfVertex[a] == welded.pointOfVertex[b], cells[a] == cells[b]);
        }
    }

    void simplificationPreservesShape()
    {
        const SharedMesh coarse = simplified(*builtInShape("sphere"), 200);
        QVERIFY(coarse->triangleCount() <= 200 && coarse->triangleCount() > 150);
        QVERIFY(coarse->topology.openEdges().empty());
        QVERIFY(enclosedVolume(*coarse) > 0.9 * M_PI / 6);
    }
};

QTEST_APPLESS_MAIN(MeshTest)
#include "MeshTest.moc"
