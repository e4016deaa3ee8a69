#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "compute/scenes/scene/scene.h"

// A film in one file, so that all of it is replaced at once.

namespace basins {

inline constexpr std::string_view kFilmExtension = ".film";
/// A frame is held in memory.
inline constexpr int kMaxFilmSide = 16384;
inline constexpr int kMaxFramesPerSecond = 240;

struct FilmFormat {
  Size size{1920, 1080};
  double frames_per_second = 30;
  bool loops = false;

  bool operator==(const FilmFormat&) const = default;
};

struct FilmFile {
  /// Each holds its own Timing.
  std::vector<Scene> scenes;
  FilmFormat format;

  bool operator==(const FilmFile&) const = default;
};

bool has_film_extension(const std::filesystem::path& path);

/// Throws InputError.
FilmFile load_film_file(const std::filesystem::path& path);

/// Creates the folder if need be. Throws std::runtime_error with the cause.
void save_film_file(const std::filesystem::path& path, const FilmFile& film);

}  // namespace basins
