#include "app/io/film_file.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string>

#include "app/io/input_file.h"
#include "base/encoding.h"
#include "base/errors.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/scenes/scene/scene_text.h"
#include "platform/folders.h"
#include "platform/output_file.h"

namespace basins {
namespace {

/// Version 1 has only the scenes.
constexpr int kFilmVersion = 2;

FilmFormat format_in(const nlohmann::json& film) {
  constexpr std::array<std::string_view, 6> kKeys{"version", "width", "height",
                                                  "fps",     "loop",  "scenes"};
  for (const auto& [key, value] : film.items()) {
    if (std::ranges::count(kKeys, key) == 0) {
      throw InputError(formatted("there is no key {}; {}", in_quotes(key), suggestion(key, kKeys)));
    }
  }
  const FilmFormat usual;
  const auto number = [&](const char* key, double otherwise, int most) {
    if (film.contains(key) && !film[key].is_number()) {
      throw InputError(formatted("{} must be a number", key));
    }
    const double value = film.value(key, otherwise);
    if (!(value >= 1 && value <= most)) {
      throw InputError(formatted("{} must be from 1 to {}, not {}", key, most, value));
    }
    return value;
  };
  const auto side = [&](const char* key, int otherwise) {
    return naming_source(key, [&] {
      return parse_whole_number(Decimal(number(key, otherwise, kMaxFilmSide)).to_string());
    });
  };
  return {{side("width", usual.size.width), side("height", usual.size.height)},
          number("fps", usual.frames_per_second, kMaxFramesPerSecond),
          film.value("loop", usual.loops)};
}

}  // namespace

bool has_film_extension(const std::filesystem::path& path) {
  return lowered(path.extension().string()) == kFilmExtension;
}

FilmFile load_film_file(const std::filesystem::path& path) {
  std::ifstream input = open_input(path);
  try {
    const nlohmann::json film = nlohmann::json::parse(decoded_text(read_rest(input)));
    if (film.at("version") != 1 && film.at("version") != kFilmVersion) {
      throw InputError(
          formatted("this release reads only films of versions 1 and {}", kFilmVersion));
    }
    FilmFile file{.format = format_in(film)};
    for (const std::string& text : film.at("scenes").get<std::vector<std::string>>()) {
      file.scenes.push_back(naming_source(formatted("keyframe {}", file.scenes.size() + 1),
                                          [&] { return scene_from_text(text); }));
    }
    return file;
  } catch (const nlohmann::json::exception& error) {
    throw InputError(formatted("it is no list of keyframes ({})", error.what()));
  }
}

void save_film_file(const std::filesystem::path& path, const FilmFile& film) {
  const auto& [size, frames_per_second, loops] = film.format;
  nlohmann::ordered_json json{{"version", kFilmVersion}, {"width", size.width},
                              {"height", size.height},   {"fps", frames_per_second},
                              {"loop", loops},           {"scenes", nlohmann::json::array()}};
  for (const Scene& scene : film.scenes) {
    json["scenes"].push_back(scene_to_text(scene));
  }
  const std::string text = json.dump(2) + "\n";
  if (text.size() > kMaxTextBytes) {
    throw InputError(formatted("the film is longer than {} MiB", kMaxTextBytes >> 20U));
  }
  if (path.has_parent_path()) {
    make_folder(path.parent_path());
  }
  save_text(path, text);
}

}  // namespace basins
