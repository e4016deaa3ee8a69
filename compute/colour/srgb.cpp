#include "compute/colour/srgb.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "compute/kernel/antialias.h"

namespace basins {
namespace {

using LinearRgb = std::array<double, 3>;

double cube(double x) {
  return x * x * x;
}

/// The matrices are those of Björn Ottosson's definition of Oklab.
LinearRgb to_linear(const Oklch& colour) {
  const double angle = colour.hue * std::numbers::pi / 180;
  const double a = colour.chroma * std::cos(angle);
  const double b = colour.chroma * std::sin(angle);
  const double l = cube(colour.lightness + 0.3963377774 * a + 0.2158037573 * b);
  const double m = cube(colour.lightness - 0.1055613458 * a - 0.0638541728 * b);
  const double s = cube(colour.lightness - 0.0894841775 * a - 1.2914855480 * b);
  return {+4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
          -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
          -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

}  // namespace

double greatest_chroma(double lightness, double hue) {
  constexpr int kHalvings = 10;
  double inside = 0;
  double outside = 0.4;
  for (int k = 0; k < kHalvings; ++k) {
    const double middle = (inside + outside) / 2;
    const bool shown = std::ranges::all_of(to_linear({lightness, middle, hue}),
                                           [](double light) { return light >= 0 && light <= 1; });
    (shown ? inside : outside) = middle;
  }
  return inside;
}

Rgba8 to_rgba(const Oklch& colour) {
  Rgba8 packed = kernel::kOpaque;
  int shift = 0;
  for (const double light : to_linear(colour)) {
    const float encoded = kernel::srgb_from_linear(static_cast<float>(std::clamp(light, 0.0, 1.0)));
    packed |= static_cast<Rgba8>(std::lround(255 * encoded)) << shift;
    shift += 8;
  }
  return packed;
}

std::span<const float> linear_levels() {
  static const std::array<float, 256> kLevels = [] {
    std::array<float, 256> levels{};
    for (std::size_t level = 0; level < levels.size(); ++level) {
      const double encoded = static_cast<double>(level) / 255;
      levels.at(level) = static_cast<float>(
          encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4));
    }
    return levels;
  }();
  return kLevels;
}

}  // namespace basins
