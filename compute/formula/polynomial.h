#pragma once

#include <vector>

#include "compute/base/ball.h"

namespace basins {

inline constexpr int kMaxDegree = 1000;

/// A polynomial that keeps what was typed exact, and so gives any number of digits on demand.
class Polynomial {
 public:
  [[nodiscard]] int degree() const;
  [[nodiscard]] Ball leading_coefficient(slong bits) const;
  /// Lowest power first.
  [[nodiscard]] std::vector<Ball> coefficients(slong bits) const;

  struct Value {
    Ball f;
    Ball derivative;
  };
  /// The balls show how many of the bits survived.
  [[nodiscard]] Value evaluate(const Ball& z, slong bits) const;
};

}  // namespace basins
