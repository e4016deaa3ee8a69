#include "compute/scene/scene_iteration.h"

#include <utility>

#include "compute/method/built_in.h"
#include "compute/tape/lowering.h"

namespace basins {

std::shared_ptr<const Method> method_of(const Scene& scene) {
  return scene.method_text.empty() ? built_in_method(scene.method) : read_method(scene.method_text);
}

Parameters parameters_in_effect(const Scene& scene) {
  Parameters values = parameter_values(*method_of(scene), scene.parameters);
  for (const std::string& name : formula_parameters(scene.formula)) {
    if (const auto given = scene.parameters.find(name); given != scene.parameters.end()) {
      values.insert(*given);
    }
  }
  return values;
}

Iteration iteration_of(const Scene& scene, std::shared_ptr<const Formula> formula) {
  return lower(*method_of(scene), std::move(formula), scene.parameters);
}

}  // namespace basins
