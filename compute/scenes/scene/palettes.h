#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compute/scenes/scene/colouring.h"

namespace basins {

struct BuiltInPalette {
  std::string_view name;
  std::string_view description;
  std::string_view colours;
  std::string_view gradient;
};

std::span<const BuiltInPalette> built_in_palettes();
std::vector<std::string_view> built_in_palette_names();

/// With colours and a gradient, its own or the built-in one's. Throws InputError for an unknown
/// name.
Palette filled(Palette palette);

/// From black to white and back, for a layer that only shades those below.
Gradient greys();

}  // namespace basins
