#include "compute/plan/planner.h"

#include <utility>

#include "compute/colour/palette.h"

namespace basins {

std::shared_ptr<const Formula> Planner::formula(const Scene& scene, const std::stop_token& stop) {
  if (!formula_ || formula_->text != scene.formula) {
    formula_ = read_formula(scene.formula, stop);
    newton_.reset();
  }
  return formula_;
}

void Planner::adopt(std::shared_ptr<const Formula> formula) {
  if (!formula_ || formula_->text != formula->text) {
    formula_ = std::move(formula);
    newton_.reset();
  }
}

FramePlan Planner::plan(const Scene& scene, const std::stop_token& stop) {
  std::shared_ptr<const Formula> solved = formula(scene, stop);
  if (!newton_) {
    newton_.emplace(std::move(solved));
  }
  return newton_->plan(scene, ramps_for(scene));
}

std::shared_ptr<const std::vector<Rgba8>> Planner::ramps_for(const Scene& scene) {
  const std::vector<int> of_lines =
      root_colour_numbers(scene, formula_->solved.value().roots.size());
  std::vector<int> numbers;
  for (const int line : newton_.value().root_lines()) {
    numbers.push_back(of_lines[line]);
  }
  if (numbers != ramp_numbers_) {
    ramps_ = std::make_shared<const std::vector<Rgba8>>(colour_ramps(numbers));
    ramp_numbers_ = std::move(numbers);
  }
  return ramps_;
}

}  // namespace basins
