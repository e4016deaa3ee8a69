#include "app/io/scene_file.h"

#include <array>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <string>

#include "app/io/input_file.h"
#include "app/io/output_file.h"
#include "app/io/png.h"
#include "compute/base/errors.h"
#include "compute/base/formatted.h"
#include "compute/base/text.h"
#include "compute/scene/scene_text.h"

namespace basins {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSceneKeyword = "basins";

std::string scene_text_in(const fs::path& path) {
  std::ifstream input = open_input(path);
  const std::string start = read_bytes(input, kPngSignature.size());
  if (start != kPngSignature) {
    return start + read_rest(input);
  }
  const std::optional<std::string> text = read_png_text(input, kSceneKeyword);
  if (!text) {
    throw InputError(
        "this PNG holds no scene: basins did not write it, or another program removed the scene");
  }
  return *text;
}

void write_png(OutputFile& file, const Image& image, const Scene& scene) {
  if (image.pixels.empty() || image.pixels.size() != image.size.area()) {
    throw std::runtime_error("there is no picture to save");
  }
  PngWriter(file, image.size, kSceneKeyword, scene_to_text(scene)).add_rows(image.pixels);
}

std::string name_from_clock() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  std::array<char, 64> name{};
  return {name.data(), std::strftime(name.data(), name.size(), "basins-%Y%m%d-%H%M%S.png", &local)};
}

/// Empty if the variable is not set.
}  // namespace

Scene load_scene(const fs::path& path) {
  return naming_source(path.string(), [&] { return scene_from_text(scene_text_in(path)); });
}

void save_scene(const fs::path& path, const Scene& scene) {
  OutputFile file(path);
  file.write(scene_to_text(scene));
  file.commit();
}

void save_png(const fs::path& path, const Image& image, const Scene& scene) {
  OutputFile file(path);
  write_png(file, image, scene);
  file.commit();
}

fs::path save_new_png(const fs::path& folder, const Image& image, const Scene& scene) {
  if (std::error_code error; !folder.empty() && !fs::create_directories(folder, error) && error) {
    throw std::runtime_error(
        formatted("cannot make the folder {}: {}", folder.string(), error.message()));
  }
  OutputFile file(folder / name_from_clock());
  write_png(file, image, scene);
  return file.commit_as_new();
}

}  // namespace basins
