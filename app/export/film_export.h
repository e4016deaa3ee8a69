#pragma once

#include <filesystem>
#include <optional>

#include "app/io/film_file.h"
#include "compute/backends/device/device.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/scenes/film/film.h"

namespace basins {

inline constexpr int kMaxFrames = 999'999;

/// The `number`-th of `count` equal runs of frames, from 1.
struct FilmPart {
  int number = 1;
  int count = 1;
};

struct FilmSettings {
  /// Without it, the film's own length.
  std::optional<double> seconds;
  double frames_per_second = 30;
  FilmPart part;
  DeviceChoice device = DeviceChoice::kAuto;
};

struct FilmReport {
  int frames_drawn = 0;
  /// Those that a folder held already.
  int frames_kept = 0;
  double seconds = 0;
  /// Of those, for planning and drawing.
  double drawing_seconds = 0;
  std::size_t undecided = 0;
  /// Why a GPU did not run; see OnFallback.
  std::vector<std::string> fallbacks;
};

/// Throws InputError past the limits.
int count_frames(const Film& film, const FilmSettings& settings);

/// Writes a .mp4 or a .webm file; or for a name without an extension, a folder of numbered PNGs. In
/// a folder, frames that are there already are kept, and those of another film are refused.
/// Throws InputError, Cancelled, DeviceError or std::runtime_error.
FilmReport save_film(const std::filesystem::path& path, Film film, const FilmSettings& settings,
                     const FrameProgress& progress = {});

}  // namespace basins
