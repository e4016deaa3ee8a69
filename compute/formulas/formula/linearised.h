#pragma once

#include "base/ball.h"

namespace basins {

/// A system's f with its derivatives, at a point or all over a box.
struct Linearised {
  Ball f;
  Ball by_x;
  Ball by_y;

  [[nodiscard]] Ball determinant(slong bits) const;
  /// Encloses the solution of J (dx, dy) = value for each of its Jacobians, as dx + i dy.
  [[nodiscard]] Ball solve(const Ball& value, slong bits) const;
};

}  // namespace basins
