#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "compute/plans/planner/tape_planner.h"

namespace basins {

/// How a formula's roots depend on the pixel.
struct RootMotion {
  bool any = false;
  /// The line of the root that is the parameter itself, if all the others stay where they are.
  std::optional<int> pixel_index;
};

/// Whether it is a parameter plane so narrow that a step is linear in dc to well within a pixel.
bool is_deep_plane(const Scene& scene);

/// Plans a parameter plane. Its scales and rules are those of one member of the family, with code
/// in which the parameter is the pixel.
class PlanePlanner final : public OrbitPlanner {
 public:
  /// `member` is the scene's own iteration. Throws InputError or Cancelled.
  PlanePlanner(const Scene& scene, const Iteration& member, const std::stop_token& stop);

  [[nodiscard]] const WorkingCoordinates& coordinates() const override {
    return member_.coordinates();
  }
  [[nodiscard]] double length() const override { return 1; }
  [[nodiscard]] const std::vector<int>* root_indices() const override;
  [[nodiscard]] bool roots_attract() const override { return member_.roots_attract(); }
  [[nodiscard]] double shrinking_in_float(const Scene& scene) const override;
  [[nodiscard]] Pattern pattern() const override { return member_.pattern(); }
  [[nodiscard]] LoopModel loop_model(const Scene& scene) const override;
  [[nodiscard]] const Iteration& iteration() const { return iteration_; }
  /// A deep view has yet to get its reference orbit, or its series.
  [[nodiscard]] PlanSpec plan(const Scene& scene, const PlacedView& view) const override;

 private:
  [[nodiscard]] int starts_followed() const {
    return iteration_.only_start ? 1 : iteration_.code->start_count;
  }
  /// Turns the member's program into the plane's.
  void vary_by_pixel(ProgramSpec& spec, const Scene& scene, const PlacedView& view) const;
  [[nodiscard]] PlanSpec plan_in(Precision precision, Scene scene, const PlacedView& view) const;
  [[nodiscard]] PlanSpec plan_with_retry(const Scene& scene, const PlacedView& view,
                                         bool tries_float) const;
  [[nodiscard]] PlanSpec plan_deep(Scene scene) const;
  [[nodiscard]] bool float_serves(const Scene& scene, const PlacedView& view) const;

  Iteration iteration_;
  std::vector<Ball> slots_;
  RootMotion motion_;
  TapePlanner member_;
  /// The kernel's index of the root that the pixel stands for.
  std::optional<int> pixel_root_;
  int endless_starts_ = 0;
  TrialOrbits trial_;
};

}  // namespace basins
