#include "compute/scene/plane.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "compute/base/formatted.h"
#include "compute/base/text.h"
#include "compute/scene/scene_iteration.h"
#include "compute/tape/ball_evaluator.h"
#include "compute/tape/lowering.h"

namespace basins {
namespace {

std::string factor_with(std::string_view parameter) {
  return formatted("(z - {})", parameter);
}

std::string free_letter(const Scene& scene) {
  const std::vector<std::string> taken = method_of(scene)->names;
  for (const char letter : std::string_view("crspquv")) {
    if (std::ranges::find(taken, std::string{letter}) == taken.end()) {
      return {letter};
    }
  }
  throw InputError("The method uses every letter that could name the root.");
}

}  // namespace

Scene picture_alone(Scene scene) {
  scene.beside = {};
  if (scene.has_plane()) {
    // A value at which no usual family does anything special.
    scene.parameters[scene.plane] = {Decimal(0.8125), Decimal(0.5625)};
  }
  return scene;
}

Scene dynamical_scene(Scene scene) {
  if (scene.has_plane()) {
    scene.view = std::exchange(scene.beside.view, {});
    scene.plane.clear();
    scene.start.clear();
  }
  return scene;
}

Scene scene_beside(Scene scene) {
  if (!scene.has_plane() && !scene.beside.method.empty()) {
    scene.method = scene.beside.method;
    scene.method_text.clear();
  }
  return picture_alone(dynamical_scene(std::move(scene)));
}

Iteration plane_iteration_of(const Scene& scene, std::shared_ptr<const Formula> formula) {
  return lower(*method_of(scene), std::move(formula), scene.parameters,
               PixelParameter{scene.plane, scene.start});
}

std::optional<std::complex<double>> marked_start(const Scene& scene,
                                                 std::shared_ptr<const Formula> formula) {
  constexpr slong kBits = 128;
  const Iteration iteration = plane_iteration_of(scene, std::move(formula));
  const std::vector<Ball> slots = iteration.slots(kBits);
  const Ball marked = midpoint(parameters_in_effect(scene).at(scene.plane).to_ball(kBits));
  std::vector<Ball> state{marked, marked};
  bool is_found = false;
  for (int round = 0; round < iteration.code->start_rounds; ++round) {
    const Ball start =
        evaluate(iteration.code->start, *iteration.formula, slots, state, kBits).back();
    if (acb_is_finite(start.get()) == 0) {
      break;
    }
    state.front() = midpoint(start);
    is_found = true;
  }
  const std::complex<double> start = state.front().to_complex();
  return is_found && std::isfinite(std::abs(start)) ? std::optional(start) : std::nullopt;
}

Decimal plane_width_at(const Viewport& viewport, double errors) {
  // Near 0 the parameter has more digits, but sums with it do not.
  const double size = std::clamp(std::abs(viewport.view.center.to_complex()), 1.0, 1e200);
  const double error = std::numeric_limits<double>::epsilon() * std::exp2(std::ilogb(size));
  return Decimal(errors * error * viewport.spacings_across()).rounded_to_digits(2);
}

std::optional<int> root_number(std::string_view plane) {
  constexpr std::string_view kWord = "root";
  if (!lowered(plane).starts_with(kWord)) {
    return std::nullopt;
  }
  const std::string_view number = trimmed(plane.substr(kWord.size()));
  return number.empty() ? 0 : parse_whole_number(number);
}

std::string make_root_a_parameter(Scene& scene, std::span<const WrittenRoot> roots,
                                  std::size_t chosen) {
  const std::string name = is_plane_of_root(scene) ? scene.plane : free_letter(scene);
  const WrittenRoot& moving = roots[chosen];
  std::vector<WrittenRoot> others(roots.begin(), roots.end());
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(chosen));
  scene.formula = factor_with(name);
  scene.formula += moving.multiplicity > 1 ? formatted("^{}", moving.multiplicity) : "";
  scene.formula += others.empty() ? "" : formula_with_roots(others);
  scene.parameters[name] = moving.value;

  // Each root keeps its colour.
  std::vector<int>& colours = scene.root_colours;
  for (int colour = 0; colours.size() < roots.size(); ++colour) {
    if (std::ranges::find(colours, colour) == colours.end()) {
      colours.push_back(colour);
    }
  }
  const auto own = colours.begin() + static_cast<std::ptrdiff_t>(chosen);
  std::rotate(colours.begin(), own, own + 1);
  return name;
}

bool is_plane_of_root(const Scene& scene) {
  const std::string factor = factor_with(scene.plane);
  return scene.has_plane() && scene.formula.starts_with(factor) &&
         scene.formula.find_first_not_of("zie0123456789.+-^() ", factor.size()) ==
             std::string::npos;
}

}  // namespace basins
