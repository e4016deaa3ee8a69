#pragma once

#include "compute/kernel/program.h"
#include "compute/kernel/wide.h"

namespace basins::kernel {

/// Calls visit(index, root) for each root. kCount is their number, or 0 if it is not known when
/// compiling.
template <int kCount, class Scalar, class Visitor>
BASINS_INLINE void for_each_root(const Roots<Scalar>& roots, const Visitor& visit) {
  if constexpr (kCount > 0) {
    BASINS_UNROLL
    for (int k = 0; k < kCount; ++k) {
      visit(k, roots.first[k]);
    }
  } else {
    const Complex<Scalar>* points = roots.table.points;
    int k = 0;
#ifdef __CUDA_ARCH__
    // Whole groups come in with a few wide loads.
    constexpr int kGroup = 8;
    struct alignas(kTableAlignment) Group {
      Complex<Scalar> points[kGroup];
    };
    BASINS_KEEP_LOOP
    for (; k + kGroup <= roots.table.count; k += kGroup) {
      const Group group = *reinterpret_cast<const Group*>(points + k);
      BASINS_UNROLL
      for (int member = 0; member < kGroup; ++member) {
        visit(k + member, group.points[member]);
      }
    }
#endif
    BASINS_KEEP_LOOP
    for (; k < roots.table.count; ++k) {
      visit(k, points[k]);
    }
  }
}

template <class Real>
struct NearestRoot {
  Real index;
  /// The norm of the difference.
  Real distance;
};

template <class Real>
BASINS_INLINE NearestRoot<Real> nearest_root(const Roots<ScalarOf<Real>>& roots, Complex<Real> z) {
  using Scalar = ScalarOf<Real>;
  NearestRoot<Real> nearest{Real(0), Real(Format<Scalar>::kLargest)};
  with_known_count<2, LaneTraits<Real>::kUnrolledDegree>(roots.table.count, [&](auto count) {
    for_each_root<decltype(count)::kCount>(roots, [&](int k, Complex<Scalar> root) {
      const Real distance = norm(z - splat<Real>(root));
      nearest.index =
          select(distance < nearest.distance, Real(static_cast<Scalar>(k)), nearest.index);
      nearest.distance = min(distance, nearest.distance);
    });
  });
  return nearest;
}

enum class Repeat : unsigned char { kOnce, kByMultiplicity };

/// The product of z - point over a table.
template <class Real>
BASINS_INLINE Wide<Real> product_of_differences(const ZeroTable<ScalarOf<Real>>& zeros,
                                                Complex<Real> z, Repeat repeat) {
  Wide<Real> product{{Real(1), Real(0)}, Real(0)};
  BASINS_KEEP_LOOP
  for (int k = 0; k < zeros.count; ++k) {
    const Complex<Real> difference = z - splat<Real>(zeros.points[k]);
    const int times = repeat == Repeat::kOnce ? 1 : static_cast<int>(zeros.multiplicities[k]);
    if (times == 1) {
      product = product * difference;
    } else {
      product = product * power(widen(difference), times);
    }
  }
  return product;
}

}  // namespace basins::kernel
