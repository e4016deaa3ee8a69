#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "compute/scenes/scene/scene.h"

namespace basins {

enum class GalleryGroup : std::uint8_t { kArt, kLessons };

/// The names of the built-in scenes of one group or of all, in alphabetical order.
std::vector<std::string_view> gallery_names(std::optional<GalleryGroup> group = std::nullopt);

/// Throws InputError, with a suggestion, if there is none of this name.
Scene gallery_scene(std::string_view name);

}  // namespace basins
