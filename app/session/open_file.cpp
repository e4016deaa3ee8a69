#include "app/session/open_file.h"

#include <utility>

#include "app/io/method_file.h"
#include "app/io/palette_file.h"
#include "app/io/polynomial_file.h"
#include "app/io/scene_file.h"
#include "compute/scene/plane.h"

namespace basins {
namespace {

Document document_of(Scene scene, const std::stop_token& stop) {
  const Reading reading = read_for_editing(scene.formula, scene.parameters, stop);
  return Document::open(std::move(scene), reading);
}

}  // namespace

OpenedFile open_file(const OpenRequest& request, const std::stop_token& stop) {
  if (request.text) {
    return {naming_source(request.path.string(),
                          [&] { return document_of(scene_from_text(*request.text), stop); })};
  }
  if (has_palette_extension(request.path)) {
    std::vector<Palette> palettes = load_palettes(request.path);
    Scene scene = request.current;
    scene.colouring.palette = palettes.front();
    return {.document = document_of(std::move(scene), stop), .palettes = std::move(palettes)};
  }
  if (request.path.extension() == kMethodExtension) {
    return naming_source(request.path.string(), [&]() -> OpenedFile {
      MethodFile file = load_method(request.path);
      Scene scene = request.current;
      scene.method = std::move(file.name);
      scene.method_text = read_method(file.text)->text;
      return {document_of(std::move(scene), stop)};
    });
  }
  if (!has_polynomial_extension(request.path)) {
    return {document_of(load_scene(request.path), stop)};
  }
  LoadedPolynomial loaded = load_polynomial(request.path);
  const Reading reading = read_for_editing(loaded.formula, {}, stop);
  Scene scene = dynamical_scene(request.current);
  scene.formula = std::move(loaded.formula);
  scene.root_colours.clear();
  scene.view = framing_view_beside(*reading.formula, scene.size, request.covered_left);
  return {Document::open(std::move(scene), reading), std::move(loaded.warnings)};
}

}  // namespace basins
