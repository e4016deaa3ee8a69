#pragma once

#include <complex>
#include <vector>

#include "compute/deep/series.h"

namespace basins {

/// A series on the unit disc in the precision of the pixel loop: 2^exponent * Σ terms[k] t^k.
struct StartSeries {
  /// At least two. None is much above 1.
  std::vector<std::complex<double>> terms;
  double exponent = 0;

  static StartSeries from(const Series& series);

  [[nodiscard]] std::complex<double> at(std::complex<double> t) const;
  /// How far the values may lie from the one at the centre, and from zero.
  [[nodiscard]] double log2_spread() const;
  [[nodiscard]] double log2_reach() const;
  /// About the least modulus of the derivative.
  [[nodiscard]] double log2_slope() const;

  /// Rounds far below a pixel, but above the digits that depend on which reference orbit served.
  void drop_noise();

  /// series(offset + scale * t), without the last terms if they are below `tail` times the slope.
  [[nodiscard]] StartSeries part(std::complex<double> offset, double scale, double tail) const;
};

}  // namespace basins
