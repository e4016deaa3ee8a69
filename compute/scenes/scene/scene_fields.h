#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "compute/scenes/scene/scene.h"

namespace basins {

/// How a value's text stands in a scene file.
enum class Notation : std::uint8_t { kString, kNumber, kList, kFlag };

/// One setting of a scene or of a layer. Scene files and command-line options both come from these.
template <class Owner>
struct Field {
  /// As in scene files. The option is the same with hyphens: max_steps, --max-steps.
  std::string_view key;
  Notation notation;
  /// What stands for the value in the help, such as "WxH".
  std::string_view placeholder;
  /// Empty if the command line has no option of this name for it.
  std::string_view help;
  /// Empty where the setting is left to choose itself.
  std::function<std::string(const Owner&)> get;
  /// Throws InputError for text that is no such value. Limits are left to validate().
  std::function<void(Owner&, std::string_view)> set;
};
using SceneField = Field<Scene>;
using LayerField = Field<Layer>;

/// They include those of the first layer.
std::span<const SceneField> scene_fields();
/// For each further layer.
std::span<const LayerField> layer_fields();

/// Reads "stripes:blend=overlay:opacity=0.5". Throws InputError.
Layer parse_layer(std::string_view text);

}  // namespace basins
