#pragma once

#include <complex>
#include <vector>

#include "compute/plan/frame_plan.h"

namespace basins {

/// What a few trial orbits tell about a formula whose roots are not known. They start from fixed
/// points, so that nothing here depends on the view.
struct FormulaSurvey {
  /// Roughly how far from a root f stays linear. A power of 16, so that it seldom changes.
  double length = 1;
  std::vector<std::complex<double>> roots;
  bool has_multiple_root = false;
};

FormulaSurvey survey_formula(const AnyProgram& program);

/// How long the method's own trial orbits are.
struct TrialSteps {
  /// Of those that arrived.
  double typical = 8;
  /// Over all of them, with nothing for the share that did not end.
  double mean = 8;
  double share_endless = 0;
};

/// They start at origin + scale * trial_points().
TrialSteps count_trial_steps(LinkedProgram<double> program, std::complex<double> origin,
                             std::complex<double> scale);

template <class Scalar>
kernel::Shading<Scalar> shading_for(const TrialSteps& steps) {
  return {.lightest = static_cast<Scalar>(0.25 * steps.typical),
          .halfway = static_cast<Scalar>(1.1 * steps.typical)};
}

/// A dozen points in general position, at distances near 1 from the origin.
std::vector<std::complex<double>> trial_points();

}  // namespace basins
