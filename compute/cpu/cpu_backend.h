#pragma once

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
  SliceReport trace(const FramePlan& plan, const Region& region,
                    std::span<kernel::RawResult> results, const std::stop_token& stop) override;
  kernel::Census count(const FramePlan& plan, const Region& region, int box_side,
                       const std::stop_token& stop) override;

 private:
  struct Samplers;

  const SimdTarget& target_;
  std::unique_ptr<Samplers> samplers_;
};

}  // namespace basins
