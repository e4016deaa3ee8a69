#pragma once

#include <optional>

#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/iteration.h"

namespace basins {

struct MeasuredOrder {
  /// 1 for linear convergence, 2 for Newton's.
  double order = 0;
  /// The order per evaluation: order^(1/evaluations).
  double efficiency_index = 0;
  /// Of the root at which it was measured.
  int multiplicity = 1;
};

/// How fast the method converges to a root of a polynomial that has no symmetry. That root is
/// simple, unless the method is superlinear only at one of multiplicity 2 to 6. Nothing if it does
/// not converge from close by. Takes some milliseconds. Throws InputError as lower() does.
std::optional<MeasuredOrder> measure_order(const Method& method, const Parameters& parameters = {});

/// The same at the root that an orbit from `start` reaches. Throws InputError if it reaches none.
std::optional<MeasuredOrder> measure_order_from(const Iteration& iteration,
                                                const DecimalComplex& start, int evaluations);

}  // namespace basins
