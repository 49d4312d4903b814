#include "widgets/core/Actions.h"

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/frame/SceneDraws.h"
#include "renderer/frame/Schedule.h"
#include "renderer/io/ModelScene.h"
#include "renderer/io/SceneReader.h"
#include "renderer/scene/SceneDefaults.h"
#include "renderer/scene/SceneOperations.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"

#include <algorithm>

namespace shadowlab {
namespace {

/// The passes of the current state, or null if the latest frame has another technique or other settings.
const Passes* findCurrentPasses(const Session& session)
{
    const Frame* frame = session.frame().get();
    const SceneState& state = session.state();
    return frame && frame->state.technique == state.technique && frame->state.settings == state.settings
               ? &frame->plan.passes
               : nullptr;
}

/// Adds an Object or a Light to the scene, and selects it.
template <class Item>
void append(Session& session, const QString& name, const Item& item)
{
    constexpr bool isLight = std::is_same_v<Item, Light>;
    constexpr std::size_t maxCount = isLight ? maxLights : maxObjectCount;
    constexpr auto list = std::get<isLight>(std::pair(&Scene::objects, &Scene::lights));
    const std::size_t index = (session.state().scene.*list).size();
    if (index >= maxCount) {
        session.document.notify(
            {Notification::Kind::Warning,
             QString("A scene can have %1 %2 at most.").arg(maxCount).arg(isLight ? "lights" : "objects")});
        return;
    }
    session.document.edit(name, EditKind::Content, [&](SceneState& state) { (state.scene.*list).push_back(item); });
    session.selection.select({isLight ? Selection::Kind::Light : Selection::Kind::Object, index});
}

} // namespace

void chooseTechnique(Document& document, const QString& id)
{
    document.edit("Change the technique", EditKind::Experiment, [&](SceneState& state) {
        if (std::exchange(state.technique, id) != id)
            state.pass = {};
    });
}

void changeSetting(Document& document, const SettingInfo& setting, const SettingValue& value)
{
    document.edit("Change " + setting.label.toLower(), EditKind::Experiment,
                  [&](SceneState& state) { state.settings.set(setting, value); });
}

void applyPreset(Session& session, const Preset& preset)
{
    session.document.edit(preset.title, EditKind::Experiment, [&](SceneState& state) {
        state.pass = {};
        for (const auto& [setting, value] : preset.settings)
            state.settings.set(*setting, value);
    });
    session.selection.setHighlightedView(findViewById(preset.view));
}

void cycleVolumeDisplay(Document& document)
{
    const Setting<VolumeShow>& show = setting::volumeShow;
    document.edit("Show the volumes", EditKind::Experiment, [&](SceneState& state) {
        const bool hadVolumes = findTechnique(std::exchange(state.technique, "volume")).capabilities.hasShadowVolumes;
        const int current = hadVolumes ? int(state.settings[show]) : 0;
        state.settings.set(show, show.choices[(current + 1) % show.choices.size()]);
        state.pass = {};
    });
}

void changePlaneCount(Document& document, int direction)
{
    if (!getCapabilities(document.state()).projectsSlide)
        return;
    const SettingInfo& planes = findSetting("projector.planes");
    const int current = std::get<int>(document.state().settings.value(planes));
    changeSetting(document, planes, direction > 0 ? std::clamp(2 * current, 1, int(planes.maximum)) : current / 2);
}

void stepTo(Session& session, std::optional<std::size_t> steps)
{
    const Passes* passes = findCurrentPasses(session);
    session.document.editWithoutUndo([&](SceneState& state) {
        state.passFraction = 1;
        if (steps)
            state.pass = passes ? makeCursor(*passes, *steps) : int(*steps);
        else
            state.pass = {};
    });
}

void stepBy(Session& session, int passes)
{
    if (!session.frame())
        return;
    const PassCursor& cursor = session.state().pass;
    const Passes& framePasses = session.frame()->plan.passes;
    // Until the new technique's first frame arrives, its passes are unknown, so step by index.
    const std::optional<std::size_t> current = std::holds_alternative<int>(cursor) && !findCurrentPasses(session)
                                                   ? std::get<int>(cursor)
                                                   : getStepCount(framePasses, cursor);
    stepTo(session, !current && passes > 0
                        ? 0
                        : std::max<std::ptrdiff_t>(std::ptrdiff_t(current.value_or(framePasses.size())) + passes, 0));
}

void pin(Document& document, std::optional<glm::vec3> point)
{
    document.editWithoutUndo([&](SceneState& state) { state.probe = point; });
}

void pinHoveredPoint(Session& session)
{
    if (session.selection.hoverHit())
        return pin(session.document, session.selection.hoverHit()->position);
    // Snapping to a surface needs the BVH, which the render thread builds for the first frame with a probe.
    const glm::vec3 middle = session.state().scene.camera.target;
    pin(session.document, middle);
    auto* connectionContext = new QObject(&session.latestFrame);
    QObject::connect(&session.latestFrame, &LatestFrame::changed, connectionContext,
                     [&session, connectionContext, middle] {
                         const bool stillPinned = session.state().probe == middle;
                         if (stillPinned && !session.frame()->probe)
                             return;
                         session.latestFrame.disconnect(connectionContext);
                         connectionContext->deleteLater();
                         if (stillPinned)
                             nudgePin(session, {});
                     });
}

void nudgePin(Session& session, glm::ivec2 pixels)
{
    const ViewImage* camera = session.frame() ? session.frame()->findViewImage(View::Camera) : nullptr;
    const SceneState& state = session.state();
    if (!camera || !state.probe || !session.frame()->probe)
        return;
    const glm::ivec2 size = camera->texture->size;
    const glm::ivec2 from =
        projectToPixel(state.scene.camera.viewpoint(float(size.x) / float(size.y)), size, *state.probe)
            .value_or(size / 2);
    pin(session.document, unprojectPixel(*session.rayTracer, state.scene, size,
                                         glm::clamp(from + pixels * glm::ivec2(1, -1), {0, 0}, size - 1)));
}

void useDefaultCameraAndLight(Document& document)
{
    document.edit("Use the default camera and light", EditKind::Content,
                  [](SceneState& state) { resetCameraAndLights(state.scene); });
}

void orbitLight(Document& document, std::size_t light, glm::vec2 degrees)
{
    if (light >= document.state().scene.lights.size())
        return;
    document.edit("Move the light", EditKind::Experiment, [&](SceneState& state) {
        Light& moved = state.scene.lights[light];
        const glm::vec3 centre = moved.type == Light::Type::Spot ? moved.target : state.scene.subjectBounds().centre();
        moved.moveHandle(centre, orbitAbout(centre, state.scene.lightHandle(light), degrees));
    });
}

void editSelectedObject(Session& session, const QString& name, const std::function<void(Object&)>& change)
{
    if (const Selection selection = session.selection.current(); selection.kind == Selection::Kind::Object)
        session.document.edit(name, EditKind::Content,
                              [&](SceneState& state) { change(state.scene.objects[selection.index]); });
}

void addObject(Session& session, const MeshSource& source)
{
    append(session, "Add an object", makePositionedObject(session.state().scene, source));
}

void addLight(Session& session, Light::Type type)
{
    const Scene& scene = session.state().scene;
    const Bounds subject = scene.subjectBounds();
    Light light = makeDefaultLight(subject);
    light.type = type;
    light.position = orbitAbout(subject.centre(), light.position, {95 * scene.lights.size(), 0});
    light.target = subject.centre();
    light.direction = glm::normalize(light.target - light.position);
    // A second white light would wash out the first one's shadows.
    const std::array<glm::vec3, maxLights> colors{
        {{1, 1, 1}, {0.15f, 0.3f, 0.6f}, {0.55f, 0.25f, 0.1f}, {0.1f, 0.4f, 0.15f}}};
    light.color = colors[scene.lights.size() % maxLights];
    append(session, "Add a light", light);
}

void duplicateSelected(Session& session)
{
    const Scene& scene = session.state().scene;
    const auto [kind, index] = session.selection.current();
    if (kind == Selection::Kind::Object) {
        append(session, "Duplicate", makeDuplicateObject(scene.objects[index]));
    } else if (kind == Selection::Kind::Light) {
        Light copy = scene.lights[index];
        copy.turn(30);
        append(session, "Duplicate", copy);
    }
}

void deleteSelected(Session& session)
{
    const Selection selection = session.selection.current();
    session.selection.select({});
    session.document.edit("Delete", EditKind::Content, [&](SceneState& state) {
        if (selection.kind == Selection::Kind::Object)
            state.scene.objects.erase(state.scene.objects.begin() + std::ptrdiff_t(selection.index));
        else if (selection.kind == Selection::Kind::Light)
            state.scene.lights.erase(state.scene.lights.begin() + std::ptrdiff_t(selection.index));
    });
}

void dropSelected(Session& session)
{
    editSelectedObject(session, "Drop to the ground",
                       [&](Object& object) { object.setBaseHeight(findGroundHeight(session.state().scene, object)); });
}

std::optional<std::size_t> findTargetModel(const Session& session)
{
    if (session.selection.current().kind == Selection::Kind::Object)
        return session.selection.current().index;
    const std::vector<Object>& objects = session.state().scene.objects;
    const auto found =
        std::ranges::find_if(objects, [](const Object& object) { return isSurface(object) && !object.isPlane(); });
    return found == objects.end() ? std::nullopt : std::optional<std::size_t>(found - objects.begin());
}

void turnModelUpright(Session& session)
{
    if (const std::optional<std::size_t> index = findTargetModel(session))
        session.document.edit("Turn upright", EditKind::Content,
                              [&](SceneState& state) { rotateUpright(state.scene.objects[*index]); });
}

} // namespace shadowlab
