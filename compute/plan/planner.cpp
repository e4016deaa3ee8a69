#include "compute/plan/planner.h"

#include <utility>

#include "compute/colour/palette.h"
#include "compute/scene/scene_iteration.h"

namespace basins {

std::shared_ptr<const Formula> Planner::formula(const Scene& scene, const std::stop_token& stop) {
  if (!formula_ || !formula_->is_reading_of(scene.formula, scene.parameters)) {
    formula_ = read_formula(scene.formula, scene.parameters, stop);
  }
  return formula_;
}

void Planner::adopt(std::shared_ptr<const Formula> formula) {
  if (!formula_ || !formula_->is_reading_of(formula->text, formula->parameters)) {
    formula_ = std::move(formula);
  }
}

FramePlan Planner::plan(const Scene& scene, const std::stop_token& stop) {
  Dynamics wanted{formula(scene, stop), scene.method, scene.method_text, scene.parameters};
  if (wanted != dynamics_) {
    dynamics_ = {};
    prepare(iteration_of(scene, wanted.formula));
    dynamics_ = std::move(wanted);
  }
  if (newton_) {
    return newton_->plan(scene, ramps_for(scene, &newton_->root_lines()));
  }
  return tape_.value().plan(scene, ramps_for(scene, tape_->root_lines()));
}

void Planner::prepare(Iteration iteration) {
  newton_.reset();
  if (iteration.is_newton && iteration.formula->solved) {
    newton_.emplace(iteration.formula);
    return;
  }
  // Back ends know code by its address, and need not look further if it stays the same.
  if (tape_ && *tape_->iteration().code == *iteration.code) {
    iteration.code = tape_->iteration().code;
  }
  tape_.emplace(std::move(iteration));
}

std::shared_ptr<const std::vector<Rgba8>> Planner::ramps_for(const Scene& scene,
                                                             const std::vector<int>* root_lines) {
  std::vector<int> numbers;
  if (root_lines != nullptr) {
    const std::vector<int> of_lines =
        root_colour_numbers(scene, formula_->solved.value().roots.size());
    for (const int line : *root_lines) {
      numbers.push_back(of_lines[line]);
    }
  }
  if (!ramps_ || numbers != ramp_numbers_) {
    ramps_ = std::make_shared<const std::vector<Rgba8>>(numbers.empty() ? hue_circle_ramps()
                                                                        : colour_ramps(numbers));
    ramp_numbers_ = std::move(numbers);
  }
  return ramps_;
}

}  // namespace basins
