#pragma once

#include <optional>
#include <vector>

#include "compute/formulas/tape/iteration.h"

namespace basins {

inline constexpr int kMaxTableSteps = 30;

/// The modulus of a number that may be far too small for double.
struct Magnitude {
  /// Minus infinity for zero.
  double log10 = 0;
  /// Whether the number cannot be told from zero, and is only known to lie below this.
  bool is_bound = false;
};

/// The first steps of one orbit, as papers on a method print them.
struct Convergence {
  /// |z_k - z_(k-1)| from k = 1. They end early where a step has no value.
  std::vector<Magnitude> steps;
  /// |f| at the last iterate.
  std::optional<Magnitude> residual;
  /// log(d_k / d_(k-1)) / log(d_(k-1) / d_(k-2)), for the last three steps d that are known.
  std::optional<double> order;
};

/// In ball arithmetic, with as many digits as it takes to get six of each figure right.
Convergence follow_convergence(const Iteration& iteration, const DecimalComplex& start, int steps);

}  // namespace basins
