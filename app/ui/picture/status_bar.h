#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/session/notice.h"
#include "render/renderer.h"

namespace basins {

struct Status {
  PathChoice path;
  Progress progress;
  /// The scene on screen has no plan yet, or it was refused one.
  bool planning = false;
  bool refused = false;
  bool saving = false;
  /// How far an export has come, if one is under way.
  std::optional<std::string> exporting;
  bool diving = false;
  bool on_autopilot = false;
  /// Of the pane under the pointer, and the name of its points.
  Viewport viewport;
  std::optional<PixelPosition> pointer;
  std::string variable;
};

float status_bar_height();

/// Along the bottom edge: the path, the frame time, how far the picture has come, the point under
/// the pointer and the zoom.
void draw_status_bar(const Status& status);

/// Just above the status bar, or in its place.
void draw_notices(std::span<const Notice> notices);

}  // namespace basins
