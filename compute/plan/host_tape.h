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
  /// The first step of the program's own method.
  std::complex<double> next;
};

/// In the program's own kind of number.
NewtonData newton_data(const LinkedProgram<double>& program, std::complex<double> z);

/// Where Newton's method seems to converge from here, whatever the program's own method. Only a
/// Prover can tell whether that is a root.
std::optional<std::complex<double>> guess_root(const LinkedProgram<double>& program,
                                               std::complex<double> start, int most_steps);

}  // namespace basins
