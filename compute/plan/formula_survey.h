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

/// A dozen points in general position, at distances near 1 from the origin.
std::vector<std::complex<double>> trial_points();

}  // namespace basins
