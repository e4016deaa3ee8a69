#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "app/session/files.h"
#include "app/ui/windows/cards.h"

namespace basins {

/// The built-in scenes and the bookmarks, in the panel's place.
class GalleryWindow {
 public:
  explicit GalleryWindow(const Wake& wake) : cards_(wake) {}

  /// A built-in scene opens beside the covered share of the window. Returns whether it stays open.
  bool draw(const Session& session, Files& files, double covered_share);

 private:
  using Group = std::vector<std::pair<std::string, Scene>>;

  void draw_group(const Group& group, Files& files, double covered_share);
  void draw_bookmarks(const Session& session, Files& files);
  /// Returns whether it was clicked.
  bool draw_card(const std::string& key, const Scene& scene);

  /// By GalleryGroup.
  std::array<Group, 2> groups_;
  std::string chosen_;
  std::string title_;
  Cards cards_;
};

}  // namespace basins
