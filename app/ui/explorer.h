#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compute/device/device.h"
#include "compute/scene/scene.h"

namespace basins {

struct ExplorerOptions {
  Scene scene;
  /// The user chose no view, so the window frames the roots beside its panel.
  bool frame_roots = true;
  /// The user chose no scene, so the last one takes its place, if there is one.
  bool resumes = false;
  /// In pixels. Without it the window suits the screen.
  std::optional<Size> window_size;
  DeviceChoice device = DeviceChoice::kAuto;
  std::filesystem::path screenshots;
};

/// Opens the window and returns when the user quits. Throws std::runtime_error if it cannot open.
void run_explorer(const ExplorerOptions& options);

/// For `basins doctor`: lines on the display, OpenGL, the path that the window takes, and why.
std::vector<std::string> describe_window_path(DeviceChoice device);

struct WindowFrameTime {
  std::string path;
  double seconds = 0;
};

/// For `basins bench`: the median time of a whole moving frame of the scene, at the scene's size,
/// in a hidden window (map, kernel, unmap, draw; no swap). Empty without a display.
std::optional<WindowFrameTime> time_window_frame(const Scene& scene, DeviceChoice device);

}  // namespace basins
