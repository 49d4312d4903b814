#pragma once

#include "renderer/techniques/Techniques.h"
#include "widgets/core/Session.h"

namespace shadowlab {

// Operations shared by the menus, the panels and the views.

void chooseTechnique(Document& document, const QString& id);
void changeSetting(Document& document, const SettingInfo& setting, const SettingValue& value);
void applyPreset(Session& session, const Preset& preset);

/// Cycles through wireframe, transparent polygons and shadows only. Switches to shadow volumes if necessary.
void cycleVolumeDisplay(Document& document);
/// Doubles or halves the number of volumetric lighting planes.
void changePlaneCount(Document& document, int direction);

/// Shows the first `steps` passes, or the whole frame for std::nullopt.
void stepTo(Session& session, std::optional<std::size_t> steps);
/// Stepping forwards cycles from the whole frame to pass 0, and from the last pass to the whole frame.
void stepBy(Session& session, int passes);

void pin(Document& document, std::optional<glm::vec3> point);
/// Pins the hovered point, or else the centre of the camera's image.
void pinHoveredPoint(Session& session);
/// Moves the probe by `pixels` of the camera's image, with y upwards.
void nudgePin(Session& session, glm::ivec2 pixels);

void useDefaultCameraAndLight(Document& document);
/// Orbits the light around its target.
void orbitLight(Document& document, std::size_t light, glm::vec2 degrees);

/// Does nothing unless an object is selected.
void editSelectedObject(Session& session, const QString& name, const std::function<void(Object&)>& change);
void addObject(Session& session, const MeshSource& source);
void addLight(Session& session, Light::Type type);
void duplicateSelected(Session& session);
void deleteSelected(Session& session);
void dropSelected(Session& session);

/// The selected object, or else the scene's first model.
std::optional<std::size_t> findTargetModel(const Session& session);
void turnModelUpright(Session& session);

} // namespace shadowlab
