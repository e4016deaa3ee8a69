#pragma once

#include "compute/kernel/program.h"

namespace basins::kernel {

/// The relative error that a step may leave in its iterate.
template <class Scalar>
inline constexpr Scalar kRoundingNoise = 16 * Format<Scalar>::kEpsilon;

template <class Real>
struct Orbit {
  using Mask = MaskOf<Real>;

  Complex<Real> z;
  Mask running;
  /// A Outcome, or zero where the orbit runs or has arrived.
  Real failure = Real(0);
  /// Steps taken one by one, and steps accounted for without being taken.
  Real steps = Real(0);
  Real skipped = Real(0);
  /// The norm of the latest step.
  Real step_norm = Real(0);
  /// What the stop rule measures, as log2 of a norm: when it last missed the tolerance, and when it
  /// met it. Shading interpolates between the two.
  Real missed = Real(0);
  Real met = Real(0);

  BASINS_INLINE void fail(Mask lanes, Outcome why) {
    failure = select(lanes, Real(why), failure);
    running = running && !lanes;
  }

  BASINS_INLINE void arrive(Mask lanes, Real log2_before, Real log2_now) {
    missed = select(lanes, log2_before, missed);
    met = select(lanes, log2_now, met);
    running = running && !lanes;
  }
};

/// Brent's cycle search, on the iterates between bursts: they repeat if the orbit does.
template <class Real>
class CycleWatch {
 public:
  BASINS_INLINE explicit CycleWatch(const Orbit<Real>& orbit)
      : checkpoint_(orbit.z), checkpoint_steps_(orbit.steps + orbit.skipped) {}

  /// The running lanes that are back at their checkpoint. Only a return to within rounding error
  /// counts, since an orbit may linger near a repelling cycle, or one to within the rule's bound.
  [[nodiscard]] BASINS_INLINE MaskOf<Real> returned(const Orbit<Real>& orbit,
                                                    const Termination<ScalarOf<Real>>& stop) const {
    using Scalar = ScalarOf<Real>;
    constexpr Scalar kNoise = kRoundingNoise<Scalar>;
    // Tells a return from an orbit that merely creeps.
    constexpr auto kShareOfStep = static_cast<Scalar>(1e-3);
    const Real distance = norm(orbit.z - checkpoint_);
    const Real step = min(orbit.step_norm, Real(1));
    return orbit.running &&
           distance <=
               mul_add(Real(kNoise * kNoise), max(norm(orbit.z), step), Real(stop.return_norm)) &&
           distance < Real(kShareOfStep * kShareOfStep) * step;
  }

  /// For lanes that have returned, a multiple of their period.
  [[nodiscard]] BASINS_INLINE Real lap(const Orbit<Real>& orbit) const {
    return orbit.steps + orbit.skipped - checkpoint_steps_;
  }

  BASINS_INLINE void note(const Orbit<Real>& orbit) {
    ++looks_;
    if ((looks_ & (looks_ - 1)) == 0) {
      checkpoint_ = orbit.z;
      checkpoint_steps_ = orbit.steps + orbit.skipped;
    }
  }

 private:
  Complex<Real> checkpoint_;
  Real checkpoint_steps_;
  unsigned looks_ = 0;
};

/// How many more steps the user's limit allows.
template <class Real>
BASINS_INLINE Real steps_left(const Termination<ScalarOf<Real>>& stop, const Orbit<Real>& orbit) {
  if (!stop.limit_is_users) {
    return Real(FormatOf<Real>::kLargest);
  }
  return Real(stop.limit) - orbit.steps - orbit.skipped;
}

/// Under the user's limit a cycling orbit ends where the plain loop's would, so it skips whole laps
/// and runs on. Otherwise it ends here.
template <class Real>
BASINS_INLINE void settle_cycles(const Termination<ScalarOf<Real>>& stop, MaskOf<Real> cycling,
                                 Real lap, Orbit<Real>& orbit) {
  if (!stop.limit_is_users) {
    orbit.fail(cycling, kCycle);
    return;
  }
  const Real laps = floor(steps_left(stop, orbit) / lap);
  orbit.skipped = select(cycling, mul_add(laps, lap, orbit.skipped), orbit.skipped);
  orbit.failure = select(cycling, Real(kCycle), orbit.failure);
}

template <class Real>
BASINS_INLINE void end_at_users_limit(const Termination<ScalarOf<Real>>& stop, Orbit<Real>& orbit) {
  const MaskOf<Real> spent = orbit.running && steps_left(stop, orbit) <= Real(0);
  orbit.fail(spent && orbit.failure == Real(0), kSlow);
  orbit.running = orbit.running && !spent;
}

/// Runs an orbit to its end. The stepper takes bursts of steps with advance(), and applies the
/// rules that look at an iterate rather than at a step with look().
template <class Real, class Stepper>
BASINS_INLINE void follow(Stepper& stepper, const Termination<ScalarOf<Real>>& stop,
                          Orbit<Real>& orbit) {
  CycleWatch<Real> watch(orbit);
  while (true) {
    stepper.look(orbit);
    if (stop.limit_is_users) {
      end_at_users_limit(stop, orbit);
    }
    if (!any(orbit.running)) {
      return;
    }
    stepper.advance(orbit);
    if (!any(orbit.running)) {
      return;
    }
    const MaskOf<Real> cycling = watch.returned(orbit, stop);
    if (any(cycling)) {
      settle_cycles(stop, cycling, watch.lap(orbit), orbit);
    }
    watch.note(orbit);
    if (!stop.limit_is_users) {
      orbit.fail(orbit.running && orbit.steps >= Real(stop.limit), Stepper::kAtOwnLimit);
    }
  }
}

/// Applies a rule that measures each iterate; `measure` is log2 of a norm.
template <class Real>
BASINS_INLINE void arrive_if_below(const Termination<ScalarOf<Real>>& stop, Real measure,
                                   Orbit<Real>& orbit) {
  orbit.arrive(orbit.running && measure < Real(stop.log2_tolerance), orbit.missed, measure);
  orbit.missed = select(orbit.running, measure, orbit.missed);
}

/// An orbit at its start.
template <class Real>
BASINS_INLINE Orbit<Real> orbit_from(Complex<Real> z, const Termination<ScalarOf<Real>>& stop) {
  Orbit<Real> orbit{.z = z, .running = Real(0) == Real(0)};
  // An orbit that arrives at once is shaded as if it had come from twice the tolerance.
  orbit.step_norm = Real(4 * stop.small_step);
  orbit.missed = Real(stop.log2_tolerance + 2);
  return orbit;
}

}  // namespace basins::kernel
