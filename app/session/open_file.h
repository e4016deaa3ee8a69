#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "app/session/document.h"

namespace basins {

struct OpenRequest {
  std::filesystem::path path;
  /// A polynomial keeps this scene's settings, and is framed beside `covered_left` pixels.
  Scene current;
  int covered_left = 0;
};

struct OpenedFile {
  Document document;
  std::vector<std::string> warnings;
};

/// Reads a file that was dropped on the window: a scene, a PNG, a method or a polynomial. Slow.
/// Throws InputError or Cancelled.
OpenedFile open_file(const OpenRequest& request, const std::stop_token& stop);

}  // namespace basins
