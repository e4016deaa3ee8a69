
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "compute/base/formatted.h"
#include "compute/scene/gallery.h"

namespace basins {
namespace {

void list_gallery(const Arguments& /*arguments*/) {
  for (const std::string_view name : gallery_names()) {
    const DescribedScene entry = gallery_scene(name);
    print_line(formatted("{:<16} {}. {}", name, entry.title, entry.description));
  }
}

}  // namespace

Command gallery_command() {
  return {
      .name = "gallery",
      .summary = "List the built-in scenes, which --gallery NAME opens",
      .examples = {"basins gallery", "basins --gallery trapped-disc"},
      .run = list_gallery,
  };
}

}  // namespace basins
