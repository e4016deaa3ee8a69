#pragma once

#include <memory>
#include <string>

#include "compute/backends/gl/gl_sampler.h"

namespace basins {

/// Renders with OpenGL 4.3 compute shaders, on a thread of its own. Threads may share it.
class GlBackend final : public Backend {
 public:
  /// Measures the card. Throws DeviceError with the reason why it cannot run.
  explicit GlBackend(const GlContexts& contexts);
  GlBackend(const GlBackend&) = delete;
  GlBackend& operator=(const GlBackend&) = delete;
  ~GlBackend() override;

  [[nodiscard]] std::string name() const override { return card_.name; }
  [[nodiscard]] std::string_view api() const override { return "OpenGL"; }
  [[nodiscard]] double work_per_second(const FramePlan& plan) const override {
    return plan.in_double() ? card_.double_work_per_second : card_.float_work_per_second;
  }
  [[nodiscard]] bool can_run(const FramePlan& plan) const override {
    return !plan.is_piecewise() && (card_.uses_doubles || !plan.in_double());
  }
  bool ready(const FramePlan& plan, Quality quality) override;
  double for_each_tile(const FramePlan& plan, const Region& region, int unit,
                       const TileWork& work) override;

  /// Change it only while nothing is being drawn.
  GlCard& card() { return card_; }
  /// For a GlSampler in another context that shares with ours.
  ShaderCache& shaders() { return shaders_; }
  [[nodiscard]] const GlSampler::Counts& counts() const { return sampler_->counts(); }

 private:
  void start();

  GlCard card_;
  ShaderCache shaders_;
  std::unique_ptr<GlSampler> sampler_;
  GlThread thread_;
};

}  // namespace basins
