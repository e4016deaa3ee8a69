#include "app/io/bookmarks.h"

#include <algorithm>
#include <functional>
#include <string>

#include "app/io/input_file.h"
#include "app/io/scene_file.h"
#include "base/errors.h"
#include "compute/scenes/scene/scene_text.h"
#include "platform/folders.h"
#include "platform/output_file.h"

namespace basins {

namespace fs = std::filesystem;

BookmarkList load_bookmarks(const fs::path& folder) {
  BookmarkList list;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().extension() != ".toml") {
      continue;
    }
    try {
      list.bookmarks.push_back({entry.path(), load_scene(entry.path())});
    } catch (const InputError& error) {
      list.errors.emplace_back(error.what());
    }
  }
  // Their names begin with the time.
  std::ranges::sort(list.bookmarks, std::greater(),
                    [](const Bookmark& bookmark) { return bookmark.path.stem(); });
  return list;
}

void add_bookmark(const fs::path& folder, const Scene& scene) {
  make_folder(folder);
  OutputFile file(folder / name_from_clock(".toml"));
  file.write(scene_to_text(scene));
  file.commit_as_new();
}

void remove_bookmark(const fs::path& path) {
  const fs::path folder = path.parent_path() / "removed";
  make_folder(folder);
  std::ifstream input = open_input(path);
  OutputFile file(folder / path.filename());
  file.write(read_rest(input));
  file.commit_as_new();
  fs::remove(path);
}

}  // namespace basins
