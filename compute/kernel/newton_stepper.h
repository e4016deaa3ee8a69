#pragma once

#include "compute/kernel/failure_shade.h"
#include "compute/kernel/far_jump.h"
#include "compute/kernel/newton_step.h"

// The fast path: Newton's method on a polynomial whose roots and poles the host has found. An orbit
// takes bursts of ordinary steps (newton_step.h). A step that is small ends it, and one that is
// large is taken again with care, and may jump through the far field (far_jump.h).

namespace basins::kernel {

template <class Real>
struct LargeStep {
  Landing<Real> landing;
  Real norm;
  MaskOf<Real> hit_pole;
};

template <class Real>
BASINS_INLINE MaskOf<Real> is_far(const FarField<ScalarOf<Real>>& far, Wide<Real> z) {
  return z.exponent > Real(0) || norm(z.mantissa) >= Real(far.worthwhile);
}

/// Leaves a point that is near, and brings one that is far back in.
template <class Real>
BASINS_COLD Landing<Real> land(const Program<ScalarOf<Real>>& program, MaskOf<Real> lanes,
                               Wide<Real> z, Real allowed) {
  const MaskOf<Real> jumping = lanes && is_far(program.map.far, z);
  Landing<Real> landed{z.mantissa, Real(0)};
  BASINS_IF (any(jumping)) {
    const Landing<Real> landing = far_jump(program, z, allowed);
    landed = {select(jumping, landing.z, z.mantissa), select(jumping, landing.steps, Real(0))};
  }
  return landed;
}

/// Finishes a step from z that a quick form found large, or could not take.
template <class Real>
BASINS_COLD LargeStep<Real> take_large_step(const Program<ScalarOf<Real>>& program,
                                            MaskOf<Real> lanes, Complex<Real> z,
                                            Complex<Real> quick_next, Real norm_of_step,
                                            Real allowed) {
  Wide<Real> next{quick_next, Real(0)};
  const MaskOf<Real> doubtful = lanes && !(norm_of_step < Real(program.map.doubtful_step));
  BASINS_IF (any(doubtful)) {
    next = select(doubtful, careful_next(program, z), next);
    norm_of_step = select(doubtful, norm(next.mantissa - z), norm_of_step);
  }
  return {land(program, lanes, next, allowed), norm_of_step, lanes && !is_finite(next.mantissa)};
}

/// Newton's map for a polynomial of a given Shape. A step below the automatic tolerance can only
/// start in a disc whose orbits all go to its root, so meeting it is all the proof that a root
/// needs.
template <class Real, class Shape>
class NewtonIteration {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;

  BASINS_INLINE NewtonIteration(const Program<Scalar>& program, const Termination<Scalar>& stop)
      : program_(program), stop_(stop) {}

  /// The orbit of the sample at u, in pixels from the picture's centre.
  [[nodiscard]] BASINS_INLINE Orbit<Real> start(Complex<Real> u) const {
    const OrbitStart<Scalar>& start = program_.start;
    Orbit<Real> orbit = orbit_from(start.plain_point(u), stop_);
    BASINS_IF (!start.is_plain) {
      Wide<Real> z{};
      BASINS_IF (start.pole_order > 0) {
        z = point_beyond_pole(start, u);
        orbit.step_norm = norm(z.mantissa - splat<Real>(start.pole));
      } else {
        z = {start.point(u), Real(start.exponent)};
      }
      orbit.z = z.mantissa;
      BASINS_IF (any(is_far(program_.map.far, z))) {
        const Landing<Real> landing =
            land<Real>(program_, orbit.running, z, steps_left(stop_, orbit));
        orbit.z = landing.z;
        orbit.skipped = landing.steps;
      }
    }
    return orbit;
  }

  /// Applies the rules that look at an iterate rather than at a step.
  BASINS_INLINE void check_iterate(Orbit<Real>& orbit) const {
    // At the user's limit an orbit may be left far out, beyond the range of numbers.
    if (stop_.rule == StopRule::kDistance) {
      const Real distance = nearest_root<0>(program_, orbit.z).distance;
      arrive_if_near(stop_, select(is_finite(orbit.z), distance, orbit.distance), orbit);
    } else if (stop_.rule == StopRule::kResidual) {
      const Wide<Real> f =
          product_of_differences(program_[program_.roots.table], orbit.z, Repeat::kByMultiplicity);
      const Real measure =
          log2(max(norm(f.mantissa), Real(FormatOf<Scalar>::kTiny))) + Real(2) * f.exponent;
      arrive_if_below(stop_, select(is_finite(orbit.z), measure, orbit.missed), orbit);
    }
  }

  /// Takes a burst of steps.
  template <class Recorder = NoRecorder>
  BASINS_OUTER void step(Orbit<Real>& orbit, Recorder&& recorder = {}) const {
    const Step<Real> last = take_ordinary_steps(orbit, recorder);
    const Mask pending = orbit.running && !is_ordinary(last);
    BASINS_IF (any(pending)) {
      take_last_step(pending, last, orbit, recorder);
    }
    orbit.running = recorder.still_wanted(orbit.running);
  }

  /// Runs an orbit to its end.
  template <class Recorder, class Loops>
  BASINS_OUTER void follow(Orbit<Real>& orbit, Recorder& recorder, Loops& loops) const {
    CycleFinder<Real> finder(orbit.z, orbit.all_steps());
    const auto burst = [&]() BASINS_LAMBDA {
      check_iterate(orbit);
      if (stop_.limit_is_users) {
        const MaskOf<Real> spent = orbit.running && steps_left(stop_, orbit) <= Real(0);
        orbit.fail(spent && orbit.outcome == Real(kRoot), kSlow);
        orbit.running = orbit.running && !spent;
      }
      if (!loop_continues(any(orbit.running))) {
        return false;
      }
      step(orbit, recorder);
      if (!loop_continues(any(orbit.running))) {
        return false;
      }
      BASINS_IF (any(orbit.running && finder.is_near(orbit.z, orbit.step_norm))) {
        end_cycles(finder, orbit);
      }
      BASINS_IF (!stop_.limit_is_users && any(orbit.steps >= Real(stop_.limit))) {
        orbit.fail(orbit.running && orbit.steps >= Real(stop_.limit), kRetry);
      }
      finder.note(orbit.z, orbit.all_steps());
      return true;
    };
    loops.repeat(burst, orbit, finder, recorder);
  }

 private:
  [[nodiscard]] BASINS_INLINE Mask is_ordinary(const Step<Real>& step) const {
    return step.norm >= Real(stop_.small_step) && step.norm < Real(program_.map.large_step);
  }

  /// A step that is small ends an orbit, and one that is large is taken with care.
  template <class Recorder>
  BASINS_OUTER void take_last_step(Mask pending, const Step<Real>& last, Orbit<Real>& orbit,
                                   Recorder& recorder) const {
    const Iterate<Real> before = orbit.latest();
    const Complex<Real> next = mul_add(last.direction, -last.scale, orbit.z);
    const Mask large = pending && !(last.norm < Real(stop_.small_step));
    orbit.steps = select(pending, orbit.steps + Real(1), orbit.steps);
    recorder.take_slope(pending && !large, last.slope, last.norm);
    BASINS_IF (!any(large)) {
      orbit.z = select(pending, next, orbit.z);
      arrive(pending, last.norm, orbit);
    } else {
      const LargeStep<Real> taken =
          take_large_step(program_, large, orbit.z, next, last.norm, steps_left(stop_, orbit));
      orbit.z = select(pending, taken.landing.z, orbit.z);
      orbit.skipped = orbit.skipped + taken.landing.steps;
      // A float may hit a pole by rounding alone, so double gets the last word.
      orbit.fail(taken.hit_pole, kIsFloat<Scalar> ? kRetry : kSingular);
      arrive(pending && taken.norm < Real(stop_.small_step), taken.norm, orbit);
      orbit.step_norm = select(pending, taken.norm, orbit.step_norm);
      recorder.differentiate(before.in(large), orbit.latest(), large);
    }
    recorder.note(before.in(pending), orbit.latest());
  }

  BASINS_INLINE void end_cycles(const CycleFinder<Real>& finder, Orbit<Real>& orbit) const {
    const Mask cycling = orbit.running && finder.returned(stop_, orbit.z, orbit.step_norm);
    if (stop_.limit_is_users) {
      skip_laps(stop_, cycling, finder.lap(orbit.all_steps()), orbit);
      orbit.outcome = select(cycling, Real(kCycle), orbit.outcome);
    } else {
      orbit.fail(cycling, kCycle);
    }
  }

  /// The hot loop: a burst of steps that are neither small nor large. A lane that meets another
  /// stands still from then on, so the step that is returned is the one that it has yet to take.
  template <class Recorder>
  BASINS_INLINE Step<Real> take_ordinary_steps(Orbit<Real>& orbit, Recorder& recorder) const {
    const Real end = orbit.steps + Real(stop_.burst);
    Step<Real> step{};
    BASINS_KEEP_LOOP
    BASINS_LOOP () {
      step = recorder.differentiates() ? quick_step<Shape, true>(program_, orbit.z)
                                       : quick_step<Shape, false>(program_, orbit.z);
      const Mask moves = orbit.running && is_ordinary(step);
      if (!loop_continues(any(moves))) {
        break;
      }
      const Iterate<Real> before = orbit.latest().in(moves);
      orbit.z = select(moves, mul_add(step.direction, -step.scale, orbit.z), orbit.z);
      orbit.step_norm = select(moves, step.norm, orbit.step_norm);
      orbit.steps = select(moves, orbit.steps + Real(1), orbit.steps);
      recorder.take_slope(moves, step.slope, step.norm);
      recorder.note_long(before, orbit.latest());
      orbit.running = recorder.still_wanted(orbit.running);
      if (!loop_continues(!any(orbit.steps >= end))) {
        break;
      }
    }
    return step;
  }

  BASINS_INLINE static void arrive(Mask lanes, Real last_norm, Orbit<Real>& orbit) {
    orbit.arrive(lanes, rough_log2_of_norm(orbit.step_norm), rough_log2_of_norm(last_norm));
  }

  const Program<Scalar>& program_;
  const Termination<Scalar>& stop_;
};

/// The smallest loop that serves any polynomial, for steps that are seldom taken.
template <class Real>
using AnyNewtonIteration = NewtonIteration<Real, Shape<StepForm::kWeightedSum, 0>>;

template <class Real>
struct OrbitLimit {
  Complex<Real> z;
  Real outcome;
};

/// Where the orbits go that have met a rule which proves nothing.
template <class Real, class Loops>
BASINS_COLD OrbitLimit<Real> follow_on(const Program<ScalarOf<Real>>& program, Loops& loops,
                                       Complex<Real> z, Real outcome) {
  const Termination<ScalarOf<Real>> stop{.rule = StopRule::kStep,
                                         .small_step = program.map.certain_step,
                                         .burst = kBurst,
                                         .limit = program.map.fate_limit};
  Orbit<Real> orbit{.z = z, .running = outcome == Real(kRoot), .outcome = outcome};
  NoRecorder no_recorder;
  AnyNewtonIteration<Real>(program, stop).follow(orbit, no_recorder, loops);
  return {orbit.z, orbit.outcome};
}

template <class Real, class Recorder, class Loops>
BASINS_NOINLINE_SIMD Fate<Real> with_failures_shaded(const Program<ScalarOf<Real>>& program,
                                                     Recorder& recorder, Loops& loops,
                                                     Complex<Real> u, Fate<Real> fate) {
  const Termination<ScalarOf<Real>> endless{.rule = StopRule::kStep, .burst = 1};
  AnyNewtonIteration<Real> map(program, endless);
  shade_cycles(program, map, recorder, loops, u, {fate.limit, fate.root == Real(kCycle)},
               max(fate.orbit.steps, Real(4 * kBurst)), fate);
  shade_failures(program, true, fate);
  return fate;
}

/// Newton's method on a polynomial, for take_sample().
template <class Real, class Shape = AnyShape, class Loops = Uninterrupted>
class NewtonStepper {
 public:
  using Scalar = ScalarOf<Real>;

  /// Unless it follows cycles, each outcome without a root has just one colour.
  BASINS_INLINE NewtonStepper(const Program<Scalar>& program, const Termination<Scalar>& stop,
                              BoolOf<Real> follows_cycles, Loops loops = {})
      : program_(program),
        stop_(stop),
        map_(program, stop),
        follows_cycles_(follows_cycles),
        loops_(loops) {}

  /// The fate of the sample at u, in pixels from the picture's centre.
  template <class Recorder>
  [[nodiscard]] BASINS_OUTER Fate<Real> run(Complex<Real> u, Recorder& recorder, bool is_drawn) {
    Orbit<Real> orbit = map_.start(u);
    recorder.start(u, orbit);
    Complex<Real> limit = orbit.z;
    const BoolOf<Real> follows_on = !stop_.is_default_rule() && program_.map.certain_step > 0;
    BASINS_IF (follows_on) {
      take_early_count(program_.start.early_count, orbit);
    }
    map_.follow(orbit, recorder, loops_);
    if (stop_.limit_is_users) {
      skip_laps(stop_, orbit.outcome < Real(kRoot), Real(1), orbit);
    }
    limit = choose(follows_on && program_.start.early_count.is_known, limit, orbit.z);
    BASINS_IF (follows_on) {
      const OrbitLimit<Real> found = follow_on(program_, loops_, limit, orbit.outcome);
      limit = found.z;
      orbit.outcome = found.outcome;
    }
    const MaskOf<Real> failed = orbit.outcome < Real(kRoot);
    const Real nearest = nearest_root<Shape::kCount>(program_, limit).index;
    const Real root = select(failed, orbit.outcome, nearest);
    const Real steps = smooth_steps(stop_, orbit);
    Fate<Real> fate{orbit, root, limit, steps, root, nearness(program_.shading, steps)};
    BASINS_IF (follows_cycles_ && is_drawn && any(failed)) {
      fate = with_failures_shaded(program_, recorder, loops_, u, fate);
    }
    show_nearest(program_.shading, stop_, nearest, fate);
    return fate;
  }

 private:
  const Program<Scalar>& program_;
  const Termination<Scalar>& stop_;
  NewtonIteration<Real, Shape> map_;
  BoolOf<Real> follows_cycles_;
  Loops loops_;
};

}  // namespace basins::kernel
