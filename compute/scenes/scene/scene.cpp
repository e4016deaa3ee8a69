#include "compute/scenes/scene/scene.h"

#include <cmath>

#include "base/errors.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/method/method.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

void check_range(std::string_view what, int value, int least, int most) {
  if (value < least || value > most) {
    throw InputError(formatted("{} must be from {} to {}, not {}", what, least, most, value));
  }
}

void check_view(const View& view) {
  if (view.width < Decimal::power_of_ten(kMinWidthExponent) ||
      view.width > Decimal::power_of_ten(kMaxWidthExponent)) {
    throw InputError(formatted("the view's width must be from 1e{} to 1e{}, not {}",
                               kMinWidthExponent, kMaxWidthExponent,
                               in_quotes(view.width.to_string())));
  }
  if (!(std::abs(view.rotation) <= kMaxRotation)) {
    throw InputError(
        formatted("a rotation has at most {} degrees, not {}", kMaxRotation, view.rotation));
  }
  if (view.is_curved() && view.width > Decimal(1e200)) {
    throw InputError("the inverted plane and the sphere are at most 1e200 wide");
  }
  if (view.projection == Projection::kSphere && !(std::abs(view.center.to_complex()) <= 1e100)) {
    throw InputError("on the sphere, the centre's modulus is at most 1e100");
  }
}

bool needs_roots(StopRule rule) {
  return rule == StopRule::kResidual || rule == StopRule::kDistance;
}

void check_map(const Scene& scene) {
  if (needs_roots(scene.stop)) {
    throw InputError("a map has no f and no roots, so its stop rule is step or auto");
  }
  if (!scene.second_pane.method.empty()) {
    throw InputError("a map has no method, so it cannot have a beside_method");
  }
}

}  // namespace

const std::vector<std::string_view>& easing_names() {
  static const std::vector<std::string_view> kNames = {"steady", "smooth", "in", "out"};
  return kNames;
}

Scene without_cycle(Scene scene) {
  for (Layer& layer : scene.colouring.layers) {
    layer.shift = scene.colouring.cycling != 0 ? 0 : layer.shift;
  }
  return scene;
}

void make_map(Scene& scene) {
  scene.is_map = true;
  scene.method = Scene().method;
  scene.method_text.clear();
  scene.second_pane.method.clear();
  scene.root_colours.clear();
  if (needs_roots(scene.stop)) {
    scene.stop = StopRule::kAuto;
    scene.tolerance.reset();
  }
}

void validate(const Scene& scene) {
  method_of(scene);
  if (scene.is_map) {
    check_map(scene);
  }
  check_view(scene.view);
  check_view(scene.second_pane.view);
  if (!scene.second_pane.method.empty()) {
    naming_source("beside_method", [&] { return built_in_method(scene.second_pane.method); });
  }
  if (!scene.start.empty() && !scene.has_plane()) {
    throw InputError("a start needs a plane: the parameter that the pixel stands for");
  }
  check_range("each side of the size", scene.size.width, 1, kMaxSide);
  check_range("each side of the size", scene.size.height, 1, kMaxSide);
  if (scene.tolerance && !(std::isfinite(*scene.tolerance) && *scene.tolerance > 0)) {
    throw InputError(formatted("the tolerance must be above 0, not {}", *scene.tolerance));
  }
  if (scene.escape && !(*scene.escape > 0 && *scene.escape <= kMaxEscapeRadius)) {
    throw InputError(
        formatted("the escape radius must be above 0 and at most 1e150, not {}", *scene.escape));
  }
  check_range("max-steps", scene.max_steps.value_or(0), 0, kMaxStepLimit);
  check_range("the number of samples", scene.samples, 1, kMaxSamples);
  for (const int colour : scene.root_colours) {
    check_range("each of the root_colours", colour, 0, kMaxColourNumber);
  }
  for (const auto& [number, colour] : scene.colouring.palette.picked) {
    check_range("each number in picked_colours", number, 0, kMaxColourNumber);
  }
  for (const double seconds : {scene.timing.hold, scene.timing.leg_seconds.value_or(0)}) {
    if (!(seconds >= 0 && seconds <= kMaxSeconds)) {
      throw InputError(formatted("a hold or a leg takes from 0 to {:.0f} seconds, not {}",
                                 kMaxSeconds, seconds));
    }
  }
  validate(scene.colouring);
}

}  // namespace basins
