#pragma once

#include <span>
#include <vector>

#include "compute/colour/srgb.h"

namespace basins {

/// The tables of kernel::Shading.
struct Ramps {
  std::vector<Rgba8> colours;
  std::vector<Light> lights;
};

// The palette must be filled().

/// With a ramp for each of these colour numbers.
Ramps root_ramps(const Palette& palette, std::span<const int> numbers);

/// With kernel::kHues ramps that go once round the palette, for roots that are discovered.
Ramps circle_ramps(const Palette& palette);

}  // namespace basins
