#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "compute/formulas/tape/iteration.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

struct FixedPoint {
  /// Empty for infinity.
  std::optional<DecimalComplex> place;
  /// The step's derivative there, to about ten digits.
  std::complex<double> multiplier;
  /// One that is no root is called extraneous.
  bool is_root = false;
};

struct CriticalPoint {
  DecimalComplex place;
  int multiplicity = 1;
  bool is_root = false;
  bool is_pole = false;
};

/// The fixed points of a method's step, and its finite critical points.
struct SpecialPoints {
  std::vector<FixedPoint> fixed;
  std::vector<CriticalPoint> critical;
  /// Else they were searched for in the view, and some may be missing.
  bool are_complete = false;
};

/// Complete where the step is a rational function of moderate degree. Throws InputError for a step
/// that has memory or is not analytic.
SpecialPoints find_special_points(const Scene& scene, const Iteration& iteration);

}  // namespace basins
