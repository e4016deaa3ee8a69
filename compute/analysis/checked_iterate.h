#pragma once

#include <cstdint>

#include "compute/base/ball.h"
#include "compute/formula/polynomial.h"

namespace basins {

/// An iterate of Newton's method that knows whether its digits are right.
///
/// Balls alone would swell at every step, even where the map contracts. So the iterate has a twin
/// that is pushed aside by each step's rounding error, and their distance measures the true error.
class CheckedIterate {
 public:
  enum class Slope : std::uint8_t { kRegular, kAtRoot, kAtPole, kInDoubt };

  /// No precision proves a number zero. One that is lost in an error of 2^-zero_bits of the
  /// numbers around it is taken for zero.
  CheckedIterate(const Polynomial& polynomial, const Ball& start, slong bits, double zero_bits);

  [[nodiscard]] const Ball& z() const { return z_; }
  [[nodiscard]] double log2_error() const;
  [[nodiscard]] Slope slope() const { return slope_; }

  // These need Slope::kRegular, or for the residual Slope::kAtPole.
  [[nodiscard]] double log2_residual() const { return value_.f.log2_abs(); }
  [[nodiscard]] double log2_step() const { return log2_residual() - value_.derivative.log2_abs(); }

  /// Takes one step; at a root that is a step of zero. False if the result needs more bits.
  [[nodiscard]] bool advance();

 private:
  void evaluate();

  const Polynomial& polynomial_;
  slong bits_;
  double zero_bits_;
  Ball z_;
  Ball twin_;
  Polynomial::Value value_;
  Polynomial::Value twin_value_;
  Slope slope_ = Slope::kInDoubt;
};

}  // namespace basins
