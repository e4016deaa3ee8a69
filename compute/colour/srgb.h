#pragma once

#include <span>

#include "compute/base/image.h"

namespace basins {

/// A colour by perceived lightness (0 to 1), chroma (0 to about 0.3) and hue in degrees.
struct Oklch {
  double lightness = 0;
  double chroma = 0;
  double hue = 0;
};

/// The greatest chroma that sRGB can show at this lightness and hue.
double greatest_chroma(double lightness, double hue);

/// Channels outside sRGB are clipped.
Rgba8 to_rgba(const Oklch& colour);

/// The linear light of each of sRGB's 256 levels.
std::span<const float> linear_levels();

}  // namespace basins
