#pragma once

#include "compute/kernel/elementary.h"
#include "compute/kernel/shade.h"

// The ramp and the shade of an orbit that reaches no root.

namespace basins::kernel {

template <class Real>
struct Cycle {
  Real period;
  /// Of its points.
  Complex<Real> mean;
};

/// Goes once round from a point of a cycle. Lanes that do not come back get the period 1.
template <class Real, class Map, class Loops>
BASINS_NOINLINE_SIMD Cycle<Real> go_round(const Termination<ScalarOf<Real>>& stop, Map& map,
                                          Loops& loops, Orbit<Real> orbit, Real most_steps) {
  // The orbit may not have come back as closely after one period as it did after several.
  constexpr float kSlack = 256;
  const Complex<Real> first = orbit.z;
  Cycle<Real> cycle{Real(1), first};
  Complex<Real> sum{Real(0), Real(0)};
  const auto step = [&]() BASINS_LAMBDA {
    const Complex<Real> before = orbit.z;
    map.step(orbit);
    sum = sum + orbit.z;
    const Real bound = return_bound(stop, first, min(norm(orbit.z - before), Real(1)));
    const MaskOf<Real> back = orbit.running && norm(orbit.z - first) <= Real(kSlack) * bound;
    cycle.period = select(back, orbit.all_steps(), cycle.period);
    cycle.mean = select(back, sum * reciprocal(orbit.steps), cycle.mean);
    orbit.running = orbit.running && !back && orbit.steps < most_steps;
    return any(orbit.running);
  };
  loops.repeat(step, orbit, cycle, sum);
  return cycle;
}

template <class Real>
BASINS_INLINE Real steps_for_laps(const Shading<ScalarOf<Real>>& shading, Real laps) {
  return mul_add(laps, Real(shading.steps_per_lap), Real(shading.lightest));
}

/// The smooth count of an orbit that ends in a cycle. Each point of the cycle is a fixed point of a
/// whole lap, so the orbit is followed again, in laps, until one moves it by less than a tolerance.
/// In a parameter plane, that is a share of the first lap's move.
template <class Real, class Map, class Recorder, class Loops>
BASINS_NOINLINE_SIMD Real count_laps(const Program<ScalarOf<Real>>& program, Map& map,
                                     Recorder& recorder, Loops& loops, Complex<Real> u,
                                     MaskOf<Real> lanes, Real period, Real most_steps) {
  constexpr float kShareOfFirst = 1.0F / (1 << 2 * kOctavesOfCapture);
  const BoolOf<Real> by_laps = program.shading.steps_per_lap > 0;
  Real tolerance(program.shading.short_lap);
  Orbit<Real> orbit = map.start(u);
  orbit.running = lanes;
  recorder.start(u, orbit);
  Iterate<Real> lap_start = orbit.latest();
  Real missed = Real(4) * tolerance;
  Real met = tolerance;
  Real count = most_steps;
  const auto step = [&]() BASINS_LAMBDA {
    const Iterate<Real> before = orbit.latest();
    map.step(orbit);
    recorder.differentiate(before, orbit.latest(), everywhere<Real>(false));
    // Laps end at the multiples of the period, also after a jump.
    const Real laps = floor((lap_start.all_steps() + Real(0.5F)) / period);
    lap_start.running = orbit.running && orbit.all_steps() >= mul_add(laps, period, period);
    recorder.note(lap_start, orbit.latest());
    const Real moved = norm(orbit.z - lap_start.z);
    tolerance = select(lap_start.running && laps == Real(0) && everywhere<Real>(by_laps),
                       Real(kShareOfFirst) * moved, tolerance);
    const MaskOf<Real> done = lap_start.running && moved <= tolerance;
    met = select(done, moved, met);
    count = select(done, laps * period, count);
    missed = select(lap_start.running && !done, moved, missed);
    lap_start.z = select(lap_start.running, orbit.z, lap_start.z);
    lap_start.steps = select(lap_start.running, orbit.steps, lap_start.steps);
    lap_start.skipped = select(lap_start.running, orbit.skipped, lap_start.skipped);
    orbit.running = orbit.running && !done && orbit.steps < most_steps + period;
    return any(orbit.running);
  };
  loops.repeat(step, orbit, lap_start, tolerance, missed, met, count, recorder);
  count = mul_add(period,
                  part_of_last_step(rough_log2_of_norm(missed), rough_log2_of_norm(met),
                                    rough_log2_of_norm(tolerance)),
                  count);
  return choose(by_laps, steps_for_laps(program.shading, count / period), count);
}

/// Escape takes ever more steps towards a boundary, so its ramp is a loop that goes round more and
/// more slowly.
template <class Real>
BASINS_INLINE Real laps_of_escape(const Shading<ScalarOf<Real>>& shading, Real steps) {
  return Real(-0.4F) * rough_log2_of_norm(nearness(shading, steps));
}

/// For an orbit without a limit: waves over its last iterate,
/// shifted by the way that it came. Orbits that creep keep their order, and show as smooth stripes.
template <class Real>
BASINS_INLINE Real laps_without_limit(const Style<ScalarOf<Real>>& style, const Fate<Real>& fate) {
  const Complex<Real> w = (fate.limit - splat<Real>(style.origin)) * splat<Real>(style.to_pattern);
  const Real size = larger_part(w);
  const Real across = mul_add(w.re, Real(0.08F), w.im * Real(0.11F));
  // The waves fade beyond where an orbit can drift: only one that was flung gets there.
  const Real far = size * Real(1.0F / 6000);
  const Real outwards = rough_log2(rough_log2(Real(2) + size));
  const Real way = rough_log2(Real(1) + max(fate.smooth_steps, Real(0)));
  return mul_add(across, reciprocal(mul_add(far * far, far * far, Real(1))),
                 mul_add(outwards, Real(0.4F), Real(0.3F) * way));
}

/// Gives cycles their mean and their count. `map` has start(u) and step(orbit), and `cycling` runs
/// in the lanes whose cycle it can go round.
template <class Real, class Map, class Recorder, class Loops>
BASINS_INLINE void shade_cycles(const Program<ScalarOf<Real>>& program, Map& map,
                                Recorder& recorder, Loops& loops, Complex<Real> u,
                                const Orbit<Real>& cycling, Real steps_taken, Fate<Real>& fate) {
  BASINS_IF (any(cycling.running)) {
    const Cycle<Real> cycle = go_round(program.stop, map, loops, cycling, steps_taken);
    fate.limit = select(cycling.running, cycle.mean, fate.limit);
    // The map alone cannot follow a deep plane's orbit from its start.
    if (!program.reference.is_used) {
      const Real count =
          count_laps(program, map, recorder, loops, u, cycling.running, cycle.period, steps_taken);
      fate.smooth_steps = select(cycling.running, count, fate.smooth_steps);
    }
  }
}

/// Gives the lanes without a root their ramp and their place in it. Cycles that were not followed
/// keep their outcome's.
template <class Real>
BASINS_NOINLINE_SIMD void shade_failures(const Program<ScalarOf<Real>>& program,
                                         BoolOf<Real> follows_cycles, Fate<Real>& fate) {
  const Shading<ScalarOf<Real>>& shading = program.shading;
  const MaskOf<Real> converged = fate.root == Real(kFixedPoint) ||
                                 (fate.root == Real(kCycle) && everywhere<Real>(follows_cycles));
  // The shading is fitted to other orbits than these, and must not clip the quickest to one shade.
  const Real depth = fate.smooth_steps - Real(shading.lightest);
  const Real softened = Real(0.5F) * (depth + sqrt(mul_add(depth, depth, Real(4))));
  fate.smooth_steps = select(converged, softened + Real(shading.lightest), fate.smooth_steps);
  fate.nearness = nearness(shading, fate.smooth_steps);
  const Real hue = hue_at(program, fate.limit, Real(shading.limit_ramps));
  fate.ramp = select(converged, Real(shading.first_limit_ramp) + hue, fate.ramp);
  const Real laps = select(fate.root == Real(kEscaped), laps_of_escape(shading, fate.smooth_steps),
                           laps_without_limit(shading.style, fate));
  fate.nearness = select(fate.root <= Real(kEscaped), Real(1) - fraction(laps), fate.nearness);
}

/// In the look kNearest, an orbit that the user's limit stopped on its way has this root's colour.
template <class Real>
BASINS_INLINE void show_nearest(const Shading<ScalarOf<Real>>& shading,
                                const Termination<ScalarOf<Real>>& stop, Real root,
                                Fate<Real>& fate) {
  if (stop.limit_is_users && shading.style.layers.at[0].look == Look::kNearest) {
    const MaskOf<Real> on_its_way = fate.root == Real(kSlow) || fate.root == Real(kCycle);
    fate.ramp = select(on_its_way && is_finite(fate.orbit.z), root, fate.ramp);
  }
}

}  // namespace basins::kernel
