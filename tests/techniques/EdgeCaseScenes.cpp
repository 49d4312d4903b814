#include "tests/techniques/EdgeCaseScenes.h"

#include "tests/support/Scenes.h"

namespace shadowlab::test {
namespace {

using NamedScenes = std::map<QString, Scene>;

Scene twoShapes()
{
    return makeFloorScene(
        {makeShapeObject("torus", 3, {-1, 2, 0}, {20, 0, 10}), makeShapeObject("cube", 1.5, {2, 0.75, 1}, {0, 30, 0})});
}

Scene litBy(const Light& light, Scene scene = twoShapes())
{
    scene.lights = {light};
    return scene;
}

Scene seenFrom(glm::vec3 eye, Scene scene = twoShapes())
{
    scene.camera.position = eye;
    return scene;
}

Object casting(Object object)
{
    object.casts = true;
    return object;
}

NamedScenes awkwardLights()
{
    using enum Light::Type;
    Scene indoors = litBy({.position = {-3, 5, 1}});
    indoors.objects.push_back(makeShapeObject("cube", 22, {0, 10, 0}));
    return {
        {"light overhead", litBy({.position = {0.5f, 9, 0.5f}})},
        {"light at the eye", litBy({.position = twoShapes().camera.position})},
        {"light in the near plane", litBy({.position = twoShapes().camera.position + glm::vec3(3, -0.11f, -0.16f)})},
        {"light between the casters", litBy({.position = {1, 2, 0}})},
        {"light inside a caster", litBy({.position = {2, 0.75f, 1}})},
        {"light inside a room", indoors},
        {"light in the hole of a ring", litBy({.position = {-1, 2, 0}})},
        {"light just over a caster", litBy({.position = {2, 1.55f, 1}})},
        {"light under the floor", litBy({.position = {-2, -4, 3}})},
        {"light far away", litBy({.position = {-5e4f, 8e4f, 2e4f}})},
        {"sun overhead", litBy({.type = Directional, .direction = {0, -1, 0}})},
        {"sun low", litBy({.type = Directional, .direction = {1, -0.3f, 0.2f}})},
        {"sun from below", litBy({.type = Directional, .direction = {0.3f, 1, -1}})},
        {"spot narrow", litBy({.type = Spot, .position = {-5, 8, 2}, .target = {1, 0, -1}, .fov = 14})},
        {"spot wide", litBy({.type = Spot, .position = {0.5f, 3, 1}, .target = {0.5f, 0, 0}, .fov = 160})},
        {"spot past the casters", litBy({.type = Spot, .position = {0, 3, 3}, .target = {-3, 0, 4}, .fov = 50})},
        {"spot square", litBy({.type = Spot, .position = {-3, 6, 2}, .fov = 60, .square = true})}};
}

NamedScenes awkwardCasters()
{
    Scene farApart = twoShapes(), vastFloor = twoShapes(), offCentre = twoShapes();
    farApart.objects.push_back(makeShapeObject("sphere", 0.01, {-4.9, 7.9, 2}));
    vastFloor.objects[0].size = 2000;
    const glm::vec3 shift(300, -200, 100);
    for (Object& object : offCentre.objects)
        object.translate += shift;
    for (glm::vec3* point : {&offCentre.camera.position, &offCentre.camera.target, &offCentre.lights[0].position})
        *point += shift;
    Scene floorCasts = twoShapes();
    floorCasts.objects[0].casts = true;
    return {
        {"no casters", makeFloorScene({})},
        {"flat caster", makeFloorScene({casting(makeShapeObject("plane", 3, {0, 2, 0}))})},
        {"flat caster under the sun", litBy({.type = Light::Type::Directional, .direction = {0, -1, 0}},
                                            makeFloorScene({casting(makeShapeObject("plane", 3, {0, 2, 0}))}))},
        {"flat caster edge on",
         litBy({.position = {0, 8, 0}}, makeFloorScene({casting(makeShapeObject("plane", 3, {0, 2, 0}, {90, 0, 0}))}))},
        {"tiny caster", makeFloorScene({makeShapeObject("cube", 1e-4, {0, 1, 0})})},
        {"tiny caster by the light", makeFloorScene({makeShapeObject("sphere", 0.01, {-4.975, 7.96, 1.99})})},
        {"casters far apart in depth", farApart},
        {"caster through the floor", makeFloorScene({makeShapeObject("torus", 4, {0, 0.5, 0}, {70, 20, 0})})},
        {"caster taller than the light", makeFloorScene({makeShapeObject("torus", 12, {1, 5, -2}, {90, 0, 0})})},
        {"floor casts", floorCasts},
        {"floor vast", vastFloor},
        {"off centre", offCentre},
        {"size 1e-6", makeScaledScene(twoShapes(), 1e-6)},
        {"size 1e6", makeScaledScene(twoShapes(), 1e6)},
        {"eye in a shadow", seenFrom({0.9f, 0.5f, -0.5f}, makeFloorScene({makeShapeObject("cube", 2, {-1, 3, 0.3})}))},
        {"eye inside a caster", seenFrom({2, 0.75f, 1})},
        {"eye under the floor", seenFrom({1, -3, 9})}};
}

} // namespace

const std::map<QString, Scene>& getEdgeCaseScenes()
{
    static const NamedScenes all = [] {
        NamedScenes scenes = awkwardLights();
        scenes.merge(awkwardCasters());
        return scenes;
    }();
    return all;
}

} // namespace shadowlab::test
