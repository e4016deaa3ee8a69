#include <algorithm>
#include <filesystem>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scene_options.h"
#include "app/export/film_export.h"
#include "app/io/scene_file.h"
#include "app/io/video_file.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/plans/dive/dive.h"
#include "compute/scenes/scene/gallery.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

Keyframe read_keyframe(const std::string& name, const Arguments& arguments) {
  const std::vector<std::string_view> gallery = gallery_names();
  std::error_code ignored;
  const bool in_gallery =
      std::ranges::count(gallery, name) > 0 && !std::filesystem::is_regular_file(name, ignored);
  Scene scene = in_gallery ? gallery_scene(name) : load_scene(name);
  set_given_fields(arguments, scene);
  validate(scene);
  return naming_source(name, [&] {
    Keyframe keyframe{scene, read_formula(scene)};
    // Says now if the formula and the method do not go together.
    iteration_of(scene, keyframe.formula);
    return keyframe;
  });
}

FilmPart parse_part(std::string_view text) {
  const std::vector<std::string_view> numbers = split_words(text, "/");
  if (numbers.size() != 2) {
    throw InputError(in_quotes(text) + " is not a part such as 2/8");
  }
  return {parse_whole_number(numbers[0]), parse_whole_number(numbers[1])};
}

FilmSettings film_settings(const Arguments& arguments) {
  const auto parse_number = [](std::string_view text) { return Decimal::parse(text).to_double(); };
  FilmSettings settings{.device = requested_device(arguments)};
  if (arguments.has("--seconds")) {
    settings.seconds = arguments.read("--seconds", parse_number);
  }
  if (arguments.has("--fps")) {
    settings.frames_per_second = arguments.read("--fps", parse_number);
  }
  if (arguments.has("--part")) {
    settings.part = arguments.read("--part", parse_part);
  }
  return settings;
}

void make_video(const Arguments& arguments) {
  const std::string path = arguments.value("--output").value_or("");
  if (path.empty()) {
    throw InputError("video needs -o with a .mp4 or .webm file, or a folder");
  }
  const FilmSettings settings = film_settings(arguments);
  std::vector<Keyframe> keyframes;
  for (const std::string& name : arguments.all("SCENE...")) {
    keyframes.push_back(read_keyframe(name, arguments));
  }
  if ((arguments.has("--dive") || arguments.has("--find-copy")) && !keyframes.empty()) {
    Keyframe deep = keyframes.back();
    if (arguments.has("--dive")) {
      deep.scene.view = arguments.read("--dive", [&](std::string_view digits) {
        return Diver().dive(deep.scene, width_after_dive(parse_whole_number(digits)), {},
                            ProgressBar("diving").progress().on_progress);
      });
    }
    if (arguments.has("--find-copy")) {
      deep.scene.view = announce_nearest_copy(deep.scene).frame;
    }
    keyframes.push_back(deep);
  }
  const Size size = keyframes.empty() ? Size() : keyframes.front().scene.size;
  if (const auto doubt = doubt_about_video(path, size)) {
    print_message(*doubt);
  }
  const FilmReport report = save_film(path, Film(std::move(keyframes), size), settings,
                                      ProgressBar("drawing").progress());
  if (report.frames_kept > 0) {
    print_message(formatted("{} frames were there already", report.frames_kept));
  }
  if (report.frames_drawn > 0) {
    print_message(formatted("{} frames at {:.1f} a second; drawing alone would give {:.1f}",
                            report.frames_drawn, report.frames_drawn / report.seconds,
                            report.frames_drawn / report.drawing_seconds));
  }
  std::ranges::for_each(report.fallbacks, print_message);
  if (report.undecided > 0) {
    print_message(formatted("{} pixels in all are undecided: they reached no root and no cycle",
                            report.undecided));
  }
}

}  // namespace

Command video_command() {
  return {
      .name = "video",
      .summary = "Make a film that leads through some scenes",
      .examples = {"basins video start.toml end.png -o film.mp4",
                   "basins video quintic --dive 30 --seconds 60 -o dive.webm",
                   "basins video cubic octic --part 2/4 -o frames"},
      .options = {{"SCENE...", "FILE",
                   "Scene files, PNGs that basins wrote, or names from the gallery"},
                  {.name = "--output",
                   .placeholder = "FILE",
                   .help = "A .mp4 or .webm file, or a folder for numbered PNGs",
                   .short_name = "-o"},
                  {"--dive", "DIGITS",
                   "End with a dive from the last scene to a width of 1e-DIGITS"},
                  {"--find-copy", "",
                   "In a parameter plane, end on the nearest copy of the Mandelbrot set"},
                  {"--seconds", "S", "The film's length (default: a comfortable speed)"},
                  {"--fps", "N", "Frames a second (default: 30)"},
                  {"--size", "WxH", "In pixels (default: the first scene's)"},
                  {"--samples", "N", "Up to N samples a pixel (default: each scene's own)"},
                  {"--part", "K/N", "Draw only the K-th of N shares of a folder's frames"},
                  device_option()},
      .run = make_video,
  };
}

}  // namespace basins
