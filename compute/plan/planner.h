#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "compute/plan/frame_plan.h"
#include "compute/plan/newton_planner.h"
#include "compute/plan/tape_planner.h"
#include "compute/scene/scene.h"

namespace basins {

/// Turns scenes into plans. It keeps what the last scene needed, so a new view of the same formula
/// takes microseconds, where a new formula may take seconds. For one thread at a time.
class Planner {
 public:
  /// The solved formula, from the same cache that plan() uses. Throws InputError or Cancelled.
  std::shared_ptr<const Formula> formula(const Scene& scene, const std::stop_token& stop = {});

  /// Takes a formula that was read elsewhere, so that it need not be solved again.
  void adopt(std::shared_ptr<const Formula> formula);

  /// Throws InputError or Cancelled.
  FramePlan plan(const Scene& scene, const std::stop_token& stop = {});

 private:
  /// All of a scene that decides where an orbit goes.
  struct Dynamics {
    std::shared_ptr<const Formula> formula;
    std::string method;
    std::string method_text;
    Parameters parameters;

    bool operator==(const Dynamics&) const = default;
  };

  void prepare(Iteration iteration);
  std::shared_ptr<const std::vector<Rgba8>> ramps_for(const Scene& scene,
                                                      const std::vector<int>* root_lines);

  std::shared_ptr<const Formula> formula_;
  Dynamics dynamics_;
  /// The first serves if it is there.
  std::optional<NewtonPlanner> newton_;
  std::optional<TapePlanner> tape_;
  std::vector<int> ramp_numbers_;
  std::shared_ptr<const std::vector<Rgba8>> ramps_;
};

}  // namespace basins
