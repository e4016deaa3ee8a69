#include "render/reuse.h"

#include <cmath>
#include <utility>
#include <vector>

namespace basins {
namespace {

/// The scene without the settings that do not affect its records.
Scene orbits_alone(Scene scene) {
  Colouring& colouring = scene.colouring;
  for (Layer& layer : colouring.layers) {
    layer = {.look = layer.look,
             .trap = layer.trap,
             .trap_size = layer.trap_size,
             .trap_center = layer.trap_center,
             .stripes = layer.stripes};
  }
  colouring.palette = {};
  colouring.cycling = 0;
  if (scene.view.projection != Projection::kSphere) {
    scene.view.center = {};
  }
  scene.samples = 1;
  scene.every_pixel = false;
  scene.root_colours = {};
  scene.second_pane = {};
  scene.caption = {};
  return scene;
}

}  // namespace

std::optional<KeptRecords> reusable(const PaintJob& finished,
                                    std::shared_ptr<const FrameRecords> records,
                                    const PaintJob& job) {
  constexpr double kLeastShare = 0.1;
  const auto ramps_of = [](const PaintJob& one) {
    const Ramps& ramps = *one.plan.first_try.spec().ramps;
    return std::pair(ramps.first_limit, ramps.limits);
  };
  if (orbits_alone(finished.scene) != orbits_alone(job.scene) ||
      ramps_of(finished) != ramps_of(job)) {
    return std::nullopt;
  }
  const auto [width, height] = job.scene.size;
  const PixelPosition centre = job.scene.viewport().position_of_centre(finished.scene.view);
  // A pan by part of a pixel is rounded, until the final pass puts that right.
  const double right = std::round(centre.x - 0.5 * width);
  const double down = std::round(centre.y - 0.5 * height);
  if (!(std::abs(right) < width &&
        (1 - std::abs(right) / width) * (1 - std::abs(down) / height) > kLeastShare)) {
    return std::nullopt;
  }
  return KeptRecords{std::move(records), finished.plan.key.skipped, static_cast<int>(right),
                     static_cast<int>(down)};
}

double paint_enlarged(Backend& backend, const FramePlan& plan, const Slice& slice,
                      std::span<Rgba8> pixels) {
  const auto [left, top, width, height] = slice.region;
  const int side = slice.coarseness;
  Slice coarse = slice;
  coarse.region = {left / side, top / side, (left + width - 1) / side - left / side + 1,
                   (top + height - 1) / side - top / side + 1};
  std::vector<Rgba8> few(coarse.region.area());
  const double seconds = backend.paint(plan, coarse, few).seconds;
  for (int y = top; y < top + height; ++y) {
    const Rgba8* from = &few[static_cast<std::size_t>(y / side - top / side) * coarse.region.width];
    Rgba8* to = &pixels[static_cast<std::size_t>(y) * plan.size.width];
    for (int x = left; x < left + width; ++x) {
      to[x] = from[x / side - coarse.region.x];
    }
  }
  return seconds;
}

}  // namespace basins
