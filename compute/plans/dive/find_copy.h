#pragma once

#include <cstdint>
#include <stop_token>
#include <string>

#include "compute/plans/dive/dive.h"

namespace basins {

/// A small copy of the Mandelbrot set.
struct FoundCopy {
  std::int64_t period = 0;
  /// Where its cycle passes through the critical point.
  DecimalComplex centre;
  /// Shows all of it.
  View frame;

  /// Such as "a copy of period 9, in a view 5.1e-7 wide".
  [[nodiscard]] std::string description() const;
};

/// The copy at this point of a parameter plane's view, or else one on the boundary nearby. Throws
/// InputError if it finds none, or Cancelled.
FoundCopy find_copy(Scene scene, const DecimalComplex& near, const std::stop_token& stop = {});

}  // namespace basins
