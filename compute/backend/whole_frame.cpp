#include "compute/backend/whole_frame.h"

#include <algorithm>
#include <span>
#include <utility>

#include "compute/backend/root_labels.h"
#include "compute/backend/slicer.h"
#include "compute/base/errors.h"

namespace basins {
namespace {

constexpr double kSecondsPerSlice = 0.025;

/// Fills `whole` through render(region, pixels), and returns the count of undecided pixels.
template <class Pixel, class Render>
std::size_t render_in_slices(const Backend& backend, const FramePlan& plan,
                             const FrameProgress& progress, std::span<Pixel> whole,
                             const Render& render) {
  Slicer slicer(plan.size, backend.work_per_second(plan) / plan.work_per_sample, kSecondsPerSlice);
  const auto width = static_cast<std::size_t>(plan.size.width);
  std::vector<Pixel> piece;
  std::size_t undecided = 0;
  while (!slicer.done()) {
    throw_if_stopped(progress.stop);
    const Region region = slicer.next();
    const std::span<Pixel> target = whole.subspan(region.y * width + region.x);
    SliceReport report;
    if (region.width == plan.size.width) {
      report = render(region, target.first(region.area()));
    } else {
      piece.resize(region.area());
      report = render(region, std::span(piece));
      for (std::size_t row = 0; std::cmp_less(row, region.height); ++row) {
        std::copy_n(&piece[row * region.width], region.width, &target[row * width]);
      }
    }
    undecided += report.undecided;
    slicer.advance(report.seconds);
    if (progress.on_progress) {
      progress.on_progress(slicer.progress());
    }
  }
  return undecided;
}

}  // namespace

PaintedFrame paint_frame(Backend& backend, const FramePlan& plan, const FrameProgress& progress) {
  PaintedFrame frame{{plan.size, std::vector<Rgba8>(plan.size.area())}};
  frame.undecided = render_in_slices(
      backend, plan, progress, std::span(frame.image.pixels),
      [&](const Region& region, std::span<Rgba8> pixels) {
        return backend.paint(plan, {region, Quality::kFinal, 1, progress.stop}, pixels);
      });
  return frame;
}

TracedFrame trace_frame(Backend& backend, const FramePlan& plan, const FrameProgress& progress) {
  TracedFrame frame{std::vector<PixelResult>(plan.size.area())};
  frame.undecided = render_in_slices(backend, plan, progress, std::span(frame.results),
                                     [&](const Region& region, std::span<PixelResult> results) {
                                       return backend.trace(plan, region, results);
                                     });
  if (!plan.key.root_lines) {
    label_discovered_roots(plan, frame.results);
  }
  return frame;
}

}  // namespace basins
