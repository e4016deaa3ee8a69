#pragma once

#include <functional>
#include <memory>

#include "compute/backend/backend.h"
#include "compute/cpu/simd_target.h"

namespace basins {

/// Renders on all cores with SIMD vectors.
class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const SimdTarget& target = *usable_simd_targets().front());
  ~CpuBackend() override;

  [[nodiscard]] std::string name() const override;
  [[nodiscard]] double work_per_second(const FramePlan& plan) const override;
  SliceReport paint(const FramePlan& plan, const Slice& slice, std::span<Rgba8> pixels) override;
  SliceReport paint_light(const FramePlan& plan, const Region& region, std::span<Light> lights,
                          const std::stop_token& stop) override;
  SliceReport trace(const FramePlan& plan, const Region& region, std::span<PixelResult> results,
                    const std::stop_token& stop) override;
  kernel::Census count(const FramePlan& plan, const Region& region, int box_side,
                       const std::stop_token& stop) override;

 private:
  /// Takes part of a row, and the index of its first pixel in the region, on any thread.
  using Deliver = std::function<void(std::span<const kernel::RawResult>, std::size_t)>;

  SliceReport follow(const FramePlan& plan, const Region& region, const std::stop_token& stop,
                     const Deliver& deliver);

  struct Samplers;

  const SimdTarget& target_;
  std::unique_ptr<Samplers> samplers_;
};

}  // namespace basins
