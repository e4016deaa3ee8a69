#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "compute/backends/passes/frame_records.h"
#include "compute/backends/passes/sampler.h"

namespace basins {

class Backend;

/// One piece of rendering. Pieces are independent: they may come in any order, and join seamlessly.
struct Slice {
  /// In pixels of the output, which has 1/coarseness of the plan's size, rounded up.
  Region region;
  Quality quality = Quality::kQuick;
  /// One output pixel stands for this many of the plan's pixels, across and down.
  int coarseness = 1;
  /// Makes a slice throw Cancelled: on the CPU at once, and on a card in place of resuming orbits.
  std::stop_token stop;
  /// Null, or receives the records of a final slice that is not coarse.
  FrameRecords* records = nullptr;
};

struct SliceReport {
  double seconds = 0;
  /// Pixels whose fate is still unknown. They are drawn in a grey of their own.
  std::size_t undecided = 0;
};

/// A GPU's own interface, as against OpenGL. The folder of that back end defines native_driver().
struct NativeDriver {
  /// As users know them, such as in `--device`.
  std::string_view name;
  std::string_view compiler;
  /// Those that it can use, the fastest first. These throw DeviceError with the reason, worded for
  /// the user.
  std::vector<int> (*cards)();
  std::unique_ptr<Backend> (*open)(int card);
  /// Empty if tapes can be compiled for a card.
  std::optional<std::string> (*why_no_compiler)();
};
const NativeDriver& native_driver();

/// Renders plans. Each call returns when its slice is done, so callers keep slices short (see
/// Slicer). For one thread at a time. A GPU back end throws DeviceError. A stop token is as in
/// Slice. The four passes are written once; a back end only lends them its samplers.
class Backend {
 public:
  using TileWork = std::function<void(Sampler&, const Region& tile)>;

  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// Such as "NVIDIA H100" or "AVX2, 16 threads".
  [[nodiscard]] virtual std::string name() const = 0;
  /// For a GPU, the interface that drives it.
  [[nodiscard]] virtual std::string_view api() const { return "the GPU"; }

  /// A rough rate in the unit of FramePlan::work_per_sample, for sizing the first slice.
  [[nodiscard]] virtual double work_per_second(const FramePlan& plan) const = 0;

  [[nodiscard]] virtual bool can_run(const FramePlan& /*plan*/) const { return true; }

  /// Cuts the region into tiles whose sides are multiples of `unit`, and does the work on each,
  /// perhaps on several threads. Returns the seconds that it took, without any compiling.
  virtual double for_each_tile(const FramePlan& plan, const Region& region, int unit,
                               const TileWork& work) = 0;

  /// Whether rendering at this quality would begin at once. If not, the back end starts to prepare
  /// for it in the background.
  virtual bool ready(const FramePlan& /*plan*/, Quality /*quality*/) { return true; }

  /// `pixels` receives the slice's region alone, row by row from the top.
  SliceReport paint(const FramePlan& plan, const Slice& slice, std::span<Rgba8> pixels);

  /// Like paint() at the final quality, before it is rounded to 8 bits. The plan must be
  /// with_light().
  SliceReport paint_light(const FramePlan& plan, const Region& region, std::span<Light> lights,
                          const std::stop_token& stop);

  /// Like paint(), with one sample a pixel at the final quality. The results are the kernel's own;
  /// see LimitLabels.
  SliceReport trace(const FramePlan& plan, const Region& region,
                    std::span<kernel::RawResult> results, const std::stop_token& stop);

  /// Reduces what trace() would give to counts, on the device. Boxes of `box_side` pixels begin at
  /// the region's corner. Roots and steps are the kernel's; see ResultKey.
  kernel::Census count(const FramePlan& plan, const Region& region, int box_side,
                       const std::stop_token& stop);
};

}  // namespace basins
