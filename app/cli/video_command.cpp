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

double parse_number(std::string_view text) {
  return Decimal::parse(text).to_double();
}

/// A film, a scene or a name from the gallery.
FilmFile film_named(const std::string& name) {
  if (has_film_extension(name)) {
    return naming_source(name, [&] { return load_film_file(name); });
  }
  const std::vector<std::string_view> gallery = gallery_names();
  std::error_code ignored;
  const bool in_gallery =
      std::ranges::count(gallery, name) > 0 && !std::filesystem::is_regular_file(name, ignored);
  const Scene scene = in_gallery ? gallery_scene(name) : load_scene(name);
  return {{scene}, {.size = scene.size}};
}

void set_given_timing(const Arguments& arguments, Timing& timing) {
  if (arguments.has("--hold")) {
    timing.hold = arguments.read("--hold", parse_number);
  }
  if (arguments.has("--leg-seconds")) {
    timing.leg_seconds = arguments.read("--leg-seconds", parse_number);
  }
  if (arguments.has("--easing")) {
    timing.easing = arguments.read("--easing", [](std::string_view name) {
      return static_cast<Easing>(parse_choice(name, easing_names()));
    });
  }
}

/// All that was named, one after another, in the format of the first.
FilmFile requested_film(const Arguments& arguments) {
  FilmFile film;
  for (const std::string& name : arguments.all("SCENE...")) {
    FilmFile part = film_named(name);
    film.format = film.scenes.empty() ? part.format : film.format;
    for (Scene& scene : part.scenes) {
      scene.size = film.format.size;
      set_given_fields(arguments, scene);
      set_given_timing(arguments, scene.timing);
      validate(scene);
      // Says now if the formula and the method do not go together.
      naming_source(name, [&] { iteration_of(scene, read_formula(scene)); });
      film.format.size = scene.size;
      film.scenes.push_back(scene);
    }
  }
  if ((arguments.has("--dive") || arguments.has("--find-copy")) && !film.scenes.empty()) {
    Scene deep = film.scenes.back();
    if (deep.view.projection != Projection::kPlane) {
      // The film fades to the plane, and dives there.
      deep.view = deep.view.flat();
      film.scenes.push_back(deep);
    }
    if (arguments.has("--dive")) {
      deep.view = arguments.read("--dive", [&](std::string_view digits) {
        return Diver().dive(deep, width_after_dive(parse_whole_number(digits)), {},
                            ProgressBar("diving").progress().on_progress);
      });
    }
    if (arguments.has("--find-copy")) {
      deep.view = announce_nearest_copy(deep).frame;
    }
    film.scenes.push_back(deep);
  }
  film.format.loops |= arguments.has("--loop");
  if (arguments.has("--fps")) {
    film.format.frames_per_second = arguments.read("--fps", parse_number);
  }
  return film;
}

FilmPart parse_part(std::string_view text) {
  const std::vector<std::string_view> numbers = split_words(text, "/");
  if (numbers.size() != 2) {
    throw InputError(in_quotes(text) + " is not a part such as 2/8");
  }
  return {parse_whole_number(numbers[0]), parse_whole_number(numbers[1])};
}

FilmSettings film_settings(const Arguments& arguments) {
  FilmSettings settings{.device = requested_device(arguments)};
  if (arguments.has("--seconds")) {
    settings.seconds = arguments.read("--seconds", parse_number);
  }
  if (arguments.has("--part")) {
    settings.part = arguments.read("--part", parse_part);
  }
  return settings;
}

void make_video(const Arguments& arguments) {
  const std::string path = arguments.value("--output").value_or("");
  if (path.empty()) {
    throw InputError("video needs -o with a .mp4, .webm or .film file, or a folder");
  }
  FilmSettings settings = film_settings(arguments);
  const FilmFile file = requested_film(arguments);
  settings.frames_per_second = file.format.frames_per_second;
  std::vector<Keyframe> keyframes;
  keyframes.reserve(file.scenes.size());
  for (const Scene& scene : file.scenes) {
    keyframes.push_back({scene, read_formula(scene)});
  }
  Film film(std::move(keyframes), file.format.size, file.format.loops);
  if (has_film_extension(path)) {
    if (settings.seconds) {
      throw InputError(
          "a .film file keeps the time of each leg; give --leg-seconds in place of --seconds");
    }
    count_frames(film, settings);
    save_film_file(path, file);
    return;
  }
  if (const auto doubt = doubt_about_video(path, film.size())) {
    print_message(*doubt);
  }
  const FilmReport report =
      save_film(path, std::move(film), settings, ProgressBar("drawing").progress());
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
                   "basins video cubic octic --loop --easing smooth -o breathing.film",
                   "basins video cubic octic --part 2/4 -o frames"},
      .options =
          {{"SCENE...", "FILE",
            "Films, scene files, PNGs that basins wrote, or names from the gallery"},
           {.name = "--output",
            .placeholder = "FILE",
            .help =
                "A .mp4 or .webm file, a folder for numbered PNGs, or a .film for the keyframes",
            .short_name = "-o"},
           {"--dive", "DIGITS", "End with a dive from the last scene to a width of 1e-DIGITS"},
           {"--find-copy", "",
            "In a parameter plane, end on the nearest copy of the Mandelbrot set"},
           {"--seconds", "S", "The film's length (default: a comfortable speed)"},
           {"--leg-seconds", "S", "The time from each keyframe to the next"},
           {"--hold", "S", "Rest for so long on each keyframe"},
           {"--easing", "NAME", "For each leg: steady, smooth, in or out"},
           {"--loop", "",
            "Lead back to the first keyframe, so that the film repeats without a seam"},
           {"--cycling", "X", "Let the gradients run by so many laps a second"},
           {"--fps", "N", "Frames a second (default: 30)"},
           {"--size", "WxH", "In pixels (default: the first scene's)"},
           {"--samples", "N", "Up to N samples a pixel (default: each scene's own)"},
           {"--part", "K/N", "Draw only the K-th of N shares of a folder's frames"},
           device_option()},
      .run = make_video,
  };
}

}  // namespace basins
