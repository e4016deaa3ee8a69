#pragma once

#include "compute/kernel/functions.h"
#include "compute/kernel/orbit.h"

// Where the orbits of a parameter plane start. Free critical points are the zeros of a polynomial
// G(z, c), and the start tape takes one Newton step on it. The host's twin of this search is in
// formulas/tape/plane_starts.h.

namespace basins::kernel {

/// Whether a search for a start has ended. Its error is squared by the orbit's first step.
template <class Real>
BASINS_INLINE MaskOf<Real> is_still(const TapeData<ScalarOf<Real>>& tape, Complex<Real> z,
                                    Complex<Real> change) {
  constexpr auto kStill = static_cast<BuiltInOf<Real>>(1e-10);
  return norm(change) <= Real(kStill) * max(norm(z), Real(tape.close));
}

/// Where a search has not ended, the start is no number, and the retry gets the sample. In the
/// retry's wide numbers only a multiple zero is so slow, and there any point nearby will do.
template <class Number, class Real>
BASINS_INLINE Complex<Real> void_if(MaskOf<Real> is_endless, Complex<Real> z) {
  const Real zero(0);
  return kIsWide<Number> ? z : select(is_endless, z / Complex<Real>{zero, zero}, z);
}

/// A guess for each of a sample's starts, in the order of kOrderOfStarts.
template <class Real, class Code>
class PlaneStarts {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;

  /// For the sample at u. A deep plane has its starts from the host.
  BASINS_INLINE PlaneStarts(const Program<Scalar>& program, Code& code, Complex<Real> u)
      : count_(code.start_count()) {
    if (count_ == 0) {
      return;
    }
    const Complex<Real> parameter = program.start.ordinary_point(u);
    BASINS_UNROLL
    for (int k = 0; k < count_; ++k) {
      points_[k] = parameter;
    }
    if (count_ > 1 && !program.reference.is_used) {
      BASINS_IF (program.start.kept.count == 0) {
        search(program.tape, code, parameter);
        sort();
      }
    }
  }

  [[nodiscard]] BASINS_INLINE Complex<Real> operator[](IntOf<Real> index) const {
    Complex<Real> point = count_ > 0 ? points_[0] : Complex<Real>{Real(0), Real(0)};
    BASINS_UNROLL
    for (int k = 1; k < count_; ++k) {
      point = choose(index == k, points_[k], point);
    }
    return point;
  }

 private:
  /// By Aberth's method: Newton's step w becomes w / (1 - w sum 1/(z - z_j)), so that each point
  /// keeps away from the others. They take turns at the front, since a shader cannot index them.
  BASINS_NOINLINE_SIMD void search(const TapeData<Scalar>& tape, Code& code,
                                   Complex<Real> parameter) {
    using Number = Code::Number;
    constexpr Complex<float> kTurn = kTurnOfGuesses;
    const Complex<Real> one{Real(1), Real(0)};
    Complex<Real> guess = one * sqrt(Real(tape.extent_squared));
    BASINS_UNROLL
    for (int k = 0; k < count_; ++k) {
      guess = guess * Complex<Real>{Real(kTurn.re), Real(kTurn.im)};
      points_[k] = guess;
    }
    Real still_turns(0);
    Mask moves = everywhere<Real>(true);
    BASINS_KEEP_LOOP
    BASINS_FOR (IntOf<Real> turn = 0, turn < count_ * code.start_rounds() && any(moves), ++turn) {
      const Complex<Real> z = points_[0];
      const Complex<Real> step =
          z - narrow(code.start_in_plane(make<Number>(parameter), make<Number>(z)));
      Complex<Real> repulsion{Real(0), Real(0)};
      BASINS_UNROLL
      for (int k = 1; k < count_; ++k) {
        const Complex<Real> apart = z - points_[k];
        repulsion = mul_add(conjugate(apart), reciprocal(norm(apart)), repulsion);
        points_[k - 1] = points_[k];
      }
      const Complex<Real> change = step / (one - step * repulsion);
      points_[count_ - 1] = select(moves && is_finite(change), z - change, z);
      still_turns = select(is_still(tape, z, change), still_turns + Real(1), Real(0));
      moves = moves && still_turns < Real(count_);
    }
    BASINS_UNROLL
    for (int k = 0; k < count_; ++k) {
      points_[k] = void_if<Number>(moves, points_[k]);
    }
  }

  BASINS_NOINLINE_SIMD void sort() {
    BASINS_KEEP_LOOP
    BASINS_LOOP () {
      Mask has_swapped = everywhere<Real>(false);
      BASINS_UNROLL
      for (int k = 1; k < count_; ++k) {
        const Complex<Real> first = points_[k - 1];
        const Complex<Real> second = points_[k];
        const Mask swaps = rank_of(second) < rank_of(first);
        points_[k - 1] = select(swaps, second, first);
        points_[k] = select(swaps, first, second);
        has_swapped = has_swapped || swaps;
      }
      if (!loop_continues(any(has_swapped))) {
        break;
      }
    }
  }

  BASINS_INLINE static Real rank_of(Complex<Real> z) {
    constexpr Complex<float> kOrder = kOrderOfStarts;
    return mul_add(z.re, Real(kOrder.re), z.im * Real(kOrder.im));
  }

  int count_;
  Complex<Real> points_[Code::kMostStarts];
};

}  // namespace basins::kernel
