#include <algorithm>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/io/png.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/backends/device/device.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/gallery.h"
#include "platform/output_file.h"

namespace basins {
namespace {

/// The middle square of each scene, side by side.
void write_strip(const std::string& path, const std::vector<std::string>& names) {
  constexpr int kSide = 176;
  if (names.empty() || !lowered(path).ends_with(".png")) {
    throw InputError("a strip needs the names of some scenes, and a file whose name ends in .png");
  }
  Image strip{{kSide * static_cast<int>(names.size()), kSide}};
  strip.pixels.resize(strip.size.area());
  for (std::size_t k = 0; k < names.size(); ++k) {
    Scene scene = gallery_scene(names[k]);
    scene.view.width = scene.view.width * Decimal(scene.size.height / (scene.size.width + 0.0));
    scene.size = {kSide, kSide};
    const Image square = paint_frame(*open_cpu(), Planner().plan(scene)).image;
    for (std::size_t row = 0; row < kSide; ++row) {
      std::copy_n(&square.pixels[row * kSide], kSide,
                  &strip.pixels[(row * names.size() + k) * kSide]);
    }
  }
  OutputFile file(path);
  PngWriter(file, {strip.size}, {{"Software", "basins"}}).add_rows(strip.pixels);
  file.commit();
}

void list_gallery(const Arguments& arguments) {
  if (arguments.has("--strip") || arguments.has("NAME...")) {
    write_strip(arguments.value("--strip").value_or(""), arguments.all("NAME..."));
    return;
  }
  std::optional<GalleryGroup> group;
  if (arguments.has("--group")) {
    group = arguments.read("--group", [](std::string_view name) {
      return static_cast<GalleryGroup>(
          parse_choice(name, std::vector<std::string_view>{"art", "lessons"}));
    });
  }
  for (const std::string_view name : gallery_names(group)) {
    const Caption entry = gallery_scene(name).caption;
    print_line(formatted("{:<16} {}. {}", name, entry.title, entry.description));
  }
}

}  // namespace

Command gallery_command() {
  return {
      .name = "gallery",
      .summary = "List the built-in scenes, which --gallery NAME opens",
      .examples = {"basins gallery", "basins --gallery trapped-disc",
                   "basins gallery --strip strip.png cubic octic sine"},
      .options = {{"NAME...", "NAME", "The scenes for --strip"},
                  {"--group", "NAME", "List only art, or only lessons"},
                  {"--strip", "FILE",
                   "Write small pictures of these scenes side by side into a PNG"}},
      .run = list_gallery,
  };
}

}  // namespace basins
