#include <array>
#include <filesystem>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scene_options.h"
#include "app/export/poster.h"
#include "app/io/npy.h"
#include "app/io/scene_file.h"
#include "base/formatted.h"
#include "base/text.h"
#include "platform/output_file.h"

namespace basins {
namespace {

/// Raw results are held in memory.
constexpr std::size_t kMaxRawPixels = std::size_t{1} << 27U;

PosterSettings poster_settings(const Arguments& arguments) {
  PosterSettings settings;
  if (arguments.has("--bits")) {
    settings.bits = arguments.read("--bits", parse_whole_number);
    if (settings.bits != 8 && settings.bits != 16) {
      throw InputError(formatted("--bits must be 8 or 16, not {}", settings.bits));
    }
  }
  if (arguments.has("--dpi")) {
    const int dots = arguments.read("--dpi", parse_whole_number);
    if (dots < 1 || dots > kMaxDotsPerInch) {
      throw InputError(formatted("--dpi must be from 1 to {}, not {}", kMaxDotsPerInch, dots));
    }
    settings.dots_per_inch = dots;
  }
  return settings;
}

void report_undecided(std::size_t undecided, Size size) {
  if (undecided > 0) {
    print_message(formatted("{} of {} pixels are undecided: they reached no root and no cycle",
                            undecided, size.area()));
  }
}

/// As an extension.
std::string requested_kind(const Arguments& arguments, const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 3> kKinds{"png", "npy", "toml"};
  if (arguments.has("--format") && !path.empty()) {
    return arguments.read("--format", [&](std::string_view name) {
      return formatted(".{}", kKinds.at(parse_choice(name, kKinds)));
    });
  }
  std::string kind = lowered(path.extension().string());
  if (kind == ".png" || kind == ".npy" || kind == ".toml") {
    return kind;
  }
  if (!is_stream(path)) {
    throw InputError(
        formatted("render needs -o with a file whose name ends in .png, .npy or .toml{}",
                  path.empty() ? "" : ", not " + in_quotes(path.string())));
  }
  return ".png";
}

void render(const Arguments& arguments) {
  const std::filesystem::path path = arguments.value("--output").value_or("");
  const std::string kind = requested_kind(arguments, path);
  const DeviceChoice device = requested_device(arguments);
  const PosterSettings settings = poster_settings(arguments);
  const RequestedScene request = requested_scene(arguments);
  const Scene& scene = request.scene;
  if (kind == ".toml") {
    save_scene(path, scene);
    return;
  }
  if (scene.has_plane() && scene.marks != Marks{.axes = scene.marks.axes}) {
    print_message("a parameter plane has no marks but its axes");
  } else if (scene.marks.orbit && !scene.second_pane.pin && arguments.has("--marks")) {
    throw InputError("--marks orbit needs the orbit's start; give --pin");
  }
  if (kind == ".npy" && scene.view.projection == Projection::kSphere) {
    throw InputError(
        "a pixel beside the sphere has no orbit; for a .npy file take the plane or the inverted "
        "plane");
  }
  if (kind == ".npy" && scene.size.area() > kMaxRawPixels) {
    throw InputError(formatted("a .npy file holds at most {} pixels", kMaxRawPixels));
  }
  OutputFile::check_writable(path);

  const FramePlan plan = kind == ".png" ? Planner().plan(scene) : Planner().plan_orbits(scene);
  print_messages(plan.notes);
  const std::unique_ptr<Backend> backend = open_backend(device, plan, print_message);
  const ProgressBar bar("drawing");
  if (kind == ".png") {
    report_undecided(save_poster(path, *backend, plan, scene, settings, bar.progress()),
                     scene.size);
    return;
  }
  const TracedFrame frame = trace_frame(*backend, plan, bar.progress());
  save_npy(path, scene.size, frame.results);
  report_undecided(frame.undecided, scene.size);
}

}  // namespace

Command render_command() {
  return {
      .name = "render",
      .summary = "Write a picture, the raw result or a scene file, with no window",
      .examples = {"basins render --formula \"z^5 + z^2 - z + 1\" -o quintic.png",
                   "basins render quintic.png --size 3840x2160 -o poster.png",
                   "basins render --center -0.7937 --width 0.01 --size 512x512 -o result.npy"},
      .options = scene_options(
          {{.name = "--output",
            .placeholder = "FILE",
            .help = "A .png picture, a .npy result or a .toml scene",
            .short_name = "-o"},
           {"--format", "NAME", "png, npy or toml, where the file's name does not tell"},
           {"--bits", "N", "8 or 16 for each channel of a picture (default: 8)"},
           {"--dpi", "N", "Dots per inch, which tell a printer the picture's size"},
           device_option()}),
      .run = render,
  };
}

}  // namespace basins
