#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/scenes/scene/scene.h"
#include "compute/scenes/scene/scene_text.h"

// Bookmarks are scene files in one folder. Failures throw std::runtime_error with the cause.

namespace basins {

struct Bookmark {
  std::filesystem::path path;
  Scene scene;
};

struct BookmarkList {
  /// The newest first.
  std::vector<Bookmark> bookmarks;
  /// One for each file that could not be read.
  std::vector<std::string> errors;
};

BookmarkList load_bookmarks(const std::filesystem::path& folder);

void add_bookmark(const std::filesystem::path& folder, const Scene& scene);

/// Moves it into the folder `removed` beside it.
void remove_bookmark(const std::filesystem::path& path);

}  // namespace basins
