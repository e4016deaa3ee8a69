#include "compute/scenes/scene/gallery.h"

#include <algorithm>

#include "assets/embedded.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/scenes/scene/scene_text.h"

namespace basins {
namespace {

std::string folder_of(GalleryGroup group) {
  return formatted("assets/gallery/{}/", group == GalleryGroup::kArt ? "art" : "lessons");
}

}  // namespace

std::vector<std::string_view> gallery_names(std::optional<GalleryGroup> group) {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.starts_with(group ? folder_of(*group) : "assets/gallery/")) {
      names.push_back(file.name.substr(0, file.name.rfind('.')).substr(file.name.rfind('/') + 1));
    }
  }
  std::ranges::sort(names);
  return names;
}

Scene gallery_scene(std::string_view name) {
  const std::vector<std::string_view> names = gallery_names();
  const std::string_view found = names[parse_choice(name, names)];
  const bool is_art = std::ranges::binary_search(gallery_names(GalleryGroup::kArt), found);
  const std::string folder = folder_of(is_art ? GalleryGroup::kArt : GalleryGroup::kLessons);
  return scene_from_text(embedded_file(formatted("{}{}.toml", folder, found)));
}

}  // namespace basins
