#pragma once

#include "widgets/files/FileController.h"
#include "widgets/panels/Form.h"

namespace shadowlab {

// Each makes a new form, which the caller owns.

Form* makeObjectForm(Session& session, FileController& files, std::size_t index);
Form* makeLightForm(Session& session, std::size_t index);
/// The ambient light, the background and the camera's projection.
Form* makeSceneForm(Session& session);

} // namespace shadowlab
