#pragma once

#include <memory>
#include <vector>

#include "app/cli/command.h"
#include "compute/backends/device/device.h"
#include "compute/plans/dive/find_copy.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

/// SCENE and the options that override it, and then the command's own.
std::vector<Option> scene_options(const std::vector<Option>& own = {});

/// Applies those of the options that stand for one setting each. Throws InputError.
void set_given_fields(const Arguments& arguments, Scene& scene);

struct RequestedScene {
  Scene scene;
  /// What the scene's formula means.
  std::shared_ptr<const Formula> formula;
  /// A scene file, the gallery, --center, --width or --dive gave the view.
  bool has_view = false;
};

/// The scene that the options describe; a function that comes without a view is framed. Prints how
/// doubtful input was read. Throws InputError.
RequestedScene requested_scene(const Arguments& arguments);

/// The names that --param may set in the scene that the options describe. Throws InputError.
std::vector<std::string> parameter_names(const Arguments& arguments);

Option device_option();
DeviceChoice requested_device(const Arguments& arguments);

/// Finds the copy that --find-copy asks for, and tells the user of it. Throws InputError.
FoundCopy announce_nearest_copy(const Scene& scene);

}  // namespace basins
