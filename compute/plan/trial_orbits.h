#pragma once

#include <complex>
#include <span>
#include <vector>

#include "compute/plan/frame_plan.h"

namespace basins {

/// What the method's own trial orbits show.
struct TrialOrbits {
  /// The smooth step count of those that reach a root, or a limit of any kind if no root attracts.
  double typical_steps = 8;
  /// Over all of them, with nothing for the share that did not end.
  double mean_steps = 8;
  double share_endless = 0;
  /// Where they found a fixed point that is no root, or the mean of a cycle. Places repeat.
  std::vector<std::complex<double>> limits;
  bool has_cycle = false;
};

/// The starts are points of the plane, or a parameter plane's values.
TrialOrbits follow_trial_orbits(LinkedProgram<double> program,
                                std::span<const std::complex<double>> starts, bool roots_attract);

template <class Scalar>
void set_depth_of_shading(const TrialOrbits& trial, kernel::Shading<Scalar>& shading) {
  shading.lightest = static_cast<Scalar>(0.25 * trial.typical_steps);
  shading.halfway = static_cast<Scalar>(1.1 * trial.typical_steps);
}

/// Whether float gives the orbits that double gives, from starts all over a view of this many
/// pixels' radius. A formula or a method can cancel in ways that nothing else foresees. Both
/// programs have entered the view.
bool float_agrees(LinkedProgram<float> rough, LinkedProgram<double> exact, double radius);

}  // namespace basins
