#include "app/export/frame_folder.h"

#include <charconv>
#include <utility>

#include "app/io/input_file.h"
#include "app/io/png.h"
#include "app/io/scene_file.h"
#include "base/formatted.h"
#include "platform/folders.h"

namespace basins {
namespace {

constexpr std::string_view kFilmKeyword = "basins film";
constexpr std::string_view kFramePrefix = "frame-";

}  // namespace

FrameFolder::FrameFolder(std::filesystem::path path, const Film& film, int frame_count)
    : path_(std::move(path)), film_(film), frame_count_(frame_count) {
  mark_ = formatted("{} frames, {:08x}", frame_count, crc32_of(film.signature()));
  make_folder(path_);
}

std::vector<bool> FrameFolder::drawn_frames(const std::stop_token& stop) const {
  std::vector<bool> drawn(frame_count_);
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(path_)) {
    throw_if_stopped(stop);
    const std::string name = path.filename();
    int number = 0;
    if (name.starts_with(kFramePrefix)) {
      std::from_chars(&name[kFramePrefix.size()], &name[name.size()], number);
    }
    if (number < 1 || name != path_of(number - 1).filename()) {
      continue;
    }
    if (number > frame_count_ || !belongs(number - 1)) {
      throw InputError(formatted(
          "{} belongs to another film; choose another folder, or empty this one", path.string()));
    }
    drawn[number - 1] = true;
  }
  return drawn;
}

void FrameFolder::save(int frame, const Image& image, const Scene& scene) {
  // Of two films that begin at once in an empty folder, the second to save must meet the first.
  std::optional<FolderLock> lock;
  if (!std::exchange(has_saved_, true)) {
    lock.emplace(path_);
    static_cast<void>(drawn_frames({}));
  }
  OutputFile file(path_of(frame));
  PngWriter(file, {image.size}, {{kSceneKeyword, scene_to_ascii(scene)}, {kFilmKeyword, mark_}})
      .add_rows(image.pixels);
  file.commit();
}

std::filesystem::path FrameFolder::path_of(int frame) const {
  return path_ / formatted("{}{:06}.png", kFramePrefix, frame + 1);
}

bool FrameFolder::belongs(int frame) const {
  const std::filesystem::path path = path_of(frame);
  const std::optional<std::string> mark = naming_source(path.string(), [&] {
    std::ifstream input = open_input(path);
    input.ignore(kPngSignature.size());
    return read_png_text(input, kFilmKeyword);
  });
  // The frames of the first release have only their scenes to show.
  return mark ? *mark == mark_ : load_scene(path) == film_.frame(frame, frame_count_).scene;
}

}  // namespace basins
