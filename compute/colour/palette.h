#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "compute/base/image.h"
#include "compute/scene/scene.h"

namespace basins {

/// The palette number of each of `root_count` roots: the scene's own, filled up with free ones.
std::vector<int> root_colour_numbers(const Scene& scene, std::size_t root_count);

/// The colour that stands for a palette number, in handles and legends.
Rgba8 palette_colour(int number);

/// The table for kernel::Shading: the failures' ramps, then one for each of these palette numbers.
std::vector<Rgba8> colour_ramps(std::span<const int> numbers);

/// The same with kernel::kHues ramps round the circle of hues, for roots that are discovered.
std::vector<Rgba8> hue_circle_ramps();

}  // namespace basins
