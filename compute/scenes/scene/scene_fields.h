#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "compute/scenes/scene/scene.h"

namespace basins {

/// One setting of a scene. Scene files and command-line options both come from these.
struct SceneField {
  /// How the value's text stands in a scene file.
  enum class Notation : std::uint8_t { kString, kNumber, kList, kFlag };

  /// As in scene files. The option is the same with hyphens: max_steps, --max-steps.
  std::string_view key;
  Notation notation;
  /// What stands for the value in the help, such as "WxH".
  std::string_view placeholder;
  /// Empty if the command line has no option of this name for it.
  std::string_view help;
  /// Empty where the setting is left to choose itself.
  std::function<std::string(const Scene&)> get;
  /// Throws InputError for text that is no such value. Limits are left to validate().
  std::function<void(Scene&, std::string_view)> set;
};

std::span<const SceneField> scene_fields();

}  // namespace basins
