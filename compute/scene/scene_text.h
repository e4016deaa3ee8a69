#pragma once

#include <string>
#include <string_view>

#include "compute/scene/scene.h"

namespace basins {

/// The versioned TOML form, which scene files and PNGs hold.
std::string scene_to_text(const Scene& scene);

/// Throws InputError.
Scene scene_from_text(std::string_view text);

/// A scene with the words that its file may have about it.
struct DescribedScene {
  std::string title;
  std::string description;
  Scene scene;
};

std::string scene_to_text(const DescribedScene& described);

/// Throws InputError.
DescribedScene described_scene_from_text(std::string_view text);

}  // namespace basins
