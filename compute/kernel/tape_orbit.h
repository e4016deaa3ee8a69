#pragma once

#include "compute/kernel/doubt.h"
#include "compute/kernel/limit_tests.h"
#include "compute/kernel/perturbation.h"
#include "compute/kernel/roots.h"
#include "compute/kernel/tape_map.h"

namespace basins::kernel {

/// A root that an earlier run from the same start has found.
template <class Real>
struct Target {
  BoolOf<Real> is_known = false;
  Complex<Real> place{Real(0), Real(0)};
  Real exponent_norm = Real(1);
};

/// One orbit of any method on any formula. It settles two things, either of which may come first:
/// the step count, by the stop rule, and the fate, by the tests of limit_tests.h. `orbit` stops
/// with the count, and the iterate goes on for as long as the fate is open.
template <class Real, class Code>
class TapeOrbit {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;
  using Number = Code::Number;

  Orbit<Real> orbit;
  /// The latest iterate, and its index. They move on in all lanes.
  Complex<Real> z;
  Scalar steps = 0;
  /// As in Fate.
  Complex<Real> limit;
  /// For a root, the norm of its m.
  Real exponent_norm = Real(1);
  /// The lanes whose cycle is finite.
  Mask cycling = everywhere<Real>(false);
  /// As in CaptureTest. A cycle that lies away from the reference has no count.
  Real laps = Real(1000);

  /// `first` is the orbit of the sample at u, before any step.
  BASINS_INLINE TapeOrbit(const Program<Scalar>& program, const Termination<Scalar>& stop,
                          Code& code, Complex<Real> u, const Orbit<Real>& first)
      : orbit(first),
        z(orbit.z),
        limit(z),
        program_(program),
        stop_(stop),
        code_(code),
        u_(u),
        roots_(program.tape),
        doubt_(program.tape),
        norm_(norm(z)) {
    if (counts_apart()) {
      take_early_count(program.start.early_count, orbit);
    }
  }

  template <class Recorder, class Loops>
  BASINS_OUTER void follow(const Target<Real>& target, const OrbitInTable<Scalar>& reference,
                           Recorder& recorder, Loops& loops) {
    CycleFinder<Real> finder({Real(FormatOf<Scalar>::kNowhere), Real(0)}, Real(0));
    BASINS_IF (stop_->escape_rule != EscapeRule::kFleeing) {
      escape(norm_ > Real(stop_->escape));
    }
    const auto step = [&]() BASINS_LAMBDA {
      if constexpr (Code::kMayHaveReference) {
        if (program_->reference.is_used) {
          join_reference(reference, recorder, loops);
        }
      }
      check_iterate(target);
      if (!loop_continues(any(is_active()))) {
        return false;
      }
      const Iterate<Real> before{z, orbit.running, Real(steps), merged_};
      advance();
      const Iterate<Real> after{z, orbit.running, Real(steps), merged_};
      recorder.differentiate(before, after, !roots_.close);
      recorder.note(before, after);
      open_ = recorder.still_wanted(open_);
      orbit.running = recorder.still_wanted(orbit.running);
      // Most orbits have reached a root by then.
      BASINS_IF (steps >= kFirstCycleCheck) {
        check_for_cycle(finder);
      }
      give_up_in_time();
      return loop_continues(any(is_active()));
    };
    loops.repeat(step, *this, finder, recorder);
    if (!counts_apart()) {
      orbit.z = limit;
    }
  }

  /// The lanes whose count or fate is still open.
  [[nodiscard]] BASINS_INLINE Mask is_active() const {
    return counts_apart() ? open_ || orbit.running : open_;
  }

  /// A polynomial's root by its index, with the distance to it in working coordinates.
  [[nodiscard]] BASINS_INLINE NearestRoot<Real> nearest(Complex<Real> point) const {
    const NearestRoot<Real> listed = nearest_root<0>(*program_, in_working_coordinates(point));
    if (code_->start_count() == 0 || !tape().pixel_is_root) {
      return listed;
    }
    const Real distance =
        norm(in_working_coordinates(point) - in_working_coordinates(narrow(code_->parameter())));
    return {select(distance < listed.distance, Real(tape().pixel_root), listed.index),
            min(distance, listed.distance)};
  }

  [[nodiscard]] BASINS_INLINE Real smooth_steps() const {
    const Real by_closeness =
        crossing_.steps + merged_ +
        part_of_last_step(rough_log2_of_norm(crossing_.missed), rough_log2_of_norm(crossing_.met),
                          Real(tape().log2_close));
    const Real by_rule =
        stop_->rule == StopRule::kAuto ? by_closeness : kernel::smooth_steps(*stop_, orbit);
    return select(orbit.outcome == Real(kRoot), by_rule,
                  select(orbit.outcome < Real(kEscaped), travel_ * Real(1 / tape().extent_squared),
                         by_closeness));
  }

 private:
  static constexpr bool kWide = kIsWide<Number>;
  static constexpr bool kFloat = kIsFloat<Scalar>;
  static constexpr BuiltInOf<Scalar> kNoise = kRoundingNoise<Scalar>;
  static constexpr BuiltInOf<Scalar> kStepsOfTravel = 64;
  static constexpr BuiltInOf<Scalar> kFirstCycleCheck = 12;
  static constexpr Outcome kOutOfPrecision = kWide ? kUndecided : kRetry;

  [[nodiscard]] BASINS_INLINE const TapeData<Scalar>& tape() const { return program_->tape; }
  [[nodiscard]] BASINS_INLINE BoolOf<Real> knows_roots() const {
    return program_->roots.table.count > 0;
  }
  [[nodiscard]] BASINS_INLINE bool counts_apart() const { return !stop_->is_auto_rule(); }

  [[nodiscard]] BASINS_INLINE Complex<Real> in_working_coordinates(Complex<Real> point) const {
    const TapePolynomial<Scalar>& polynomial = tape().polynomial;
    return (point - splat<Real>(polynomial.origin)) * splat<Real>(polynomial.inverse_scale);
  }

  /// The count goes on if there is still a rule to meet, or the user's limit to reach.
  BASINS_INLINE void decide(Mask lanes, UniformOf<Real, Outcome> outcome, Complex<Real> place) {
    lanes = lanes && open_;
    open_ = open_ && !lanes;
    orbit.outcome = select(lanes, Real(outcome), orbit.outcome);
    limit = select(lanes, place, limit);
    if (!counts_apart()) {
      orbit.steps = select(lanes, Real(steps), orbit.steps);
    }
    const BoolOf<Real> may_meet_rule = (outcome == kRoot && stop_->rule != StopRule::kAuto) ||
                                       (outcome == kFixedPoint && stop_->small_step > 0);
    BASINS_IF (!may_meet_rule && (outcome == kRoot || !stop_->limit_is_users)) {
      orbit.running = orbit.running && !lanes;
    }
  }

  /// For orbits that can go no further. One that has yet to meet the rule at its root never will.
  BASINS_NOINLINE_SIMD void abandon(Mask lanes, UniformOf<Real, Outcome> outcome) {
    open_ = open_ || (lanes && orbit.running && orbit.outcome == Real(kRoot));
    decide(lanes, outcome, select(is_finite(z), z, previous_));
    if (stop_->limit_is_users) {
      skip_laps(*stop_, lanes && orbit.running, Real(1), orbit);
    }
    orbit.running = orbit.running && !lanes;
  }

  /// Orbits that are near the start of the reference follow it for as long as they can. To the
  /// tests here, they then begin anew.
  template <class Recorder, class Loops>
  BASINS_INLINE void join_reference(const OrbitInTable<Scalar>& reference, Recorder& recorder,
                                    Loops& loops) {
    const Mask lanes = open_ && (everywhere<Real>(steps == 0) ||
                                 norm(z - splat<Real>(reference.start)) < Real(reference.joining));
    BASINS_IF (any(lanes)) {
      Perturbation<Real> way(*program_, reference, u_, lanes, steps == 0, z);
      const Scalar most_moves = stop_->limit + (stop_->limit_is_users ? tape().fate_limit : 0);
      way.follow(merged_ + Real(steps),
                 select(orbit.running, steps_left(*stop_, orbit), Real(FormatOf<Real>::kLargest)),
                 Real(most_moves) - moves_, recorder, loops);
      merged_ = merged_ + way.steps;
      moves_ = moves_ + way.moves;
      z = select(lanes, way.z(), z);
      orbit.z = select(lanes && orbit.running, z, orbit.z);
      orbit.skipped = select(orbit.running, orbit.skipped + way.steps, orbit.skipped);
      norm_ = select(lanes, norm(z), norm_);
      previous_ = select(lanes, z, previous_);
      step_ = select(lanes, Real(4 * tape().close), step_);
      roots_.close = roots_.close && !lanes;
      BASINS_IF (any(way.outcome < Real(kRoot))) {
        const Mask is_captured = way.outcome == Real(kCycle);
        laps = select(is_captured, way.capture.laps, laps);
        abandon(is_captured, kCycle);
        abandon(way.outcome == Real(kUndecided), kUndecided);
        abandon(way.outcome == Real(kRetry), kOutOfPrecision);
      }
    }
  }

  /// Evaluates the step from the iterate, and judges the iterate itself.
  BASINS_OUTER void check_iterate(const Target<Real>& target) {
    const Evaluation<Number> here = code_->step(make<Number>(z));
    next_ = narrow(here.next);
    if constexpr (kWide) {
      wide_next_ = here.next;
    }
    noise_ = Real(kNoise * kNoise) * max(norm_, Real(tape().length_squared));
    BASINS_IF (tape().keeps_roots) {
      check_for_root(here.f, here.derivative);
      // A start on a cut lies on a boundary, and a step beside a root leads to it from either side.
      BASINS_IF (steps > 0 && tape().has_several_roots && any(code_->on_cut())) {
        doubt_.note_cut(code_->on_cut() && !roots_.close, z);
      }
      code_->for_each_probe([&](Number y, Number /*f*/) BASINS_LAMBDA {
        doubt_.note_probe(!roots_.close, z, narrow(y), roots_.correction_norm);
      });
    }
    if (stop_->rule == StopRule::kResidual) {
      arrive_if_below(*stop_, log2_norm(here.f), orbit);
    } else if (stop_->rule == StopRule::kDistance) {
      arrive_if_near(*stop_, distance_to_root(target), orbit);
    }
    if (stop_->limit_is_users) {
      const Mask spent = orbit.running && steps_left(*stop_, orbit) <= Real(0);
      BASINS_IF (any(spent)) {
        abandon(spent, kSlow);
      }
    }
  }

  BASINS_OUTER void check_for_root(const Number& f, const Number& derivative) {
    Complex<Real> correction = narrow(divide(f, derivative));
    BASINS_IF (any(is_active() &&
                   !is_finite((correction.re + correction.im) + (next_.re + next_.im)))) {
      correction = mend_step(f, derivative, correction);
    }
    Mask captured = everywhere<Real>(false);
    if constexpr (!kFloat) {
      BASINS_IF (tape().root_models.count > 0) {
        apply_root_models(correction, captured);
      }
    }
    // The closeness is widened to the rounding error only where the roots are known. Far out, the
    // correction of z exp(z) - 1 is about 1, which is soon less than a rounding error.
    const Real close(tape().close);
    roots_.take(correction, choose(kWide && knows_roots(), max(close, Real(16) * noise_), close));
    BASINS_IF (any(is_active() && (roots_.close || roots_.was_close))) {
      judge_root(narrow(derivative), captured);
    }
  }

  /// Right on a root, or on reaching one in mid-step, a method may divide 0 by 0. That is
  /// convergence. Returns the correction.
  BASINS_NOINLINE_SIMD Complex<Real> mend_step(Number f, Number derivative,
                                               Complex<Real> correction) {
    // In ordinary numbers 0/0 may be an underflow; in wide ones it is a multiple root.
    const Mask on_root =
        is_zero(f) && (!is_zero(derivative) || roots_.close || everywhere<Real>(kWide));
    correction = select(on_root, {Real(0), Real(0)}, correction);
    next_ =
        select(!is_finite(next_) && norm(correction) < Real(tape().close), z - correction, next_);
    const Mask lost = !is_finite(next_);
    Real least = kWide ? rank(f) - Real(16) : rank(f) * Real(0x1p-16F);
    code_->for_each_probe([&](Number y, Number at_y) BASINS_LAMBDA {
      const Mask better = lost && rank(at_y) < least && is_finite(least);
      next_ = select(better, narrow(y), next_);
      least = select(better, rank(at_y), least);
    });
    return correction;
  }

  /// Near a multiple root f may be lost in rounding, so the host's linear model takes its place.
  BASINS_NOINLINE_SIMD void apply_root_models(Complex<Real>& correction, Mask& captured) {
    const TableView<Scalar> root_models = (*program_)[tape().root_models];
    BASINS_KEEP_LOOP
    BASINS_FOR (IntOf<Real> k = 0, k < root_models.count, k += kEntriesPerRootModel) {
      const Complex<Real> root = splat<Real>(root_models.points[k]);
      const Complex<Real> offset = z - root;
      const Mask inside = norm(offset) < Real(root_models.weights[k]);
      BASINS_IF (any(inside)) {
        const Mask modelled = norm(offset) < Real(root_models.weights[k + 1]);
        const Complex<Real> exponent = splat<Real>(root_models.points[k + 2]);
        next_ =
            select(modelled, mul_add(offset, splat<Real>(root_models.points[k + 1]), root), next_);
        correction = select(modelled, offset / exponent, correction);
        roots_.exponent = select(inside, exponent, roots_.exponent);
        captured = captured || inside;
      }
    }
  }

  BASINS_OUTER void judge_root(Complex<Real> derivative, Mask captured) {
    const Mask closes_in = roots_.closes_in(noise_);
    // The count's last step lands within the closeness; the check after it is counted too.
    const Mask enters = !choose(knows_roots(), closes_in, roots_.was_close);
    crossing_.note(open_ && roots_.close && enters, Real(steps + 1), roots_.norm_outside,
                   roots_.correction_norm);
    Mask found = open_ && closes_in;
    BASINS_IF (!knows_roots()) {
      const Complex<Real> move = z - previous_;
      const Mask simple = roots_.has_exponent_one(move, 1.0F / 16);
      const Mask may_be_multiple =
          open_ && !simple &&
          (roots_.was_close || (roots_.close && !roots_.has_exponent_one(move, 0.5F)));
      BASINS_IF (any(may_be_multiple)) {
        judge_multiple_root(may_be_multiple, captured, found, derivative);
      }
      found = found && simple;
    }
    BASINS_IF (any(found)) {
      accept_root(found, derivative, counts_apart() ? z - roots_.correction : z);
    }
    // Here the method's own arithmetic is all rounding error, and might throw the orbit out.
    const Mask is_lost = is_active() && (roots_.close || roots_.was_close) &&
                         roots_.correction_norm < Real(16) * noise_;
    BASINS_IF (any(is_lost)) {
      next_ = select(is_lost, z - roots_.correction, next_);
    }
  }

  BASINS_NOINLINE_SIMD void judge_multiple_root(Mask lanes, Mask captured, Mask closes_in,
                                                const Complex<Real>& derivative) {
    const Mask shown =
        roots_.is_multiple(tape(), lanes && !captured, z - previous_, perturbations_ > Real(0));
    const Mask found = lanes && closes_in && (shown || captured);
    BASINS_IF (any(found)) {
      exponent_norm = select(found, norm(roots_.exponent), exponent_norm);
      accept_root(found, select(captured, {Real(1), Real(0)}, derivative),
                  z - roots_.exponent * roots_.correction);
    }
  }

  BASINS_INLINE void accept_root(Mask lanes, Complex<Real> derivative, Complex<Real> root) {
    Mask unsure = doubt_.of_root;
    BASINS_IF (!kWide || !knows_roots()) {
      unsure = unsure || noise_ > Real(tape().close / 16);
    }
    BASINS_IF (!kWide && !knows_roots()) {
      // Underflow makes a correction zero too.
      constexpr BuiltInOf<Scalar> kLeast = FormatOf<Scalar>::kTiny / FormatOf<Scalar>::kEpsilon;
      unsure = unsure || !(larger_part(derivative) > Real(kLeast));
    }
    BASINS_IF (any(lanes && unsure)) {
      abandon(lanes && unsure, kOutOfPrecision);
    }
    decide(lanes, kRoot, root);
  }

  /// As a norm. A run that has no target yet needs only a lower bound, to find one.
  [[nodiscard]] BASINS_NOINLINE_SIMD Real distance_to_root(const Target<Real>& target) const {
    Real distance(0);
    BASINS_IF (knows_roots()) {
      distance = nearest(z).distance * Real(1 / norm(tape().polynomial.inverse_scale));
    } else {
      // The target is less exact than the correction is, once that is close.
      const Real apart = norm(z - target.place);
      const Real to_target = select(apart < Real(tape().close / 256),
                                    target.exponent_norm * roots_.correction_norm, apart);
      distance = choose(target.is_known, to_target, Real(1.0F / 16) * roots_.correction_norm);
      distance = select(is_finite(distance) && everywhere<Real>(tape().keeps_roots), distance,
                        Real(FormatOf<Scalar>::kLargest));
    }
    return distance;
  }

  /// Takes the step, and judges it.
  BASINS_OUTER void advance() {
    const Real norm_before = norm_;
    const Real came_from = tape().builds_on_probes ? farthest_point() : norm_;
    const Real step_before = step_;
    step_ = norm(next_ - z);
    norm_ = norm(next_);
    previous_ = z;
    z = next_;
    ++steps;
    if (counts_apart()) {
      orbit.z = select(orbit.running && is_finite(z), z, orbit.z);
      orbit.steps = select(orbit.running, Real(steps), orbit.steps);
    }
    BASINS_IF (stop_->small_step > 0) {
      const Mask met = orbit.running && step_ < Real(stop_->small_step);
      BASINS_IF (any(met)) {
        orbit.arrive(met, rough_log2_of_norm(orbit.step_norm), rough_log2_of_norm(step_));
      }
      orbit.step_norm = step_;
    }

    BASINS_IF (steps <= kStepsOfTravel) {
      travel_ = select(is_active(), travel_ + min(step_, Real(4 * tape().extent_squared)), travel_);
    }
    const Mask stalls = step_ < Real(16) * noise_;
    const Mask is_short = step_ < Real(tape().close) && (!roots_.close || roots_.at_pole);
    const Scalar far = min(stop_->escape, tape().cancelling * tape().extent_squared);
    const Mask is_far = !(norm_ + came_from <= Real(far));
    const Mask had_shrunk = shrunk_;
    shrunk_ = everywhere<Real>(false);
    BASINS_IF (any(is_active() && (stalls || is_short || is_far))) {
      BASINS_IF (any(is_active() && is_far) &&
                 any(is_active() && is_long(norm_before, came_from))) {
        judge_long_step(norm_before, came_from);
      }
      judge_short_step(step_before, open_ && is_short, had_shrunk);
      BASINS_IF (any(is_active() && stalls)) {
        perturb(stalls);
      }
    }
    BASINS_IF (tape().period_at_infinity > 1) {
      peak_ = max(peak_, norm_);
    }
  }

  BASINS_INLINE void judge_short_step(Real step_before, Mask lanes, Mask had_shrunk) {
    doubt_.note_short_step(lanes, step_, step_before, roots_.correction_norm);
    // The way back from a perturbation is not part of the orbit's count.
    const Mask crosses = lanes && !roots_.close && !(step_before < Real(tape().close)) &&
                         !(perturbations_ > Real(0));
    BASINS_IF (any(crosses)) {
      crossing_.note(crosses, Real(steps), min(step_before, Real(FormatOf<Scalar>::kLargest)),
                     step_);
    }
    lanes = lanes && step_ < constant<Real>(kShrinking) * step_before &&
            step_before < Real(tape().close) && step_before > Real(256) * noise_;
    BASINS_IF (any(lanes)) {
      judge_shrinking_step(step_before, lanes, had_shrunk);
    }
  }

  BASINS_INLINE void judge_shrinking_step(Real step_before, Mask lanes, Mask had_shrunk) {
    const Mask holds = convergence_.take(Real(tape().close), step_before, step_, had_shrunk);
    shrunk_ = lanes;
    // A damped method's steps are short long before its root. With memory, a method may close in on
    // a cut for a while, and leave again.
    const Mask misses_root = everywhere<Real>(!tape().keeps_roots) ||
                             (everywhere<Real>(!tape().has_memory) &&
                              !(roots_.correction_norm <= Real(256) * convergence_.way_left));
    // Steps may fall into rounding error too quickly for that test, at a pole or after a
    // perturbation.
    const Mask plunges =
        (roots_.at_pole || perturbations_ > Real(0)) && convergence_.gain > Real(0.75F);
    const Mask is_sure = lanes && (misses_root || roots_.at_pole) && (holds || plunges);
    BASINS_IF (any(is_sure)) {
      decide(is_sure && doubt_.of_any_limit, kOutOfPrecision, z);
      decide(is_sure, kFixedPoint, z);
    }
  }

  /// An orbit that stands still within rounding error shows nothing, so it is pushed aside, further
  /// each time, to see whether it comes back.
  BASINS_NOINLINE_SIMD void perturb(Mask stalls) {
    constexpr int kMostPerturbations = kFloat ? 1 : 3;
    if (stop_->limit_is_users) {
      abandon(stalls && orbit.running && orbit.outcome == Real(kFixedPoint) &&
                  everywhere<Real>(stop_->small_step == 0),
              kFixedPoint);
    }
    const Mask is_free = stop_->rule == StopRule::kAuto ? open_ : open_ && !orbit.running;
    const Mask stuck = stalls && open_ && !(roots_.close && everywhere<Real>(knows_roots())) &&
                       (is_free || (!roots_.close && everywhere<Real>(stop_->small_step == 0)));
    BASINS_IF (any(stuck)) {
      abandon(stuck && perturbations_ >= Real(kMostPerturbations), kOutOfPrecision);
      const Real length = sqrt(noise_) * two_to(mul_add(perturbations_, Real(8), Real(6)));
      const Complex<Real> push =
          Complex<Real>{Real(0.8F), Real(0.6F)} * select(stuck, length, Real(0));
      z = z + push;
      step_ = select(stuck, Real(tape().close), step_);
      perturbations_ = select(stuck, perturbations_ + Real(1), perturbations_);
    }
  }

  /// The greatest norm among the iterate and the points on the way to the next.
  [[nodiscard]] BASINS_INLINE Real farthest_point() const {
    Real farthest = norm_;
    code_->for_each_probe([&](Number y, Number /*f*/) BASINS_LAMBDA {
      const Real size = norm(narrow(y));
      farthest = select(size > farthest, size, farthest);
    });
    return farthest;
  }

  /// Far out, most steps only creep.
  [[nodiscard]] BASINS_INLINE Mask is_long(Real norm_before, Real came_from) const {
    const Real fleeing =
        choose(stop_->escape_rule == EscapeRule::kFleeing, constant<Real>(kFleeing), Real(0));
    return !is_finite(norm_) || norm_ > max(Real(stop_->escape), fleeing * norm_before) ||
           cancels(came_from);
  }

  [[nodiscard]] BASINS_INLINE Mask cancels(Real came_from) const {
    return came_from > Real(tape().cancelling) * max(norm_, Real(tape().extent_squared));
  }

  BASINS_NOINLINE_SIMD void judge_long_step(Real norm_before, Real came_from) {
    // An ordinary number may overflow in mid-step, and so says nothing of where the step leads.
    const Mask is_beyond = is_long(norm_before, came_from) && norm_ > Real(stop_->escape) &&
                           (is_finite(z) || everywhere<Real>(kWide));
    const Mask overflows = has_overflowed();
    const Mask crosses = open_ && (is_beyond || overflows) && !(norm_before > Real(stop_->escape));
    BASINS_IF (any(crosses)) {
      time_escape(crosses, choose(tape().period_at_infinity > 1, peak_, norm_before));
    }
    const Mask flees = is_beyond && norm_ > constant<Real>(kFleeing) * norm_before;
    // Across a branch cut an orbit may be thrown further out for a step or two, and still return.
    first_flight_ = select(last_flight_ == Real(steps - 1), first_flight_, Real(steps));
    last_flight_ = select(flees, Real(steps), last_flight_);
    const Mask has_fled =
        flees && Real(steps) >= first_flight_ + select(overflows, Real(1), Real(3));
    const Mask escapes = choose(stop_->escape_rule == EscapeRule::kFleeing, has_fled,
                                is_beyond || (overflows && everywhere<Real>(kWide)));
    BASINS_IF (tape().keeps_roots && !code_->has_probes()) {
      doubt_.note_long_step(is_beyond, step_, roots_.correction_norm);
    }
    if (tape().has_memory) {
      abandon(open_ && escapes && doubt_.of_root, kOutOfPrecision);
    }
    escape(escapes);

    if constexpr (kWide) {
      // Most methods would bring a point back to a polynomial's roots from anywhere.
      abandon(overflows, choose(knows_roots(), kUndecided, kEscaped));
      abandon(!is_finite(norm_) && !doubt_.of_root, kSingular);
    }
    abandon((open_ && cancels(came_from)) || !is_finite(norm_), kOutOfPrecision);
  }

  /// Whether the step overflowed, and is not merely undefined. Ordinary numbers cannot always tell.
  [[nodiscard]] BASINS_INLINE Mask has_overflowed() const {
    if constexpr (kWide) {
      return !is_finite(norm_) && is_finite(wide_next_.mantissa);
    } else {
      return !is_finite(norm_) && is_finite(z);
    }
  }

  [[nodiscard]] BASINS_INLINE Real rough_log2_norm_of_next() const {
    if constexpr (kWide) {
      return rank(wide_next_);
    } else {
      const Real larger = larger_part(z);
      return mul_add(Real(2), rough_log2_of_norm(larger),
                     rough_log2_of_norm(norm(z * reciprocal(larger))));
    }
  }

  BASINS_NOINLINE_SIMD void time_escape(Mask lanes, Real norm_before) {
    const Real unit = rough_log2(Real(tape().extent_squared));
    const Real part =
        part_of_escape(rough_log2_of_norm(norm_before) - unit,
                       rough_log2(Real(stop_->escape)) - unit, rough_log2_norm_of_next() - unit);
    const Real lap(tape().period_at_infinity);
    const Real close(tape().close);
    crossing_.note(lanes, mul_add(part - Real(1), lap, Real(steps + 1)), close, Real(0));
  }

  BASINS_NOINLINE_SIMD void escape(Mask lanes) {
    BASINS_IF (stop_->escape_rule == EscapeRule::kUsers) {
      orbit.running = orbit.running && !(lanes && open_);
    }
    const BoolOf<Real> is_cycle = tape().period_at_infinity > 1;
    decide(lanes, choose(is_cycle, kCycle, kEscaped),
           choose(is_cycle, splat<Real>(tape().after_infinity), z));
  }

  BASINS_INLINE void check_for_cycle(CycleFinder<Real>& finder) {
    BASINS_IF (any(open_ && finder.is_near(z, step_))) {
      const Mask returned = open_ && finder.returned(*stop_, z, step_) && perturbations_ == Real(0);
      decide(returned && doubt_.of_any_limit, kOutOfPrecision, z);
      cycling = cycling || (returned && open_);
      decide(returned, kCycle, z);
      if (stop_->limit_is_users) {
        skip_laps(*stop_, returned && orbit.running, finder.lap(Real(steps)), orbit);
      }
    }
    finder.note(z, Real(steps));
  }

  BASINS_INLINE void give_up_in_time() {
    // The slower a method, the further from its root it meets a rule for the step.
    constexpr BuiltInOf<Scalar> kTimesTheCount = 8;
    BASINS_IF (steps >= (stop_->limit_is_users ? tape().fate_limit : stop_->limit)) {
      const Mask is_late = Real(steps - tape().fate_limit) >= Real(kTimesTheCount) * orbit.steps;
      const Mask lanes = stop_->limit_is_users ? open_ && !orbit.running && is_late : is_active();
      abandon(lanes, kUndecided);
    }
  }

  Borrowed<const Program<Scalar>> program_;
  Borrowed<const Termination<Scalar>> stop_;
  Borrowed<Code> code_;
  Complex<Real> u_;

  /// The lanes whose fate is not known yet.
  Mask open_ = everywhere<Real>(true);
  RootTest<Real> roots_;
  Doubt<Real> doubt_;
  ConvergenceTest<Real> convergence_;
  Crossing<Real> crossing_{Real(1), Real(4 * tape().close), Real(tape().close)};
  Complex<Real> next_ = z;
  /// Only in wide numbers, where next_ may have overflowed.
  Number wide_next_ = make<Number>(z);
  Complex<Real> previous_ = z;
  /// Norms: of the iterate, the greatest so far, its rounding error, and the latest step.
  Real norm_;
  Real peak_ = norm_;
  Real noise_ = Real(0);
  Real step_ = Real(4 * tape().close);
  /// The early steps added up, up to a bound for each. It tells apart orbits that have no limit.
  Real travel_ = Real(0);
  Real perturbations_ = Real(0);
  /// Whether the latest step was short, and shorter than the one before.
  Mask shrunk_ = everywhere<Real>(false);
  /// The latest run of steps that fled, by their indices.
  Real first_flight_ = Real(0);
  Real last_flight_ = Real(-1);
  /// The steps along a reference, which `steps` leaves out, and the moves that they took.
  Real merged_ = Real(0);
  Real moves_ = Real(0);
};

}  // namespace basins::kernel
