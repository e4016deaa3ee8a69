#pragma once

#include "compute/kernel/blend.h"
#include "compute/kernel/failure_shade.h"
#include "compute/kernel/sample.h"

// From an orbit to its light, in every look and through all the layers.

namespace basins::kernel {

template <class Real>
BASINS_INLINE Light<Real> scaled(Light<Real> light, Real factor, Real added = Real(0)) {
  return {mul_add(light.red, factor, added), mul_add(light.green, factor, added),
          mul_add(light.blue, factor, added)};
}

template <class Real>
BASINS_INLINE Light<Real> mixed(Light<Real> from, Light<Real> to, Real share) {
  return {mul_add(to.red - from.red, share, from.red),
          mul_add(to.green - from.green, share, from.green),
          mul_add(to.blue - from.blue, share, from.blue)};
}

/// At a place from 0 to 1 among `count` entries of Buffers::lights, between which it interpolates.
template <class Real>
BASINS_NOINLINE_SIMD Light<Real> light_at(PointerOf<Real, UniformOf<Real, float>> lights,
                                          Real first, int count, Real place) {
  const Real position = in_unit_range(place) * Real(count - 1);
  const Real below = min(floor(position), Real(count - 2));
  const Real index = Real(3) * (first + below);
  const auto entry = [&](const auto& from) BASINS_LAMBDA {
    return Light<Real>{looked_up(from, index), looked_up(from + 1, index),
                       looked_up(from + 2, index)};
  };
  return mixed(entry(lights), entry(lights + 3), position - below);
}

template <class Real>
BASINS_INLINE Light<Real> ramp_light(const Program<ScalarOf<Real>>& program, Real root,
                                     Real depth) {
  const Real first = mul_add(root, Real(kShades), Real(kGradientEntries + kFailureCount * kShades));
  return light_at(program.buffers.lights, first, kShades, depth);
}

template <class Real>
BASINS_INLINE Light<Real> gradient_light(const Program<ScalarOf<Real>>& program,
                                         const Layer<ScalarOf<Real>>& layer, Real laps) {
  const Real place = laps + Real(layer.shift);
  return light_at(program.buffers.lights, Real(layer.gradient), kGradientEntries,
                  place - floor(place));
}

/// Each piece of a basin is a cushion, whose top leads straight to the root.
template <class Real>
BASINS_INLINE Light<Real> lit_from_the_side(const Layer<ScalarOf<Real>>& layer, Light<Real> paint,
                                            Complex<Real> uphill, Real distance) {
  // Half way between the eye and a lamp that stands at 45 degrees.
  constexpr float kSine = 0.7071F;
  constexpr float kHalfSine = 0.3827F;
  constexpr float kHalfCosine = 0.9239F;
  const Real way = sqrt(norm(uphill));
  const Real steepness = way * reciprocal(mul_add(Real(2), distance, way));
  const Real tilt = Real(layer.relief) * in_unit_range(steepness);
  const Real facing = -(uphill * conjugate(splat<Real>(layer.to_lamp))).re * reciprocal(way);
  const Real sideways = select(is_finite(facing), facing, Real(0)) * tilt;
  const Real upwards = sqrt(Real(1) - tilt * tilt);

  const Real diffuse = in_unit_range(Real(kSine) * (sideways + upwards));
  Real gleam = in_unit_range(mul_add(Real(kHalfSine), sideways, Real(kHalfCosine) * upwards));
  for (int doubling = 0; doubling < 6; ++doubling) {
    gleam = gleam * gleam;
  }
  return scaled(paint, mul_add(diffuse * diffuse, Real(1.35F), Real(0.08F)), Real(0.16F) * gleam);
}

/// The step count, bent so that it runs ever more slowly where orbits are long. Each curve leaves
/// the straight line smoothly.
template <class Real>
BASINS_INLINE Real transferred(const Shading<ScalarOf<Real>>& shading,
                               const Layer<ScalarOf<Real>>& layer, Real steps) {
  BASINS_IF (layer.transfer != Transfer::kLinear) {
    const Real excess = max(steps - Real(shading.lightest), Real(0));
    const Real knees = mul_add(excess, Real(1 / layer.knee), Real(1));
    constexpr float kLogOfTwo = 0.6931472F;  // NOLINT(*-use-std-numbers): no headers here
    const Real bent = choose(layer.transfer == Transfer::kRoot, Real(2) * (sqrt(knees) - Real(1)),
                             Real(kLogOfTwo) * rough_log2(knees));
    steps = mul_add(bent, Real(layer.knee), min(steps, Real(shading.lightest)));
  }
  return steps;
}

/// `measure` is the layer's own.
template <class Real>
BASINS_NOINLINE_SIMD Light<Real> layer_light(const Program<ScalarOf<Real>>& program,
                                             const Layer<ScalarOf<Real>>& layer,
                                             const Record<Real>& record, Real measure) {
  const Shading<ScalarOf<Real>>& shading = program.shading;
  const Real depth =
      Real(1) - nearness(shading, record.smooth_steps, Real(shading.halfway * layer.depth_scale));
  const auto gradient = [&](Real laps) BASINS_LAMBDA {
    return scaled(gradient_light(program, layer, laps),
                  select(record.root < Real(0), Real(shading.style.dimming), Real(1)));
  };
  const auto ramp = [&](float from, float range) BASINS_LAMBDA {
    const Real place = mul_add(depth, Real(range), Real(from));
    Light<Real> light{};
    BASINS_IF (layer.gradient > 0) {
      // A gradient is lightest half way round.
      light = gradient_light(program, layer, mul_add(place, Real(-0.5F), Real(0.5F)));
    } else {
      // The ramps of the other fates are loops, of which a look cannot take a part.
      light = ramp_light(program, record.ramp,
                         select(record.ramp >= Real(0), place, Real(1) - record.nearness));
    }
    return light;
  };
  switch (layer.look) {
    case Look::kRoots:
      return ramp(0, 1);
    case Look::kNearest:
      return ramp(0.33F, 0);
    case Look::kSteps:
      return gradient(transferred(shading, layer, record.smooth_steps) * Real(layer.laps));
    case Look::kRelief:
      return lit_from_the_side(layer, ramp(0.12F, 0.6F), record.uphill, measure);
    case Look::kLines: {
      const Real widths = measure * Real(1 / layer.half_line);
      return scaled(ramp(0.1F, 0.25F),
                    mul_add(smooth_step(widths - Real(0.5F)), Real(0.99F), Real(0.01F)));
    }
    case Look::kTraps:
      return mixed(scaled(ramp(0.4F, 0.45F), Real(0.5F)),
                   gradient(Real(0.5F) * (Real(1) - measure)), smooth_step(Real(1) - measure));
    case Look::kPhase:
      return scaled(gradient(measure), smooth_step(mul_add(depth, Real(-2.1F), Real(1.65F))));
    case Look::kStripes:
    case Look::kTriangle:
    case Look::kCurvature:
      break;
  }
  return gradient(mul_add(measure - Real(0.5F), Real(layer.laps), Real(0.25F)));
}

template <class Real>
BASINS_NOINLINE_SIMD Light<Real> light_of(const Program<ScalarOf<Real>>& program,
                                          const Record<Real>& record) {
  const Style<ScalarOf<Real>>& style = program.shading.style;
  Light<Real> light = layer_light(program, style.layers.at[0], record, record.measures[0]);
  if (style.layer_count > 1) {
    Light<Real> levels = to_levels(light);
    BASINS_KEEP_LOOP
    for (int k = 1; k < style.layer_count; ++k) {
      // An index that varies would force the record out of the registers.
      const Real& upper = k == 2 ? record.measures[2] : record.measures[3];
      const Layer<ScalarOf<Real>>& layer = style.layers.at[k];
      const Light<Real> own =
          to_levels(layer_light(program, layer, record, k == 1 ? record.measures[1] : upper));
      levels = {blended(layer, levels.red, own.red), blended(layer, levels.green, own.green),
                blended(layer, levels.blue, own.blue)};
    }
    light = from_levels(levels);
  }
  // An orbit without a limit has no count or way that a look could show.
  const MaskOf<Real> failed = record.ramp < Real(0) && !(record.root == Real(kEscaped));
  BASINS_IF (any(failed)) {
    const Light<Real> flat = ramp_light(program, record.ramp, Real(1) - record.nearness);
    light = {select(failed, flat.red, light.red), select(failed, flat.green, light.green),
             select(failed, flat.blue, light.blue)};
  }
  return style.is_on_sphere ? scaled(light, mul_add(record.facing, Real(0.88F), Real(0.12F)))
                            : light;
}

template <class Real>
struct StyledSample : Fate<Real> {
  Record<Real> record;
  /// Only if the shading is styled: the light, and its 8-bit sRGB as red + 256 green + 65536 blue.
  Light<Real> light;
  Real code;
};

template <class Real>
BASINS_NOINLINE_SIMD Real srgb_code(Light<Real> light) {
  const auto [red, green, blue] = by_channel(to_levels(light), [](Real level) BASINS_LAMBDA {
    return floor(mul_add(level, Real(255), Real(0.5F)));
  });
  return mul_add(mul_add(blue, Real(256), green), Real(256), red);
}

/// take_sample() for any shading. A loop that knows what is `wanted` when it is compiled can leave
/// out the rest.
template <class Real, class Stepper, class Derivatives, class Job>
BASINS_OUTER StyledSample<Real> take_styled_sample(const Program<ScalarOf<Real>>& program,
                                                   Stepper& stepper, Derivatives& derivatives,
                                                   const Job& job, Real x, Real y,
                                                   Recording wanted) {
  OrbitRecorder<Real, Derivatives> recorder(program.shading.style, derivatives, wanted,
                                            Real(job.pixel_size));
  StyledSample<Real> sample{take_sample(stepper, job, x, y, recorder)};
  Real facing(1);
  if (program.shading.style.is_on_sphere) {
    facing = program.start.facing(place_in_picture(job, x, y));
    // Beside the sphere there is no start.
    sample.root = select(facing > Real(0), sample.root, Real(kSingular));
    sample.ramp = select(facing > Real(0), sample.ramp, Real(kSingular));
  }
  sample.record = record_of(program.shading.style, wanted, sample, recorder.stats());
  sample.record.facing = facing;
  if (program.shading.is_styled) {
    sample.light = light_of(program, sample.record);
    sample.code = srgb_code(sample.light);
  }
  return sample;
}

template <class Real, class Stepper, class Derivatives, class Job>
BASINS_OUTER StyledSample<Real> take_styled_sample(const Program<ScalarOf<Real>>& program,
                                                   Stepper& stepper, Derivatives& derivatives,
                                                   const Job& job, Real x, Real y) {
  return take_styled_sample(program, stepper, derivatives, job, x, y,
                            Recording::of(program.shading));
}

template <class Real>
BASINS_INLINE Record<Real> record_of(const StyledSample<Real>& sample) {
  return sample.record;
}

/// Fits a record that was made for another Shading to this one.
template <class Real>
BASINS_INLINE void shade_again(const Shading<ScalarOf<Real>>& shading, Record<Real>& record) {
  // The shade of an orbit without a limit depends on nothing that can change.
  record.nearness =
      select(record.root < Real(kEscaped), record.nearness, nearness(shading, record.smooth_steps));
  const MaskOf<Real> escaped = record.root == Real(kEscaped);
  BASINS_IF (any(escaped)) {
    record.nearness = select(
        escaped, Real(1) - fraction(laps_of_escape(shading, record.smooth_steps)), record.nearness);
  }
}

}  // namespace basins::kernel
