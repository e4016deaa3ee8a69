#pragma once

#include <cstdint>
#include <span>

#include "compute/formulas/formula/polynomial_text.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

/// A mutation of a scene: of its roots and parameters, of its colours, or of both, as the seed
/// leaves 0, 1 or 2 when divided by 3. A close-up keeps its shape, since any change would move its
/// boundary out of sight. `roots` are those of a polynomial, in the order of the scene's.
Scene varied(Scene scene, std::span<const WrittenRoot> roots, std::uint32_t seed);

}  // namespace basins
