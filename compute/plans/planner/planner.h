#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "compute/plans/deep/reference_orbit.h"
#include "compute/plans/program/frame_plan.h"
#include "compute/scenes/scene/scene.h"

// From a scene to a plan, in this order:
//   1. prepare()        chooses an OrbitPlanner for the formula and the method, and keeps it
//   2. DeepViewCache    skips the first steps, if float does not resolve the view
//   3. OrbitPlanner     fills two ProgramSpecs: the first try, and the retry
//   4. apply_style(), set_start() and the estimator add the looks, the starts and the shading
//   5. project()        gives a curved view its starts; until then a flat one has stood in for it
//   6. FramePlan        packs both programs, each for its precision

namespace basins {

struct PlacedView;

/// Turns scenes into plans. It keeps what the last scene needed, so a nearby view of the same
/// formula takes microseconds at any depth, where a new formula may take seconds. For one thread at
/// a time.
class Planner {
 public:
  explicit Planner(Renewal renewal = Renewal::kInBackground);
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner();

  /// Throws InputError or Cancelled.
  FramePlan plan(const Scene& scene, const std::stop_token& stop = {});
  /// The same for a caller that needs no colours: the scene's colouring has no effect on it.
  /// The grid is turned by `tilt` radians, which may move its corners by a pixel or so.
  FramePlan plan_orbits(Scene scene, const std::stop_token& stop = {}, double tilt = 0);

  /// Makes the next plan's shading the very same as a new Planner's, not just to within rounding.
  void forget_shading_range();

 private:
  /// All that is kept for one method on one formula.
  struct Prepared;

  PlanSpec plan_without_range(const Scene& scene, double tilt, const std::stop_token& stop);
  void fit_shading(PlanSpec& plan, const Scene& scene, const std::stop_token& stop);
  [[nodiscard]] FramePlan finished(PlanSpec plan, const Scene& scene, double tilt) const;

  // These take a flat view, and the factor that turns its grid.
  /// For one that stands in for a curved view, or whose step is not analytic.
  PlanSpec plan_without_skipping(Scene scene, std::complex<double> turn);
  /// Empty unless the reference serves nearly all of this deep plane's view.
  std::optional<PlanSpec> plan_by_reference(Scene scene, std::complex<double> turn,
                                            const std::stop_token& stop);
  /// For any other view. Only a deep one gets a series.
  PlanSpec plan_by_series(Scene scene, std::complex<double> turn, const std::stop_token& stop);
  PlanSpec styled_plan(const Scene& scene, const PlacedView& view);
  void prepare(const Scene& scene, const std::stop_token& stop);
  std::shared_ptr<const Ramps> ramps_for(const Scene& scene);

  Renewal renewal_;
  std::unique_ptr<Prepared> prepared_;
  RampChoice ramp_choice_;
  std::shared_ptr<const Ramps> ramps_;
};

}  // namespace basins
