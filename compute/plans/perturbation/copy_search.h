#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "compute/plans/perturbation/step_expansion.h"

// Small copies of the Mandelbrot set in a parameter plane. At the centre of one with the period p,
// the orbit of the critical point comes back exactly: z_p(c) = z_0(c). Nearby, a lap takes the
// offset w = z - z_0 to L w^2 + D dc, where L is a_2 of the first step times a_1 of all the others,
// and D is the derivative of z_p - z_0 by c. So the copy is the Mandelbrot set times 1 / (L D).

namespace basins {

struct MandelbrotCopy {
  std::int64_t period = 0;
  Ball centre;
  /// The copy's point for c in the set of z^degree + c lies at centre + scale * c.
  Ball scale;
  int degree = 2;
};

struct CopyRequest {
  Ball near;
  /// A copy must come within this distance, and must not be larger than that.
  double log2_reach = 0;
  double log2_largest = 0;
};

/// The copy with the lowest period that the orbit of `near` points to. The bulbs of a copy do not
/// count. Throws InputError if the start is no critical point, or Cancelled.
std::optional<MandelbrotCopy> search_for_copy(const PreciseIteration& iteration,
                                              const CopyRequest& request,
                                              const std::stop_token& stop);

}  // namespace basins
