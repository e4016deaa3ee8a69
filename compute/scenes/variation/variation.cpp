#include "compute/scenes/variation/variation.h"

#include <algorithm>
#include <array>
#include <complex>
#include <numbers>

#include "compute/formulas/syntax/parser.h"
#include "compute/scenes/scene/palettes.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "compute/scenes/variation/chance.h"
#include "compute/scenes/variation/dealing.h"

namespace basins {
namespace {

/// By up to this distance, and with no more digits than that needs.
DecimalComplex nudged(const DecimalComplex& z, double reach, Chance& chance) {
  const double length = reach * chance.between(0.3, 1);
  const std::complex<double> way = std::polar(length, chance.between(0, 2 * std::numbers::pi));
  const DecimalComplex moved = z + DecimalComplex{Decimal(way.real()), Decimal(way.imag())};
  const std::int64_t place = Decimal(reach).leading_place() - 2;
  return {moved.re.rounded_to_place(place), moved.im.rounded_to_place(place)};
}

/// Returns whether anything has moved.
bool vary_shape(Scene& scene, std::span<const WrittenRoot> roots, Chance& chance) {
  constexpr double kNarrowest = 0.02;
  const double width = scene.view.flat().width.to_double();
  const Scene before = scene;
  // The parameters of a system are real.
  const bool is_real =
      !(scene.is_map ? parse_map(scene.formula) : parse_formula(scene.formula)).equations.empty();
  for (const auto& [name, value] : parameters_in_effect(scene)) {
    // A whole number may be an exponent.
    const bool is_whole =
        value.im.sign() == 0 && value.re.exponent() >= 0 && Decimal(2.0) <= value.re;
    const double size = std::clamp(std::abs(value.to_complex()), 0.3, 1e100);
    if (name != scene.plane && !is_whole && width > kNarrowest) {
      scene.parameters[name] = nudged(value, 0.12 * size * std::min(width, 1.0), chance);
      if (is_real) {
        scene.parameters[name].im = value.im;
      }
    }
  }
  double spread = 0;
  for (const WrittenRoot& root : roots) {
    spread = std::max(spread, std::abs((root.value - roots.front().value).to_complex()));
  }
  if (std::isnormal(spread) && width > kNarrowest * spread &&
      formula_parameters(scene.formula).empty()) {
    const double reach =
        0.4 * std::min(spread, width) / std::sqrt(static_cast<double>(roots.size()));
    std::vector<WrittenRoot> moved(roots.begin(), roots.end());
    for (WrittenRoot& root : moved) {
      root.value = nudged(root.value, reach, chance);
    }
    scene.formula = formula_with_roots(moved);
  }
  return scene != before;
}

void vary_colours(Colouring& colouring, bool adds_layer, Chance& chance) {
  const auto in_hundredths = [](double value) { return std::round(100 * value) / 100; };
  const auto scale = [&](double& value, double least, double most) {
    value = in_hundredths(std::clamp(value * std::exp2(chance.between(-0.7, 0.7)), least, most));
  };
  for (Layer& layer : colouring.layers) {
    scale(layer.density, 0.1, 8);
    scale(layer.trap_size, 0.1, 3);
    layer.lamp = std::round(chance.between(20, 160));
    if (layer.runs_through_gradient()) {
      layer.shift = in_hundredths(chance.between(0, 1));
    }
  }
  if (adds_layer) {
    constexpr std::array kShading{Look::kStripes, Look::kTriangle, Look::kCurvature, Look::kRelief};
    // A stack that is full loses its top.
    colouring.layers.resize(
        std::min<std::size_t>(colouring.layers.size(), kernel::kMostLayers - 1));
    colouring.layers.push_back(
        {.look = chance.one_of(kShading),
         .stripes = 2 + chance.below(6),
         .gradient = greys(),
         .blend = chance.one_of(std::array{Blend::kOverlay, Blend::kSoftLight}),
         .opacity = in_hundredths(chance.between(0.5, 1))});
  } else {
    colouring.palette = dealt_palette(chance.seed());
  }
}

}  // namespace

Scene varied(Scene scene, std::span<const WrittenRoot> roots, std::uint32_t seed) {
  Chance chance(seed);
  scene.caption = {};
  const bool has_moved = seed % 3 != 1 && vary_shape(scene, roots, chance);
  if (seed % 3 != 0 || !has_moved) {
    vary_colours(scene.colouring, seed % 2 == 0, chance);
  }
  return scene;
}

}  // namespace basins
