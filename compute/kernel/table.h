#pragma once

#include "compute/kernel/complex.h"

namespace basins::kernel {

/// Points, aligned to kTableAlignment. The weight of a root or a pole is its multiplicity.
template <class Scalar>
struct Table {
  const Complex<Scalar>* points;
  const Scalar* weights;
  int count;
};
inline constexpr int kTableAlignment = 16;

}  // namespace basins::kernel
