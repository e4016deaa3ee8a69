#include "app/session/open_file.h"

#include <utility>

#include "app/io/scene_file.h"

namespace basins {

OpenedFile open_file(const OpenRequest& request, const std::stop_token& stop) {
  Scene scene = load_scene(request.path);
  const Reading reading = read_for_editing(scene.formula, stop);
  return {Document::open(std::move(scene), reading)};
}

}  // namespace basins
