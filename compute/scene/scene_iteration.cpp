#include "compute/scene/scene_iteration.h"

#include <utility>

#include "compute/method/built_in.h"
#include "compute/tape/lowering.h"

namespace basins {

std::shared_ptr<const Method> method_of(const Scene& scene) {
  return scene.method_text.empty() ? built_in_method(scene.method) : read_method(scene.method_text);
}

Iteration iteration_of(const Scene& scene, std::shared_ptr<const Formula> formula) {
  return lower(*method_of(scene), std::move(formula), scene.parameters);
}

}  // namespace basins
