#pragma once

#include <vector>

#include "compute/scenes/colour/srgb.h"

namespace basins {

/// All that decides a picture's ramps.
struct RampChoice {
  Palette palette;
  /// The colour number of each root. With none, roots are discovered, and get kernel::kHues ramps
  /// that go once round the palette.
  std::vector<int> numbers;
  /// Whether orbits without a root take the palette's full colours, and not dark ones.
  bool has_full_limits = false;
  /// Whether roots with numbers need those ramps too, for orbits that reach different ones.
  bool has_joint_fates = false;
  /// Each layer's own, which may be empty.
  std::vector<Gradient> gradients;

  bool operator==(const RampChoice&) const = default;
};

struct GradientTable {
  /// Among the lights.
  int first = 0;
  /// The longest part of a lap across which the gradient holds no band that the colours at its
  /// ends, and as far again beyond them, would not betray.
  double finest_detail = 0;
};

/// The tables of kernel::Shading, with what it must know of them.
struct Ramps {
  std::vector<Rgba8> colours;
  std::vector<Light> lights;
  int first_hue = 0;
  int first_limit = 0;
  int limits = 0;
  double dimming = 1;
  /// For each layer.
  std::vector<GradientTable> gradients;
};

/// Throws InputError for an unknown palette.
Ramps make_ramps(const RampChoice& choice);

}  // namespace basins
