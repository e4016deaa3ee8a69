#include "compute/scenes/colour/ramps.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "compute/kernel/antialias.h"
#include "compute/kernel/program.h"
#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/palettes.h"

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

/// Beside roots, the other limits keep a trace of their colour.
Oklch darkened(const Oklch& colour) {
  const double lightness = 0.08 + 0.3 * colour.lightness;
  return {lightness, std::min(0.4 * colour.chroma, greatest_chroma(lightness, colour.hue)),
          colour.hue};
}

Oklch unchanged(const Oklch& colour) {
  return colour;
}

using Tone = Oklch (*)(const Oklch&);

/// Finding the edge of sRGB is slow, so only some shades are computed. A parabola through each
/// three leaves no kink for the eye to find.
template <class ColourAt>
void add_ramp(const ColourAt& colour_at, std::vector<Light>& lights) {
  constexpr int kKnots = 25;
  std::array<Light, kKnots + 3> knots{};
  for (int knot = 0; knot <= kKnots; ++knot) {
    knots.at(knot + 1) = to_light(colour_at(knot / (kKnots + 0.0)));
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

void add_basin(const Oklch& own, Tone tone, std::vector<Light>& lights) {
  add_ramp([&](double depth) { return tone(basin_colour(own, depth)); }, lights);
}

void add_circle(const RootColours& colours, int count, Tone tone, std::vector<Light>& lights) {
  for (int k = 0; k < count; ++k) {
    add_basin(colours.on_circle(k / (count + 0.0)), tone, lights);
  }
}

/// These ramps are loops. Fixed points have hues instead, and so do cycles once they are followed.
void add_failure(int outcome, const Gradient& gradient, bool is_full, std::vector<Light>& lights) {
  const auto add_greys = [&](double middle, double swing) {
    add_ramp(
        [&](double place) {
          return Oklch{middle + swing * std::cos(2 * std::numbers::pi * place), swing / 8,
                       360 * place};
        },
        lights);
  };
  const bool is_undecided = outcome <= kernel::kUndecided;
  if (is_full && (is_undecided || outcome == kernel::kEscaped)) {
    for (int shade = 0; shade < kernel::kShades; ++shade) {
      lights.push_back(light_in_lap(gradient, shade / (kernel::kShades - 1.0)));
    }
  } else if (outcome == kernel::kEscaped) {
    add_ramp(
        [&](double place) { return darkened(to_oklch(to_colour(light_in_lap(gradient, place)))); },
        lights);
  } else if (is_undecided) {
    add_greys(0.28, 0.09);
  } else if (outcome == kernel::kSlow) {
    add_greys(0.2, 0);
  } else if (outcome == kernel::kCycle) {
    add_greys(0.18, 0);
  } else {
    add_greys(0, 0);
  }
}

double finest_detail(std::span<const Light> lights) {
  constexpr int kLap = kernel::kGradientEntries - 1;
  constexpr int kLongest = kLap / 16;
  std::vector<Rgba8> colours;
  for (const Light& light : lights.first(kLap)) {
    colours.push_back(to_rgba(to_colour(light)));
  }
  const auto hides_band = [&](int first, int span) {
    const auto at = [&](int offset) { return colours[(first + offset + kLap) % kLap]; };
    if (kernel::bends_by_more(4U, at(-span), at(0), at(span)) ||
        kernel::bends_by_more(4U, at(0), at(span), at(2 * span))) {
      return false;
    }
    // Shorter spans have shown that each half hides nothing.
    return kernel::bends_by_more(4U, at(0), at(span / 2), at(span));
  };
  int span = 2;
  for (; span <= kLongest; span *= 2) {
    for (int first = 0; first < kLap; ++first) {
      if (hides_band(first, span)) {
        return 0.5 * span / kLap;
      }
    }
  }
  return 0.5 * span / kLap;
}

GradientTable add_gradient(const Gradient& gradient, std::vector<Light>& lights) {
  const std::size_t first = lights.size();
  for (int entry = 0; entry < kernel::kGradientEntries; ++entry) {
    lights.push_back(light_in_lap(gradient, entry / (kernel::kGradientEntries - 1.0)));
  }
  return {static_cast<int>(first), finest_detail(std::span(lights).subspan(first))};
}

}  // namespace

Ramps make_ramps(const RampChoice& choice) {
  // Dark hues show no steps between this many.
  constexpr int kDarkHues = 16;
  constexpr double kDimming = 0.08;
  const Palette palette = filled(choice.palette);
  const RootColours colours(palette);
  const bool is_full = choice.has_full_limits;
  const auto roots = static_cast<int>(choice.numbers.size());
  Ramps ramps{.first_hue = roots,
              .first_limit = roots,
              .limits = is_full ? kernel::kHues : kDarkHues,
              .dimming = is_full ? 1 : kDimming};
  std::vector<Light>& lights = ramps.lights;
  const GradientTable of_palette = add_gradient(palette.gradient, lights);
  for (int outcome = -kernel::kFailureCount; outcome < kernel::kRoot; ++outcome) {
    add_failure(outcome, palette.gradient, is_full, lights);
  }
  for (const int number : choice.numbers) {
    add_basin(to_oklch(colours.of(number)), unchanged, lights);
  }
  // In full colours, discovered roots share the circle of the other limits.
  if ((choice.numbers.empty() || choice.has_joint_fates) && !is_full) {
    add_circle(colours, kernel::kHues, unchanged, lights);
    ramps.first_limit += kernel::kHues;
  }
  add_circle(colours, ramps.limits, is_full ? unchanged : darkened, lights);

  ramps.colours.resize(lights.size() - kernel::kGradientEntries);
  std::ranges::transform(std::span(lights).subspan(kernel::kGradientEntries), ramps.colours.begin(),
                         [](Light light) { return to_rgba(to_colour(light)); });
  constexpr std::size_t kRetryRamp = kernel::kFailureCount + kernel::kRetry;
  for (Rgba8& colour :
       std::span(ramps.colours).subspan(kRetryRamp * kernel::kShades, kernel::kShades)) {
    colour &= ~kernel::kOpaque;
  }
  for (const Gradient& own : choice.gradients) {
    ramps.gradients.push_back(own.empty() ? of_palette : add_gradient(own, lights));
  }
  return ramps;
}

}  // namespace basins
