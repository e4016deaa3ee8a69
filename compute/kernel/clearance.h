#pragma once

#include "compute/kernel/orbit.h"

// Whether an orbit keeps clear of all that could make its neighbours differ from it.
//
// Let v be a value in one of its steps, and v' the derivative of v by the sample's place in pixels.
// The samples within r pixels then give values within about r |v'| of v. While that disc holds no
// pole and no cut of any operation, and stays small beside the pattern, the iterates are analytic
// in the place, and hardly bent: all those samples share the orbit's fate. The least
//     (distance from v to the singularity) / |v'|
// along the orbit thus bounds the distance to a boundary. Unlike an estimate from the Green
// function, it sees a pole however close a zero lies beside it.

namespace basins::kernel {

/// An iterate's derivative, and the greatest norm of v' / distance in the step that led to it.
template <class Real>
struct Differential {
  Complex<Real> derivative;
  Real proximity;
};

template <class Real>
class Clearance {
 public:
  using Mask = MaskOf<Real>;

  Mask holds = everywhere<Real>(true);

  /// For samples that lie this many pixels apart. It asks for one and a half times that distance,
  /// which is over twice the way from any point of a cell to its nearest corner.
  BASINS_INLINE explicit Clearance(Real spacing) : spacing_(spacing * spacing) {}

  BASINS_INLINE void deny(Mask lanes) { holds = holds && !lanes; }

  /// Takes the norms of v' and of the distance, or their ratio and 1.
  BASINS_INLINE void require(Mask lanes, Real derivative, Real distance) {
    holds = holds && (!lanes || Real(2.25F) * spacing_ * derivative < distance);
  }

  /// Where a step vanishes, the smooth count has a cusp. That shows in step' / step, which else
  /// only grows by the method's order as an orbit closes in. Takes the norms of both.
  BASINS_INLINE void note_step(Mask lanes, Complex<Real> z, Real derivative, Real step) {
    constexpr BuiltInOf<Real> kNoise = 4 * kRoundingNoise<ScalarOf<Real>>;
    constexpr float kUsualGrowth = 9;
    const Real ratio = derivative * reciprocal(mul_add(Real(kNoise * kNoise), norm(z),
                                                       step + Real(FormatOf<Real>::kTiny)));
    holds = holds && (!lanes || spacing_ * mul_add(ratio_, Real(-kUsualGrowth), ratio) < Real(1));
    ratio_ = select(lanes, ratio, ratio_);
  }

  /// Before an orbit is followed again.
  BASINS_INLINE void restart() { ratio_ = Real(0); }

 private:
  Real spacing_;
  Real ratio_ = Real(0);
};

}  // namespace basins::kernel
