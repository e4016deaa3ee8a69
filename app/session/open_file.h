#pragma once

#include <filesystem>
#include <optional>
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
  /// A scene's text, in place of a file. The path then only says where it came from.
  std::optional<std::string> text;
};

struct OpenedFile {
  Document document;
  std::vector<std::string> warnings;
  /// All those of a palette file; the document has the first.
  std::vector<Palette> palettes;
};

/// Reads a scene, a PNG, a method, a polynomial or a palette. Slow.
/// Throws InputError or Cancelled.
OpenedFile open_file(const OpenRequest& request, const std::stop_token& stop);

}  // namespace basins
