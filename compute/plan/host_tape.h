#pragma once

#include <complex>
#include <optional>

#include "compute/plan/frame_plan.h"

// A tape program run for single points on the host, so that the planner can learn about a formula.

namespace basins {

struct NewtonData {
  /// f/f'; zero where f is.
  std::complex<double> correction;
  std::complex<double> log_derivative;
};

/// In the program's own precision.
NewtonData newton_data(const AnyProgram& program, std::complex<double> z);

struct FoundRoot {
  std::complex<double> z;
  /// The last correction that was not zero.
  double last_step = 0;
};

/// The root that Newton's method finds from here, whatever the program's own method.
std::optional<FoundRoot> find_root(const AnyProgram& program, std::complex<double> start);

}  // namespace basins
