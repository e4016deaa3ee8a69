#pragma once

#include <memory>

#include "compute/method/method.h"
#include "compute/scene/scene.h"
#include "compute/tape/iteration.h"

namespace basins {

/// The scene's own method if it has a text for one, and else the built-in one. Throws InputError.
std::shared_ptr<const Method> method_of(const Scene& scene);

/// Those of its formula and its method, with the method's defaults. Throws InputError.
Parameters parameters_in_effect(const Scene& scene);

/// The scene's method on `formula`, which was read with the scene's parameters. Quick enough for
/// every frame. Throws InputError where the two do not go together.
Iteration iteration_of(const Scene& scene, std::shared_ptr<const Formula> formula);

}  // namespace basins
