#pragma once

#include "compute/kernel/failure_shade.h"
#include "compute/kernel/joint_fate.h"
#include "compute/kernel/tape_orbit.h"

// The general path: a tape gives f, f' and the next iterate (tape_code.h), TapeOrbit follows the
// orbit to its fate, and this turns that into a root, a ramp and a shade.

namespace basins::kernel {

/// Any method on any formula, for take_sample(). See TapeMap for `Code`.
template <class Real, class Code, class Loops = Uninterrupted>
class TapeStepper {
 public:
  using Scalar = ScalarOf<Real>;

  BASINS_INLINE TapeStepper(const Program<Scalar>& program, const Termination<Scalar>& stop,
                            Code& code, BoolOf<Real> follows_cycles, Loops loops = {})
      : program_(program),
        stop_(stop),
        code_(code),
        follows_cycles_(follows_cycles),
        loops_(loops) {}

  /// The fate of the sample at u, in pixels from the picture's centre.
  template <class Recorder>
  [[nodiscard]] BASINS_OUTER Fate<Real> run(Complex<Real> u, Recorder& recorder, bool is_drawn) {
    const PlaneStarts<Real, Code> starts(program_, code_, u);
    const bool has_several = code_.start_count() > 1;
    JointFate<Real> joint{Real(program_.tape.endless_starts)};
    Fate<Real> fate{};
    auto stats = recorder.stats();
    const auto follow = [&](IntOf<Real> k) BASINS_LAMBDA {
      const Fate<Real> own =
          run_from(k, starts[program_.tape.first_start + k], u, recorder, is_drawn);
      if (has_several) {
        const MaskOf<Real> leads = joint.take(own.root, own.smooth_steps, own.limit);
        fate = select(leads, own, fate);
        recorder.keep_stats(leads, stats);
      } else {
        fate = own;
      }
    };
    loops_.for_each_orbit(has_several ? program_.tape.starts_followed : IntOf<Real>(1), follow,
                          joint, fate, stats);
    if (has_several) {
      fate.ramp = joint.ramp(program_, fate.root, fate.ramp);
    }
    return fate;
  }

 private:
  /// The sample's k-th orbit. `guess` matters only in a parameter plane.
  template <class Recorder>
  BASINS_OUTER Fate<Real> run_from(IntOf<Real> k, Complex<Real> guess, Complex<Real> u,
                                   Recorder& recorder, bool is_drawn) {
    OrbitInTable<Scalar> reference{};
    if constexpr (Code::kMayHaveReference) {
      reference = reference_orbit(program_, k);
      guess = program_.reference.is_used ? splat<Real>(reference.start) : guess;
    }
    TapeMap<Real, Code> map(program_, code_, guess);
    // The distance to a root that is not listed can be measured once a first run has found it.
    const BoolOf<Real> needs_target =
        stop_.rule == StopRule::kDistance && program_.roots.table.count == 0;
    Target<Real> target;
    Fate<Real> fate{};
    BASINS_KEEP_LOOP
    BASINS_LOOP () {
      TapeOrbit<Real, Code> end(program_, stop_, code_, u, map.start(u));
      recorder.start(u, end.orbit);
      end.follow(target, reference, recorder, loops_);
      const BoolOf<Real> runs_again = needs_target && !target.is_known;
      BASINS_IF (!runs_again) {
        fate = fate_of(end, map, reference, u, recorder, is_drawn);
      }
      if (!loop_continues(runs_again)) {
        break;
      }
      const Complex<Real> nowhere{Real(FormatOf<Scalar>::kNowhere), Real(0)};
      target = {true, select(end.orbit.outcome == Real(kRoot), end.limit, nowhere),
                end.exponent_norm};
    }
    return fate;
  }

  template <class Recorder>
  BASINS_OUTER Fate<Real> fate_of(const TapeOrbit<Real, Code>& end, TapeMap<Real, Code>& map,
                                  const OrbitInTable<Scalar>& reference, Complex<Real> u,
                                  Recorder& recorder, bool is_drawn) {
    const MaskOf<Real> failed = end.orbit.outcome < Real(kRoot);
    const Complex<Real> place = select(failed, end.orbit.z, end.limit);
    // A polynomial's root goes by its index, and any other by a hue that depends on its place.
    Real root(0);
    BASINS_IF (program_.roots.table.count > 0) {
      root = end.nearest(place).index;
    } else {
      root = hue_at(program_, place, Real(kHues));
    }
    Fate<Real> fate{end.orbit, select(failed, end.orbit.outcome, root), end.limit,
                    end.smooth_steps()};
    fate.ramp = fate.root;
    fate.nearness = nearness(program_.shading, fate.smooth_steps);
    BASINS_IF (is_drawn && any(failed)) {
      BASINS_IF (follows_cycles_) {
        if (program_.reference.is_used) {
          const MaskOf<Real> is_cycle = fate.root == Real(kCycle);
          fate.smooth_steps =
              select(is_cycle, steps_for_laps(program_.shading, end.laps), fate.smooth_steps);
          fate.limit = select(is_cycle && !end.cycling, splat<Real>(reference.mean), fate.limit);
        }
        // A lane has moved on for as long as its neighbours ran, which must not show. But only the
        // latest iterate fits what a method keeps.
        const bool goes_back = stop_.is_auto_rule() && !program_.tape.has_memory;
        shade_cycles(program_, map, recorder, loops_, u,
                     {goes_back ? end.limit : end.z, end.cycling},
                     goes_back ? end.orbit.steps : Real(end.steps), fate);
      }
      shade_failures(program_, follows_cycles_, fate);
      show_nearest(program_.shading, stop_, root, fate);
    }
    return fate;
  }

  const Program<Scalar>& program_;
  const Termination<Scalar>& stop_;
  Code& code_;
  BoolOf<Real> follows_cycles_;
  Loops loops_;
};

}  // namespace basins::kernel
