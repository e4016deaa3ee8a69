#pragma once

#include <cstdint>

#include "compute/scenes/scene/colouring.h"

namespace basins {

/// Colours that go together, by chance. Seeds that follow each other give different kinds.
Palette dealt_palette(std::uint32_t seed);

}  // namespace basins
