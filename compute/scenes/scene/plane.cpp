#include "compute/scenes/scene/plane.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/formulas/tape/lowering.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

std::string factor_with(std::string_view parameter) {
  return formatted("(z - {})", parameter);
}

}  // namespace

Scene picture_alone(Scene scene) {
  scene.second_pane = {};
  if (scene.has_plane()) {
    // The member that sets a plane's scales. No usual family does anything special here.
    scene.parameters[scene.plane] = {Decimal(0.8125), Decimal(0.5625)};
  }
  return scene;
}

Scene dynamical_scene(Scene scene) {
  if (scene.has_plane()) {
    scene.view = std::exchange(scene.second_pane.view, {});
    scene.second_pane.room = {};
    scene.plane.clear();
    scene.start.clear();
  }
  return scene;
}

Scene second_scene(Scene scene) {
  if (!scene.has_plane() && !scene.second_pane.method.empty()) {
    scene.method = scene.second_pane.method;
    scene.method_text.clear();
  }
  return picture_alone(dynamical_scene(std::move(scene)));
}

Iteration plane_iteration_of(const Scene& scene, std::shared_ptr<const Formula> formula) {
  return lower(*method_of(scene), std::move(formula), scene.parameters,
               PixelParameter{scene.plane, scene.start});
}

std::optional<DecimalComplex> marked_start(const Scene& scene,
                                           std::shared_ptr<const Formula> formula) {
  // The pixel loop's search stops at ten digits, and each further round doubles them at least.
  constexpr int kFurtherRounds = 16;
  const DecimalComplex value = parameters_in_effect(scene).at(scene.plane);
  const auto digits = static_cast<slong>(20 + value.to_string().size());
  const slong bits = 5 * digits;
  const auto rounded = [&](const Ball& z) {
    const double size = std::clamp(z.log2_abs() * std::log10(2), -1e5, 1e5);
    return DecimalComplex::from_ball(z, static_cast<slong>(size) - digits);
  };
  const Iteration iteration = plane_iteration_of(scene, std::move(formula));
  const std::vector<Ball> slots = iteration.slots(bits);
  std::vector<Ball> state(2, midpoint(value.to_ball(bits)));
  for (int round = 0; round < iteration.code->start_rounds + kFurtherRounds; ++round) {
    const Ball next =
        evaluate(iteration.code->start, *iteration.formula, slots, state, bits).back();
    if (acb_is_finite(next.get()) == 0 || !std::isfinite(std::abs(next.to_complex()))) {
      // Right on a multiple zero the search divides 0 by 0.
      return round > 0 ? std::optional(rounded(state.front())) : std::nullopt;
    }
    const double change =
        subtract(next, state.front(), bits).log2_abs() - std::max(next.log2_abs(), 0.0);
    if (iteration.code->start_rounds == 1 || change < -2.0 * static_cast<double>(digits)) {
      return rounded(next);
    }
    state.front() = midpoint(next);
  }
  return std::nullopt;
}

std::optional<int> root_number(std::string_view plane) {
  constexpr std::string_view kWord = "root";
  if (!lowered(plane).starts_with(kWord)) {
    return std::nullopt;
  }
  const std::string_view number = trimmed(plane.substr(kWord.size()));
  const bool is_number =
      !number.empty() && number.find_first_not_of("0123456789") == std::string_view::npos;
  return is_number ? std::optional(parse_whole_number(number)) : std::nullopt;
}

std::optional<std::string> letter_for_root(const Scene& scene) {
  const std::vector<std::string> taken = method_of(scene)->names;
  for (const char letter : std::string_view("crspquvabdghklmoy")) {
    if (std::ranges::find(taken, std::string{letter}) == taken.end()) {
      return std::string{letter};
    }
  }
  return std::nullopt;
}

std::string make_root_a_parameter(Scene& scene, std::span<const WrittenRoot> roots,
                                  std::size_t chosen) {
  const std::string name =
      is_plane_of_root(scene) ? scene.plane : letter_for_root(scene).value_or("");
  if (name.empty()) {
    throw InputError("The method uses every letter that could name the root.");
  }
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
  if (scene.is_map || !scene.has_plane() || !scene.formula.starts_with(factor)) {
    return false;
  }
  // The rest must be further factors, without a parameter.
  int depth = 0;
  return std::ranges::all_of(scene.formula.substr(factor.size()), [&](char letter) {
    depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
    const std::string_view allowed = depth > 0 ? "zie0123456789.+-^() " : "z0123456789^) ";
    return allowed.find(letter) != std::string_view::npos;
  });
}

}  // namespace basins
