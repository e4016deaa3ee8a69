#include "compute/colour/palette.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <utility>

#include "compute/colour/srgb.h"
#include "compute/kernel/antialias.h"
#include "compute/kernel/program.h"

namespace basins {
namespace {

/// Any first few of these go well together: amber, teal, rose, blue, green, violet and so on.
constexpr std::array kFirstHues{76.0, 205.0, 8.0, 268.0, 150.0, 318.0, 40.0, 236.0, 112.0};

double smooth_step(double x) {
  return x * x * (3 - 2 * x);
}

double hue_of(int number) {
  constexpr double kGoldenAngle = 137.50776405;
  if (std::cmp_less(number, kFirstHues.size())) {
    return kFirstHues.at(number);
  }
  return std::fmod(20 + kGoldenAngle * number, 360);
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

/// A basin's colour, from depth 0 at its root to depth 1 after endless steps. All hues share one
/// lightness at each depth.
Oklch basin_colour(double hue, double depth) {
  constexpr double kChroma = 0.18;
  // As in paint, light leans to yellow and shade to violet; that keeps dark yellows from mud.
  constexpr double kYellow = 100;
  constexpr double kLeanDegrees = 64;
  const double lightness = lightness_at(depth);
  const double lean = std::sin((hue - kYellow) * std::numbers::pi / 180);
  const double leaning_hue = hue + kLeanDegrees * std::tanh(2 * lean) * (depth - 0.3);
  // A soft minimum: a kink where the ramp meets the edge of sRGB would show as a band.
  const double available = greatest_chroma(lightness, leaning_hue);
  return {lightness, kChroma * std::tanh(available / kChroma), leaning_hue};
}

Rgba8 failure_colour(int failure) {
  switch (failure) {
    case kernel::kCycle:
      return to_rgba({0.14, 0.025, 275});
    case kernel::kUndecided:
      return to_rgba({0.5, 0, 0}) & ~kernel::kOpaque;
    case kernel::kUnfinished:
      return to_rgba({0.27, 0, 0});
    case kernel::kFalseFixedPoint:
      return to_rgba({0.16, 0.03, 25});
    case kernel::kSlow:
      return to_rgba({0.2, 0, 0});
    default:
      return to_rgba({0, 0, 0});
  }
}

std::vector<Rgba8> ramps_of_hues(const std::vector<double>& hues) {
  std::vector<Rgba8> ramps;
  ramps.reserve((kernel::kFailureCount + hues.size()) * kernel::kShades);
  for (int failure = -kernel::kFailureCount; failure < 0; ++failure) {
    ramps.insert(ramps.end(), kernel::kShades, failure_colour(failure));
  }
  // Finding the edge of sRGB is slow, so only some shades are computed and the rest interpolated.
  constexpr int kKnots = 30;
  for (const double hue : hues) {
    std::array<Oklch, kKnots + 1> knots;
    for (int knot = 0; knot <= kKnots; ++knot) {
      knots.at(knot) = basin_colour(hue, knot / (kKnots + 0.0));
    }
    for (int shade = 0; shade < kernel::kShades; ++shade) {
      const double place = kKnots * shade / (kernel::kShades - 1.0);
      const int knot = std::min(static_cast<int>(place), kKnots - 1);
      const Oklch& from = knots.at(knot);
      const Oklch& to = knots.at(knot + 1);
      const double share = place - knot;
      ramps.push_back(
          to_rgba({std::lerp(from.lightness, to.lightness, share),
                   std::lerp(from.chroma, to.chroma, share), std::lerp(from.hue, to.hue, share)}));
    }
  }
  return ramps;
}

}  // namespace

std::vector<int> root_colour_numbers(const Scene& scene, std::size_t root_count) {
  std::vector<int> numbers = scene.root_colours;
  numbers.resize(std::min(numbers.size(), root_count));
  const std::set<int> taken(numbers.begin(), numbers.end());
  for (int number = 0; numbers.size() < root_count; ++number) {
    if (!taken.contains(number)) {
      numbers.push_back(number);
    }
  }
  return numbers;
}

Rgba8 palette_colour(int number) {
  return to_rgba(basin_colour(hue_of(number), 0.28));
}

std::vector<Rgba8> colour_ramps(std::span<const int> numbers) {
  std::vector<double> hues(numbers.size());
  std::ranges::transform(numbers, hues.begin(), hue_of);
  return ramps_of_hues(hues);
}

std::vector<Rgba8> hue_circle_ramps() {
  std::vector<double> hues(kernel::kHues);
  for (int k = 0; k < kernel::kHues; ++k) {
    hues[k] = hue_of(1) + 360.0 * k / kernel::kHues;
  }
  return ramps_of_hues(hues);
}

}  // namespace basins
