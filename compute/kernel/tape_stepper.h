#pragma once

#include "compute/kernel/functions.h"
#include "compute/kernel/orbit.h"
#include "compute/kernel/roots.h"

namespace basins::kernel {

/// What a method's step yields at the iterate z.
template <class Number>
struct Evaluation {
  Number f;
  Number derivative;
  Number next;
};

/// Any method on any formula, for follow(). `Code` is a tape, compiled or interpreted:
///   using Number                        Complex<Real> or Wide<Real>
///   void start(Number z)                sets up what the method keeps
///   void resume(entry, u)               or takes that from the host's steps
///   int start_rounds()                  zero unless it is a parameter plane, where instead
///   Number start_in_plane(c, guess)     sets it up, and gives the first iterate
///   Evaluation<Number> step(Number z)   and moves that on
///   void for_each_probe(visit)          visit(y, f(y)) for the last step's other points
///
/// Nothing is known about the roots here, so an orbit has to show that it has found one: the Newton
/// correction f/f' is small twice in a row and shrinks, which a false fixed point or a repelling
/// root does not manage, and f has fallen, which it does not at a pole.
template <class Real, class Code>
class TapeStepper {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;
  using Number = Code::Number;
  static constexpr Outcome kAtOwnLimit = kUndecided;

  BASINS_INLINE TapeStepper(const Program<Scalar>& program, const Termination<Scalar>& rule,
                            Code& code)
      : program_(program), stop_(rule), code_(code) {}

  [[nodiscard]] BASINS_INLINE const Termination<Scalar>& stop() const { return stop_; }

  [[nodiscard]] BASINS_INLINE Orbit<Real> start(Complex<Real> u) {
    const Complex<Real> z = program_.entry.point(u);
    correction_outside_ = Real(4 * tape().close);
    close_ = started_ = fled_ = everywhere(false);
    if (code_.start_rounds() > 0) {
      parameter_ = z;
      return orbit_from(first_iterate(z), stop_);
    }
    code_.start(make<Number>(z));
    code_.resume(program_.entry, u);
    return orbit_from(z, stop_);
  }

  /// Evaluates the step from the iterate, and ends the orbit if the iterate satisfies the rule.
  BASINS_INLINE void look(Orbit<Real>& orbit) {
    const Evaluation<Number> here = code_.step(make<Number>(orbit.z));
    // In ordinary numbers 0/0 may be an underflow; in wide ones it is a multiple root.
    const Mask on_root =
        is_zero(here.f) && (!is_zero(here.derivative) || close_ || everywhere(kWide));
    const Complex<Real> zero{Real(0), Real(0)};
    const Complex<Real> correction = select(on_root, zero, narrow(divide(here.f, here.derivative)));

    const Real earlier = correction_;
    const Real before_that = correction_outside_;
    const Mask was_close = close_;
    const Real residual = rank(here.f);
    correction_ = norm(correction);
    noise_ = Real(kNoise * kNoise) * max(norm(orbit.z), Real(tape().length_squared));
    // Only where the roots are known may rounding error excuse a correction: far out, that of
    // z exp(z) - 1 is about 1, and soon less than a rounding error.
    const bool is_lenient = kWide && program_.roots.table.count > 0;
    close_ = correction_ <
             (is_lenient ? max(Real(tape().close), Real(16) * noise_) : Real(tape().close));
    residual_outside_ = select(close_ && started_, residual_outside_, residual);
    correction_outside_ = select(close_, correction_outside_, correction_);
    f_fell_ = residual <= residual_outside_;
    started_ = everywhere(true);

    next_ = select(on_root, orbit.z, narrow(here.next));
    if (any(orbit.running && !is_finite(next_))) {
      rescue(orbit.z - correction, residual);
    }

    if (stop_.rule == StopRule::kAuto) {
      const Mask shrinks = correction_ <= max(constant<Real>(kShrinking) * earlier, noise_);
      const Mask settled = orbit.running && was_close && shrinks;
      if (any(settled)) {
        orbit.fail(settled && !f_fell_, kFixedPoint);
        orbit.fail(settled && everywhere(!kWide) && Real(16) * noise_ > Real(tape().close), kRetry);
        orbit.arrive(settled, rough_log2_of_norm(before_that), rough_log2_of_norm(earlier));
      }
    } else if (stop_.rule != StopRule::kStep) {
      arrive_if_below(stop_, measure(orbit.z, here.f), orbit);
    }
  }

  BASINS_INLINE void advance(Orbit<Real>& orbit) {
    const Real step = norm(next_ - orbit.z);
    const Real size = norm(next_);
    const Mask flees = size > Real(stop_.escape) && size > constant<Real>(kFleeing) * norm(orbit.z);
    orbit.z = select(orbit.running, next_, orbit.z);
    orbit.steps = select(orbit.running, orbit.steps + Real(1), orbit.steps);

    const Mask small = step < Real(stop_.small_step);
    const Mask stalls = !close_ && Real(16) * step <= noise_ && everywhere(!stop_.limit_is_users);
    if (any(orbit.running && (small || stalls || flees || !is_finite(size)))) {
      end_special(step, small, stalls, flees && fled_, orbit);
    }
    fled_ = flees;
    orbit.step_norm = step;
  }

  /// A polynomial's root by its index; any other by a hue that depends on its place alone.
  [[nodiscard]] BASINS_INLINE Real root_of(const Orbit<Real>& orbit) const {
    if (program_.roots.table.count > 0) {
      return nearest(orbit.z).index;
    }
    const Complex<Real> weights = splat<Real>(tape().turns_of_hue);
    const Real turns = mul_add(orbit.z.re, weights.re, orbit.z.im * weights.im);
    const Real hue = floor(mul_add(turns - floor(turns), Real(kHues), Real(0.5F)));
    return select(hue < Real(kHues), hue, Real(0));
  }

 private:
  static constexpr bool kWide = kIsWide<Number>;
  static constexpr Scalar kNoise = kRoundingNoise<Scalar>;

  [[nodiscard]] BASINS_INLINE const TapeData<Scalar>& tape() const { return program_.tape; }

  BASINS_INLINE static Mask everywhere(bool truth) { return Real(truth ? 1 : 0) > Real(0); }

  /// The distance is in the working frame.
  [[nodiscard]] BASINS_INLINE NearestRoot<Real> nearest(Complex<Real> z) const {
    const NearestRoot<Real> listed = nearest_root<0>(program_.roots, in_working_frame(z));
    if (code_.start_rounds() == 0 || !tape().pixel_is_root) {
      return listed;
    }
    const Real distance = norm(in_working_frame(z) - in_working_frame(parameter_));
    return {select(distance < listed.distance, Real(tape().pixel_root), listed.index),
            min(distance, listed.distance)};
  }

  /// No number, if the search for it does not end.
  BASINS_INLINE Complex<Real> first_iterate(Complex<Real> parameter) {
    // An error in a critical point is squared by the first step.
    constexpr auto kStill = static_cast<Scalar>(1e-10);
    Complex<Real> z = parameter;
    Mask moves = everywhere(true);
    BASINS_KEEP_LOOP
    for (int round = 0; round < code_.start_rounds() && any(moves); ++round) {
      const Complex<Real> next =
          narrow(code_.start_in_plane(make<Number>(parameter), make<Number>(z)));
      // Right on a multiple zero the search divides 0 by 0.
      moves = moves && (is_finite(next) || everywhere(round == 0));
      const Real change = norm(next - z);
      z = select(moves, next, z);
      moves = moves && change > Real(kStill) * max(norm(z), Real(tape().close));
    }
    const Real zero(0);
    return select(moves && everywhere(code_.start_rounds() > 1), z / Complex<Real>{zero, zero}, z);
  }

  [[nodiscard]] BASINS_INLINE Complex<Real> in_working_frame(Complex<Real> z) const {
    const TapePolynomial<Scalar>& polynomial = tape().polynomial;
    return (z - splat<Real>(polynomial.origin)) * splat<Real>(polynomial.inverse_scale);
  }

  /// For the rules that look at an iterate. Without known roots, f/f' stands for the distance.
  [[nodiscard]] BASINS_INLINE Real measure(Complex<Real> z, Number f) const {
    if (stop_.rule == StopRule::kResidual) {
      return log2_norm(f);
    }
    if (program_.roots.table.count == 0) {
      const Real distance = log2(max(correction_, Real(Format<Scalar>::kTiny)));
      return select(f_fell_ && is_finite(correction_), distance,
                    Real(Format<Scalar>::kMaxExponent));
    }
    const Real distance = nearest(z).distance;
    return log2(max(distance, Real(Format<Scalar>::kTiny))) -
           log2_norm(splat<Real>(tape().polynomial.inverse_scale));
  }

  /// A method that reaches a root in mid-step divides 0 by 0. That is convergence.
  BASINS_INLINE void rescue(Complex<Real> by_newton, Real residual) {
    const Mask lost = !is_finite(next_);
    next_ = select(lost && close_, by_newton, next_);
    Real least = kWide ? residual - Real(16) : residual * Real(0x1p-16F);
    code_.for_each_probe([&](Number y, Number f) BASINS_LAMBDA {
      const Mask better = lost && rank(f) < least && is_finite(least);
      next_ = select(better, narrow(y), next_);
      least = select(better, rank(f), least);
    });
  }

  BASINS_INLINE void end_special(Real step, Mask small, Mask stalls, Mask escapes,
                                 Orbit<Real>& orbit) const {
    // A point that was thrown beyond the range of numbers might yet have come back.
    constexpr Outcome kOutOfPrecision = kWide ? kUndecided : kRetry;
    const Real size = norm(orbit.z);
    orbit.fail(orbit.running && size > Real(Format<Scalar>::kLargest), kOutOfPrecision);
    orbit.fail(orbit.running && !is_finite(size), kWide ? kSingular : kRetry);
    orbit.fail(orbit.running && escapes && everywhere(!stop_.limit_is_users), kEscaped);

    // A relaxed method's step may be a small part of the way that is left.
    constexpr Scalar kWayLeft = 32 * 32;
    const Mask near_root =
        (close_ && f_fell_) || (!close_ && correction_ < Real(kWayLeft * stop_.small_step));
    orbit.fail(orbit.running && small && !near_root, kFixedPoint);
    orbit.arrive(orbit.running && small, rough_log2_of_norm(orbit.step_norm),
                 rough_log2_of_norm(step));

    // Where even Newton's step would be lost in rounding, it is the precision that has run out.
    orbit.fail(orbit.running && stalls && correction_ < Real(1e6F) * noise_, kOutOfPrecision);
    orbit.fail(orbit.running && stalls, kFixedPoint);
  }

  const Program<Scalar>& program_;
  const Termination<Scalar>& stop_;
  Code& code_;

  /// Only in a parameter plane.
  Complex<Real> parameter_{Real(0), Real(0)};
  Complex<Real> next_{Real(0), Real(0)};
  /// Norms at the iterate: of f/f', and of the rounding error in z.
  Real correction_ = Real(0);
  Real noise_ = Real(0);
  /// Whether f/f' is below the closeness; and f/f' and f when that was last not so.
  Mask close_ = everywhere(false);
  Real correction_outside_ = Real(0);
  Real residual_outside_ = Real(0);
  Mask f_fell_ = everywhere(false);
  Mask fled_ = everywhere(false);
  Mask started_ = everywhere(false);
};

}  // namespace basins::kernel
