#include "compute/colour/ramps.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "compute/colour/gradient.h"
#include "compute/colour/palette.h"
#include "compute/kernel/antialias.h"
#include "compute/kernel/program.h"

namespace basins {
namespace {

/// Where in its ramp a root's own colour lies.
constexpr double kOwnDepth = 0.28;

double smooth_step(double x) {
  return x * x * (3 - 2 * x);
}

/// Falls from the root towards the boundary, which it outlines. Only the flowers about poles lie
/// deeper still. There it rises again, since a dark centre would pass for a hole without a root.
double lightness_at(double depth) {
  constexpr double kLightest = 0.93;
  constexpr double kDarkest = 0.27;
  constexpr double kDarkestDepth = 0.8;
  constexpr double kDeepest = 0.56;
  if (depth < kDarkestDepth) {
    const double share = depth / kDarkestDepth;
    return std::lerp(kLightest, kDarkest, std::lerp(share, smooth_step(share * share), 0.45));
  }
  return std::lerp(kDarkest, kDeepest, smooth_step((depth - kDarkestDepth) / (1 - kDarkestDepth)));
}

/// A soft limit: a kink where a ramp meets the edge of sRGB would show as a band.
double vivid_chroma(double lightness, double hue) {
  constexpr double kChroma = 0.18;
  return kChroma * std::tanh(greatest_chroma(lightness, hue) / kChroma);
}

/// A basin's colour, from depth 0 at its root to depth 1 after endless steps.
Oklch basin_colour(const Oklch& own, double depth) {
  // As in paint, light leans to yellow and shade to violet; that keeps dark yellows from mud.
  constexpr double kYellow = 100;
  constexpr double kLeanDegrees = 64;
  // A power moves the ramp through the root's own lightness, and keeps it between black and white.
  const double bend =
      std::log(std::clamp(own.lightness, 0.02, 0.98)) / std::log(lightness_at(kOwnDepth));
  const double usual = lightness_at(depth);
  const double weight = std::clamp((depth - kOwnDepth) / (1 - kOwnDepth), 0.0, 1.0);
  const double in_proportion = usual * own.lightness / lightness_at(kOwnDepth);
  const double lightness =
      std::lerp(std::pow(usual, bend), in_proportion, smooth_step(std::min(3 * weight, 1.0)));
  const double lean = std::sin((own.hue - kYellow) * std::numbers::pi / 180);
  const double hue = own.hue + kLeanDegrees * std::tanh(2 * lean) * (depth - kOwnDepth);
  const double vividness = own.chroma / std::max(vivid_chroma(own.lightness, own.hue), 0.01);
  return {lightness, vividness * vivid_chroma(lightness, hue), hue};
}

Oklch failure_colour(int failure) {
  switch (failure) {
    case kernel::kCycle:
      return {0.14, 0.025, 275};
    case kernel::kRetry:
      return {0.5, 0, 0};
    case kernel::kUndecided:
      return {0.27, 0, 0};
    case kernel::kFixedPoint:
      return {0.16, 0.03, 25};
    case kernel::kSlow:
      return {0.2, 0, 0};
    default:
      return {};
  }
}

/// Finding the edge of sRGB is slow, so only some shades are computed. A parabola through each
/// three leaves no kink for the eye to find.
void add_ramp(const Oklch& own, std::vector<Light>& lights) {
  constexpr int kKnots = 25;
  std::array<Light, kKnots + 3> knots{};
  for (int knot = 0; knot <= kKnots; ++knot) {
    knots.at(knot + 1) = to_light(basin_colour(own, knot / (kKnots + 0.0)));
  }
  knots.front() = mix(knots[2], knots[1], 2);
  knots.back() = mix(knots[kKnots], knots[kKnots + 1], 2);
  for (int shade = 0; shade < kernel::kShades; ++shade) {
    const double place = kKnots * shade / (kernel::kShades - 1.0) + 0.5;
    const auto knot = static_cast<std::size_t>(place);
    const double share = place - static_cast<double>(knot);
    const Light middle = knots.at(knot + 1);
    lights.push_back(mix(mix(knots.at(knot), middle, 0.5 + 0.5 * share),
                         mix(middle, knots.at(knot + 2), 0.5 * share), share));
  }
}

Ramps ramps_of(const Gradient& gradient, const std::vector<Oklch>& roots) {
  Ramps ramps;
  std::vector<Light>& lights = ramps.lights;
  lights.reserve(kernel::kGradientEntries +
                 (kernel::kFailureCount + roots.size()) * kernel::kShades);
  for (int entry = 0; entry < kernel::kGradientEntries; ++entry) {
    lights.push_back(light_in_lap(gradient, entry / (kernel::kGradientEntries - 1.0)));
  }
  for (int failure = -kernel::kFailureCount; failure < 0; ++failure) {
    lights.insert(lights.end(), kernel::kShades, to_light(failure_colour(failure)));
  }
  for (const Oklch& own : roots) {
    add_ramp(own, lights);
  }

  ramps.colours.resize(lights.size() - kernel::kGradientEntries);
  std::ranges::transform(std::span(lights).subspan(kernel::kGradientEntries), ramps.colours.begin(),
                         [](Light light) { return to_rgba(to_colour(light)); });
  constexpr std::size_t kUndecidedRamp = kernel::kFailureCount + kernel::kRetry;
  for (Rgba8& colour :
       std::span(ramps.colours).subspan(kUndecidedRamp * kernel::kShades, kernel::kShades)) {
    colour &= ~kernel::kOpaque;
  }
  return ramps;
}

}  // namespace

Ramps root_ramps(const Palette& palette, std::span<const int> numbers) {
  const RootColours colours(palette);
  std::vector<Oklch> roots(numbers.size());
  std::ranges::transform(numbers, roots.begin(),
                         [&](int number) { return to_oklch(colours.of(number)); });
  return ramps_of(palette.gradient, roots);
}

Ramps circle_ramps(const Palette& palette) {
  const RootColours colours(palette);
  std::vector<Oklch> roots(kernel::kHues);
  for (int k = 0; k < kernel::kHues; ++k) {
    roots[k] = colours.on_circle(k / (kernel::kHues + 0.0));
  }
  return ramps_of(palette.gradient, roots);
}

}  // namespace basins
