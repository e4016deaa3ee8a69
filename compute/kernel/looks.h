#pragma once

#include "compute/kernel/failure_shade.h"
#include "compute/kernel/sample.h"

// From an orbit to its light, in every look.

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
BASINS_INLINE Light<Real> gradient_light(const Program<ScalarOf<Real>>& program, Real laps) {
  const Real place = laps + Real(program.shading.style.shift);
  return light_at(program.buffers.lights, Real(0), kGradientEntries, place - floor(place));
}

/// Each piece of a basin is a cushion, whose top leads straight to the root.
template <class Real>
BASINS_INLINE Light<Real> lit_from_the_side(const Style<ScalarOf<Real>>& style, Light<Real> paint,
                                            const Record<Real>& record) {
  // Half way between the eye and a lamp that stands at 45 degrees.
  constexpr float kSine = 0.7071F;
  constexpr float kHalfSine = 0.3827F;
  constexpr float kHalfCosine = 0.9239F;
  const Real way = sqrt(norm(record.uphill));
  const Real steepness = way * reciprocal(mul_add(Real(2), record.measure, way));
  const Real tilt = Real(style.relief) * in_unit_range(steepness);
  const Real facing = -(record.uphill * conjugate(splat<Real>(style.to_lamp))).re * reciprocal(way);
  const Real sideways = select(is_finite(facing), facing, Real(0)) * tilt;
  const Real upwards = sqrt(Real(1) - tilt * tilt);

  const Real diffuse = in_unit_range(Real(kSine) * (sideways + upwards));
  Real gleam = in_unit_range(mul_add(Real(kHalfSine), sideways, Real(kHalfCosine) * upwards));
  for (int doubling = 0; doubling < 6; ++doubling) {
    gleam = gleam * gleam;
  }
  return scaled(paint, mul_add(diffuse * diffuse, Real(1.35F), Real(0.08F)), Real(0.16F) * gleam);
}

template <class Real>
BASINS_NOINLINE_SIMD Light<Real> light_of(const Program<ScalarOf<Real>>& program,
                                          const Record<Real>& record) {
  const Style<ScalarOf<Real>>& style = program.shading.style;
  const Real steps = record.smooth_steps;
  const Real depth = Real(1) - nearness(program.shading, steps);
  const MaskOf<Real> escaped = record.root == Real(kEscaped);
  // The ramps of the other fates are loops, of which a look cannot take a part.
  const MaskOf<Real> converged = record.ramp >= Real(0);
  const auto ramp = [&](float from, float range) BASINS_LAMBDA {
    return ramp_light(
        program, record.ramp,
        select(converged, mul_add(depth, Real(range), Real(from)), Real(1) - record.nearness));
  };
  const auto gradient = [&](Real laps) BASINS_LAMBDA {
    return scaled(gradient_light(program, laps),
                  select(record.root < Real(0), Real(style.dimming), Real(1)));
  };
  Light<Real> light{};
  switch (style.look) {
    case Look::kRoots:
      return ramp(0, 1);
    case Look::kNearest:
      light = ramp(0.33F, 0);
      break;
    case Look::kSteps:
      light = gradient(steps * Real(style.laps_per_step));
      break;
    case Look::kRelief:
      light = lit_from_the_side(style, ramp(0.12F, 0.6F), record);
      break;
    case Look::kLines: {
      const Real widths = record.measure * Real(1 / style.half_line);
      light = scaled(ramp(0.1F, 0.25F),
                     mul_add(smooth_step(widths - Real(0.5F)), Real(0.99F), Real(0.01F)));
      break;
    }
    case Look::kTraps: {
      const Real glow = smooth_step(Real(1) - record.measure);
      light = mixed(scaled(ramp(0.4F, 0.45F), Real(0.5F)),
                    gradient(Real(0.5F) * (Real(1) - record.measure)), glow);
      break;
    }
    case Look::kPhase:
      light =
          scaled(gradient(record.measure), smooth_step(mul_add(depth, Real(-2.1F), Real(1.65F))));
      break;
  }
  // An orbit without a limit has no count or way that a look could show.
  const MaskOf<Real> failed = !converged && !escaped;
  BASINS_IF (any(failed)) {
    const Light<Real> flat = ramp(0, 0);
    light = {select(failed, flat.red, light.red), select(failed, flat.green, light.green),
             select(failed, flat.blue, light.blue)};
  }
  return light;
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
  const auto level = [](Real channel) BASINS_LAMBDA {
    return floor(mul_add(srgb_from_linear(in_unit_range(channel)), Real(255), Real(0.5F)));
  };
  return mul_add(mul_add(level(light.blue), Real(256), level(light.green)), Real(256),
                 level(light.red));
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
  sample.record = record_of(program.shading.style, sample, recorder.stats());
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
                            {program.shading.style.look, program.shading.gives_corners});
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
