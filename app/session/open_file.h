#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/session/actions.h"

namespace basins {

struct OpenRequest {
  std::filesystem::path path;
  /// A polynomial keeps this scene's settings, and is framed beside `covered_left` pixels.
  Scene current;
  int covered_left = 0;
  /// A scene's text, in place of a file. The path then only says where it came from.
  std::optional<std::string> text;
};

/// It holds a document, a method or some palettes.
struct OpenedFile {
  std::optional<Document> document;
  std::vector<std::string> warnings;
  std::optional<action::SetMethod> method;
  std::vector<Palette> palettes;
};

/// Reads a scene, a PNG, a method, a polynomial or a palette. Slow.
/// Throws InputError or Cancelled.
OpenedFile open_file(const OpenRequest& request, const std::stop_token& stop);

}  // namespace basins
