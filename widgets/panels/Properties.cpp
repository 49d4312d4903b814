#include "widgets/panels/Properties.h"

#include "renderer/io/JsonField.h"
#include "renderer/scene/ProceduralTextures.h"
#include "renderer/scene/SceneDefaults.h"
#include "widgets/core/Actions.h"

namespace shadowlab {
namespace {

constexpr Form::Range fullRange{-JsonField::maxMagnitude, JsonField::maxMagnitude},
    nonNegativeRange{0, JsonField::maxMagnitude};

/// Creates undoable bindings to one object or light of the scene.
template <class Item>
struct Binder {
    template <class T>
    Form::Binding<T> bindAccessors(const QString& what, const std::function<T(const Item&)>& get,
                                   const std::function<void(Item&, T)>& set) const
    {
        // An editor can emit a final value after its item was deleted.
        return {[*this, get] { return exists() ? get((session.state().scene.*list)[index]) : T(); },
                [*this, what, set](T value) {
                    if (exists())
                        session.document.edit("Change the " + what, EditKind::Content,
                                              [&](SceneState& state) { set((state.scene.*list)[index], value); });
                }};
    }
    /// Binds to the field reached through the chain of member pointers.
    template <class T, class... Members>
    Form::Binding<T> bindMember(const QString& what, Members... members) const
    {
        return bindAccessors<T>(
            what, [=](const Item& item) { return T((item.*....*members)); },
            [=](Item& item, T value) { (item.*....*members) = value; });
    }
    bool exists() const { return index < (session.state().scene.*list).size(); }

    Session& session;
    std::vector<Item> Scene::* list;
    std::size_t index;
};

Material resolveMaterial(const Object& object)
{
    const Mesh& mesh = object.mesh();
    return object.finish.appliedTo(mesh.materials[mesh.sections.empty() ? 0 : mesh.sections[0].material]);
}

/// Shows a position as the scene file has it.
Form::Binding<glm::dvec3> inFileSpace(const Session& session, const Form::Binding<glm::dvec3>& position)
{
    return {[=, &session] { return session.state().scene.toFileSpace(position.get()); },
            [=, &session](glm::dvec3 value) { position.set(value - session.state().scene.origin); }};
}

void addTransformRows(Form& form, const Binder<Object>& bind, FileController& files)
{
    Session& session = bind.session;
    form.addText("Name", bind.bindAccessors<QString>("name", &Object::displayName,
                                                     [](Object& object, const QString& name) { object.name = name; }))
        ->setToolTip("What the probe and the list call it.");
    form.addTriple("Position", inFileSpace(session, bind.bindMember<glm::dvec3>("position", &Object::translate)))
        ->setToolTip("X, Y and Z. Y is up.");
    form.addTriple("Rotation", bind.bindMember<glm::dvec3>("rotation", &Object::rotate))
        ->setToolTip("In degrees: about X, then Y, then Z.");
    form.addTriple("Scale", bind.bindMember<glm::dvec3>("scale", &Object::scale))
        ->setToolTip("Along its own X, Y and Z. A negative number mirrors it.");
    if (!session.state().scene.objects[bind.index].source.shape.isEmpty())
        form.addNumber("Size", nonNegativeRange, bind.bindMember<double>("size", &Object::size))
            ->setToolTip("The shape's size, before it is scaled.");
    form.addButtons({{"Drop", [&session] { dropSelected(session); }},
                     {"Turn upright", [&session] { turnModelUpright(session); }},
                     {"Flip faces", [&files, index = bind.index] { files.flipFaces(index); }}});
}

void addMaterialRows(Form& form, const Binder<Object>& bind)
{
    form.addColor("Colour", bind.bindAccessors<glm::vec3>(
                                "colour", [](const Object& object) { return resolveMaterial(object).color; },
                                [](Object& object, glm::vec3 color) { object.finish.color = color; }))
        ->setToolTip("Its diffuse colour.");
    form.addSlider("Specular intensity", {0, 3},
                   bind.bindAccessors<double>(
                       "specular intensity", [](const Object& object) { return resolveMaterial(object).specular; },
                       [](Object& object, double shine) { object.finish.specular = float(shine); }))
        ->setToolTip("The strength of its highlight.");
    form.addColor("Emission", bind.bindAccessors<glm::vec3>(
                                  "emission", [](const Object& object) { return resolveMaterial(object).emission; },
                                  [](Object& object, glm::vec3 color) { object.finish.emission = color; }))
        ->setToolTip("Its own glow, which no shadow darkens.");
    const QStringList textures = QStringList{"its own"} + patternNames();
    form.addChoice("Texture", textures,
                   bind.bindAccessors<int>(
                       "texture",
                       [=](const Object& object) {
                           return int(std::max<qsizetype>(0, textures.indexOf(object.finish.texture.name)));
                       },
                       [=](Object& object, int i) {
                           object.finish.texture =
                               i ? ImageSource{textures[i], builtInPattern(textures[i])} : ImageSource();
                       }))
        ->setToolTip("A built-in pattern in place of its own texture.");
}

void addShadowRows(Form& form, const Binder<Object>& bind, FileController& files)
{
    form.addCheck("Casts shadows", bind.bindMember<bool>("casting", &Object::casts))
        ->setToolTip("It receives shadows either way.");
    form.addCheck("Visible", bind.bindMember<bool>("visibility", &Object::visible))
        ->setToolTip("Whether the camera sees it.");
    form.addNumber("Extrusion", nonNegativeRange,
                   bind.bindAccessors<double>(
                       "extrusion", [](const Object& object) { return object.extrusion.value_or(0); },
                       [](Object& object, double length) {
                           object.extrusion = length > 0 ? std::optional(float(length)) : std::nullopt;
                       }))
        ->setToolTip("The length of its shadow volume. 0 makes it as long as the scene needs.");

    const Object& object = bind.session.state().scene.objects[bind.index];
    const auto triangles = [](const Object& cast) {
        return double((cast.shadowModel.mesh ? *cast.shadowModel.mesh : cast.mesh()).triangleCount());
    };
    if (const double max = object.mesh().triangleCount(); max > 12)
        form.addSlider("Shadow model", {12, max, true, true},
                       {bind.bindAccessors<double>({}, triangles, {}).get,
                        [&files, index = bind.index](double count) { files.generateShadowModel(index, Index(count)); }},
                       false)
            ->setToolTip("How many triangles its shadow volume is built from. At the far right it casts for itself.");
    const auto drop = [&session = bind.session] {
        editSelectedObject(session, "Remove the shadow model", [](Object& cast) { cast.shadowModel = {}; });
    };
    std::vector<std::pair<QString, std::function<void()>>> buttons{
        {"Shadow model from file…", [&files, index = bind.index] { files.askForShadowModel(index); }}};
    if (object.shadowModel.mesh)
        buttons.emplace_back("Remove it", drop);
    form.addButtons(buttons);
}

} // namespace

Form* makeObjectForm(Session& session, FileController& files, std::size_t index)
{
    const Binder<Object> bind{session, &Scene::objects, index};
    auto* form = new Form(session.document);
    addTransformRows(*form, bind, files);
    addMaterialRows(*form, bind);
    addShadowRows(*form, bind, files);
    form->addNumber("Spin, °/s", fullRange, bind.bindMember<double>("spin", &Object::motion, &Motion::spin))
        ->setToolTip("About its own vertical, while Space animates.");
    form->addNumber("Bob height", fullRange, bind.bindMember<double>("bobbing", &Object::motion, &Motion::bob))
        ->setToolTip("How far it moves up and down, while Space animates.");
    form->addNumber("Orbit, °/s", fullRange, bind.bindMember<double>("orbit", &Object::motion, &Motion::orbit))
        ->setToolTip("About the scene's origin, while Space animates.");
    return form;
}

Form* makeLightForm(Session& session, std::size_t index)
{
    const Binder<Light> bind{session, &Scene::lights, index};
    // A light without a direction could be neither rendered nor loaded again.
    const auto vector = [&](const QString& what, glm::vec3 Light::* member) {
        return bind.bindAccessors<glm::dvec3>(
            what, [=](const Light& light) { return light.*member; },
            [=](Light& light, glm::dvec3 value) {
                Light changed = light;
                changed.*member = value;
                if (glm::length(changed.direction) > 1e-9f &&
                    (light.type != Light::Type::Spot || changed.position != changed.target))
                    light = changed;
            });
    };
    const auto changeType = [&session](Light& light, int type) {
        const Scene& scene = session.state().scene;
        const glm::vec3 centre = scene.subjectBounds().centre();
        const glm::vec3 from = light.handle(centre, 2 * scene.subjectBounds().diagonal() + 1e-6f);
        light.type = Light::Type(type);
        light.position = from == centre ? makeDefaultLight(scene.subjectBounds()).position : from;
        light.target = centre;
        light.direction = glm::normalize(centre - light.position);
    };

    auto* form = new Form(session.document);
    const Light::Type type = session.state().scene.lights[index].type;
    form->addChoice("Type", {"point", "directional", "spot"},
                    bind.bindAccessors<int>(
                        "light's type", [](const Light& light) { return int(light.type); }, changeType))
        ->setToolTip("A point light emits in all directions, a directional light has parallel rays, and a spot light "
                     "has a cone.");
    if (type == Light::Type::Directional)
        form->addTriple("Direction", vector("light's direction", &Light::direction))
            ->setToolTip("The way that its rays go: X, Y and Z.");
    else
        form->addTriple("Position", inFileSpace(session, vector("light's position", &Light::position)))
            ->setToolTip("X, Y and Z. Y is up.");
    if (type == Light::Type::Spot) {
        form->addTriple("Target", inFileSpace(session, vector("light's target", &Light::target)))
            ->setToolTip("The point that it shines at: X, Y and Z.");
        form->addSlider("Cone angle, °", {1, 170}, bind.bindMember<double>("cone angle", &Light::fov))
            ->setToolTip("Its angle from edge to edge.");
        form->addCheck("Square frustum", bind.bindMember<bool>("light's shape", &Light::square))
            ->setToolTip("Like a projector's, in place of a cone.");
    }
    // A directional light's radius is measured at distance 1.
    const double widest = type == Light::Type::Directional ? 0.2 : session.state().scene.bounds().diagonal() / 10;
    form->addSlider("Radius", {0, std::max<double>(widest, session.state().scene.lights[index].radius)},
                    bind.bindMember<double>("light's radius", &Light::radius))
        ->setToolTip("A light with a size casts a penumbra.");
    form->addColor("Colour", bind.bindMember<glm::vec3>("light's colour", &Light::color))
        ->setToolTip("The colour of its light.");
    return form;
}

Form* makeSceneForm(Session& session)
{
    const auto color = [&](const QString& what, glm::vec3 Scene::* member) {
        return Form::Binding<glm::vec3>{[&session, member] { return session.state().scene.*member; },
                                        [=, &session](glm::vec3 value) {
                                            session.document.edit(
                                                "Change the " + what, EditKind::Content,
                                                [&](SceneState& state) { state.scene.*member = value; });
                                        }};
    };
    const auto bindCamera = [&](float Camera::* member) {
        return Form::Binding<double>{[&session, member] { return session.state().scene.camera.*member; },
                                     [&session, member](double value) {
                                         session.document.edit(
                                             "Change the camera", EditKind::Experiment, [&](SceneState& state) {
                                                 Camera& camera = state.scene.camera;
                                                 camera.*member = float(value);
                                                 camera.farPlane = std::max(camera.farPlane, 1.01f * camera.nearPlane);
                                             });
                                     }};
    };
    auto* form = new Form(session.document);
    form->addColor("Ambient", color("ambient light", &Scene::ambient))
        ->setToolTip("The light that reaches a shadow too.");
    form->addColor("Background", color("background", &Scene::background))->setToolTip("Where no surface is seen.");
    form->addSlider("Field of view, °", {5, 140}, bindCamera(&Camera::fov))
        ->setToolTip("The angle from the top of the image to its bottom.");
    form->addNumber("Near plane", {1e-9, 1e9}, bindCamera(&Camera::nearPlane))
        ->setToolTip("The camera sees nothing nearer than this.");
    form->addNumber("Far plane", {1e-9, 1e11}, bindCamera(&Camera::farPlane))
        ->setToolTip("The camera sees nothing farther than this.");
    return form;
}

} // namespace shadowlab
