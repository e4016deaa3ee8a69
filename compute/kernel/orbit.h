#pragma once

#include "compute/kernel/loop_policy.h"
#include "compute/kernel/program.h"

namespace basins::kernel {

/// The relative error that a step may leave in its iterate.
template <class Scalar>
inline constexpr BuiltInOf<Scalar> kRoundingNoise = 16 * FormatOf<Scalar>::kEpsilon;

/// The part of an Orbit that a look needs at each step.
template <class Real>
struct Iterate {
  Complex<Real> z;
  MaskOf<Real> running;
  Real steps;
  Real skipped;

  [[nodiscard]] BASINS_INLINE Real all_steps() const { return steps + skipped; }
  [[nodiscard]] BASINS_INLINE Iterate in(MaskOf<Real> lanes) const {
    return {z, lanes, steps, skipped};
  }
};

/// An orbit as far as its steps are counted.
template <class Real>
struct Orbit {
  using Mask = MaskOf<Real>;

  Complex<Real> z;
  Mask running;
  /// An Outcome; kRoot while the orbit runs.
  Real outcome = Real(kRoot);
  /// Steps taken one by one, and steps accounted for without being taken.
  Real steps = Real(0);
  Real skipped = Real(0);
  /// The norm of the latest step, and under the rule for it that of the distance to the root.
  Real step_norm = Real(0);
  Real distance = Real(0);
  /// What the stop rule measures, as log2 of a norm: when it last missed the tolerance, and when it
  /// met it. Shading interpolates between the two.
  Real missed = Real(0);
  Real met = Real(0);

  [[nodiscard]] BASINS_INLINE Real all_steps() const { return steps + skipped; }
  [[nodiscard]] BASINS_INLINE Iterate<Real> latest() const { return {z, running, steps, skipped}; }

  BASINS_INLINE void fail(Mask lanes, Outcome why) {
    outcome = select(lanes, Real(why), outcome);
    running = running && !lanes;
  }

  BASINS_INLINE void arrive(Mask lanes, Real log2_before, Real log2_now) {
    missed = select(lanes, log2_before, missed);
    met = select(lanes, log2_now, met);
    running = running && !lanes;
  }
};

/// What became of an orbit, and what its colour follows from.
template <class Real>
struct Fate {
  Orbit<Real> orbit;
  /// A root's index, or another Outcome.
  Real root;
  /// The root or the fixed point; a point of the cycle; or else the last iterate.
  Complex<Real> limit;
  /// The step count as a continuous function of the start. For an orbit without a limit, some
  /// other measure of its way.
  Real smooth_steps;
  /// Its ramp, where a root's index is its own, and its place there; see nearness().
  Real ramp;
  Real nearness;
};

/// For a stepper's run(), where no look needs to know an orbit's way; see OrbitRecorder.
struct NoRecorder {
  BASINS_INLINE static constexpr bool differentiates() { return false; }
  BASINS_INLINE static constexpr bool follows_way() { return false; }
  BASINS_INLINE static constexpr bool stats() { return false; }
  template <class... Ignored>
  BASINS_INLINE void keep_stats(const Ignored&...) {}
  template <class... Ignored>
  BASINS_INLINE void take_derivative(const Ignored&...) {}
  template <class Real>
  BASINS_INLINE Complex<Real> derivative_or(Complex<Real> other) const {
    return other;
  }
  template <class Mask>
  BASINS_INLINE Mask still_wanted(Mask lanes) const {
    return lanes;
  }
  template <class... Ignored>
  BASINS_INLINE void take_slope(const Ignored&...) {}
  template <class... Ignored>
  BASINS_INLINE void start(const Ignored&...) {}
  template <class... Ignored>
  BASINS_INLINE void differentiate(const Ignored&...) {}
  template <class... Ignored>
  BASINS_INLINE void note(const Ignored&...) {}
  template <class... Ignored>
  BASINS_INLINE void note_long(const Ignored&...) {}
};

/// The norm within which an orbit is back at z: a rounding error, or the termination's own bound.
template <class Real>
BASINS_INLINE Real return_bound(const Termination<ScalarOf<Real>>& stop, Complex<Real> z,
                                Real step_norm) {
  constexpr auto kNoise = kRoundingNoise<ScalarOf<Real>>;
  return mul_add(Real(kNoise * kNoise), max(norm(z), step_norm), Real(stop.return_norm));
}

/// Brent's cycle search, on the iterates between bursts: they repeat if the orbit does.
template <class Real>
class CycleFinder {
 public:
  BASINS_INLINE CycleFinder(Complex<Real> z, Real steps)
      : checkpoint_(z), checkpoint_steps_(steps) {}

  /// The lanes that are much nearer to their checkpoint than a step is long, as one that merely
  /// creeps is not.
  [[nodiscard]] BASINS_INLINE MaskOf<Real> is_near(Complex<Real> z, Real step_norm) const {
    constexpr auto kShareOfStep = static_cast<BuiltInOf<Real>>(1e-3);
    return norm(z - checkpoint_) < Real(kShareOfStep * kShareOfStep) * min(step_norm, Real(1));
  }

  /// Those that are back there. The bound is tight, since an orbit may linger near a repelling
  /// cycle.
  [[nodiscard]] BASINS_INLINE MaskOf<Real> returned(const Termination<ScalarOf<Real>>& stop,
                                                    Complex<Real> z, Real step_norm) const {
    return is_near(z, step_norm) &&
           norm(z - checkpoint_) <= return_bound(stop, z, min(step_norm, Real(1)));
  }

  /// For lanes that have returned, a multiple of their period.
  [[nodiscard]] BASINS_INLINE Real lap(Real steps) const { return steps - checkpoint_steps_; }

  BASINS_INLINE void note(Complex<Real> z, Real steps) {
    ++checks_;
    BASINS_IF ((checks_ & (checks_ - 1)) == 0) {
      checkpoint_ = z;
      checkpoint_steps_ = steps;
    }
  }

 private:
  Complex<Real> checkpoint_;
  Real checkpoint_steps_;
  UniformOf<Real, unsigned> checks_ = 0;
};

/// How many more steps the user's limit allows.
template <class Real>
BASINS_INLINE Real steps_left(const Termination<ScalarOf<Real>>& stop, const Orbit<Real>& orbit) {
  if (!stop.limit_is_users) {
    return Real(FormatOf<Real>::kLargest);
  }
  return Real(stop.limit) - orbit.steps - orbit.skipped;
}

/// Under the user's limit a periodic orbit ends where the plain loop's would, so it skips whole
/// laps and runs on. With a lap of 1, that ends it.
template <class Real>
BASINS_INLINE void skip_laps(const Termination<ScalarOf<Real>>& stop, MaskOf<Real> lanes, Real lap,
                             Orbit<Real>& orbit) {
  const Real laps = floor(steps_left(stop, orbit) / lap);
  orbit.skipped = select(lanes, mul_add(laps, lap, orbit.skipped), orbit.skipped);
}

/// Applies the rule for the distance to the root, which is given as a norm.
template <class Real>
BASINS_INLINE void arrive_if_near(const Termination<ScalarOf<Real>>& stop, Real distance,
                                  Orbit<Real>& orbit) {
  const MaskOf<Real> met = orbit.running && distance < Real(stop.small_distance);
  BASINS_IF (any(met)) {
    orbit.arrive(met, rough_log2_of_norm(orbit.distance), rough_log2_of_norm(distance));
  }
  orbit.distance = distance;
}

/// Applies the rule for the residual; `measure` is log2 of its norm.
template <class Real>
BASINS_INLINE void arrive_if_below(const Termination<ScalarOf<Real>>& stop, Real measure,
                                   Orbit<Real>& orbit) {
  orbit.arrive(orbit.running && measure < Real(stop.log2_tolerance), orbit.missed, measure);
  orbit.missed = select(orbit.running, measure, orbit.missed);
}

/// An orbit at its start.
template <class Real>
BASINS_INLINE Orbit<Real> orbit_from(Complex<Real> z, const Termination<ScalarOf<Real>>& stop) {
  Orbit<Real> orbit{.z = z, .running = everywhere<Real>(true)};
  // An orbit that arrives at once is shaded as if it had come from twice the tolerance.
  orbit.step_norm = Real(4 * stop.small_step);
  orbit.distance = Real(4 * stop.small_distance);
  orbit.missed = Real(stop.log2_tolerance + 2);
  return orbit;
}

/// Ends the count at once if the host has seen it end. Only the fate is then left to find.
template <class Real>
BASINS_INLINE void take_early_count(const EarlyCount<ScalarOf<Real>>& count, Orbit<Real>& orbit) {
  BASINS_IF (count.is_known) {
    orbit.z = splat<Real>(count.z);
    orbit.skipped = Real(0);
    orbit.arrive(orbit.running, Real(count.missed), Real(count.met));
  }
}

/// The share of a step that it took to bring a measure from `missed` down to the tolerance, on its
/// way to `met`. All three are logarithms. Added to the count, it makes that continuous.
template <class Real>
BASINS_INLINE Real part_of_last_step(Real missed, Real met, Real tolerance) {
  const Real gained = max(missed - met, Real(1e-6F));
  const Real part = clamp((missed - tolerance) * reciprocal(gained), 0, 1);
  // The digits gained double with every step. This parabola's slope halves along the way, so the
  // slopes meet too, and the eye finds no bands.
  return part * mul_add(part, Real(-1.0F / 3), Real(4.0F / 3));
}

/// Of an orbit that has met the stop rule.
template <class Real>
BASINS_INLINE Real smooth_steps(const Termination<ScalarOf<Real>>& stop, const Orbit<Real>& orbit) {
  return orbit.all_steps() + part_of_last_step(orbit.missed, orbit.met, Real(stop.log2_tolerance));
}

}  // namespace basins::kernel
