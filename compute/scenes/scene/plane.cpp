#include "compute/scenes/scene/plane.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/tape/lowering.h"
#include "compute/formulas/tape/plane_starts.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

std::string factor_with(std::string_view parameter) {
  return formatted("(z - {})", parameter);
}

}  // namespace

Scene picture_alone(Scene scene) {
  scene.second_pane = {};
  scene.marks = {};
  scene.timing = {};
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

std::vector<DecimalComplex> marked_starts(const Scene& scene,
                                          std::shared_ptr<const Formula> formula) {
  const DecimalComplex value = parameters_in_effect(scene).at(scene.plane);
  const auto digits = static_cast<slong>(20 + value.to_string().size());
  const slong bits = 5 * digits;
  const Iteration iteration = plane_iteration_of(scene, std::move(formula));
  std::vector<DecimalComplex> starts;
  for (const Ball& z :
       starts_at(iteration, iteration.slots(bits), midpoint(value.to_ball(bits)), bits)) {
    if (std::isfinite(std::abs(z.to_complex()))) {
      const double size = std::clamp(z.log2_abs() * std::log10(2), -1e5, 1e5);
      starts.push_back(DecimalComplex::from_ball(z, static_cast<slong>(size) - digits));
    }
  }
  return starts;
}

std::optional<int> root_number(std::string_view plane) {
  return number_after("root", plane);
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
