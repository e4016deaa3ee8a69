#include "app/session/open_file.h"

#include <utility>

#include "app/io/method_file.h"
#include "app/io/polynomial_file.h"
#include "app/io/scene_file.h"

namespace basins {

OpenedFile open_file(const OpenRequest& request, const std::stop_token& stop) {
  if (request.path.extension() == kMethodExtension) {
    return naming_source(request.path.string(), [&]() -> OpenedFile {
      MethodFile file = load_method(request.path);
      Scene scene = request.current;
      scene.method = std::move(file.name);
      scene.method_text = read_method(file.text)->text;
      const Reading reading = read_for_editing(scene.formula, scene.parameters, stop);
      return {Document::open(std::move(scene), reading)};
    });
  }
  if (!has_polynomial_extension(request.path)) {
    Scene scene = load_scene(request.path);
    const Reading reading = read_for_editing(scene.formula, scene.parameters, stop);
    return {Document::open(std::move(scene), reading)};
  }
  LoadedPolynomial loaded = load_polynomial(request.path);
  const Reading reading = read_for_editing(loaded.formula, {}, stop);
  Scene scene = request.current;
  scene.formula = std::move(loaded.formula);
  scene.root_colours.clear();
  scene.view = framing_view_beside(*reading.formula, scene.size, request.covered_left);
  return {Document::open(std::move(scene), reading), std::move(loaded.warnings)};
}

}  // namespace basins
