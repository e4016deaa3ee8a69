#pragma once

#include <span>

#include "compute/backend/backend.h"

namespace basins {

/// For a formula whose roots are not known beforehand: numbers the roots that these results have
/// reached, from 0 in order of appearance. A result with no root near it gets -1.
void label_discovered_roots(const FramePlan& plan, std::span<PixelResult> results);

}  // namespace basins
