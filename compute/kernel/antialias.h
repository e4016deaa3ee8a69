#pragma once

#include "compute/kernel/shading.h"

// Anti-aliasing on 8-bit sRGB colours. An alpha of zero marks an undecided sample.

namespace basins::kernel {

inline constexpr unsigned kOpaque = 0xff000000U;

template <class Colour>
BASINS_INLINE Colour channel_of(Colour colour, int channel) {
  return (colour >> (8 * channel)) & 0xffU;
}

/// Whether a channel's second difference, from one neighbour through a pixel to the opposite one,
/// is above this many levels.
template <class Colour>
BASINS_INLINE auto bends_by_more(Colour levels, Colour before, Colour pixel, Colour after) {
  decltype(before == after) bends = false;
  BASINS_UNROLL
  for (int channel = 0; channel < 3; ++channel) {
    const Colour bend =
        channel_of(before, channel) + channel_of(after, channel) - 2 * channel_of(pixel, channel);
    // Unsigned, so one comparison tests both directions.
    bends |= bend + levels > 2 * levels;
  }
  return bends;
}

/// On an even slope, however steep, a pixel's mean is its centre.
template <class Colour>
BASINS_INLINE auto bends_visibly(Colour before, Colour pixel, Colour after) {
  constexpr unsigned kVisible = 32;
  return bends_by_more(Colour(kVisible), before, pixel, after);
}

/// Whether a pixel needs more samples. It must have all eight neighbours.
template <class Pointer, class Int>
BASINS_INLINE auto on_edge(Pointer pixel, Int stride) {
  auto edge = bends_visibly(pixel[-1], pixel[0], pixel[1]);
  BASINS_UNROLL
  for (int lean = -1; lean <= 1; ++lean) {
    edge |= bends_visibly(pixel[-stride - lean], pixel[0], pixel[stride + lean]);
  }
  return edge;
}

template <class Real>
BASINS_INLINE Real srgb_from_linear(Real light) {
  const Real toe(0.0031308F);
  const Real curved = exp2(rough_log2(max(light, toe)) * Real(BuiltInOf<Real>(1 / 2.4)));
  return select(light <= toe, Real(12.92F) * light, mul_add(curved, Real(1.055F), Real(-0.055F)));
}

/// The mean, in linear light, of the decided samples; `fallback` if there are none.
/// `linear` holds the light of each of the 256 levels.
template <class Real, class Colour = UniformOf<Real, unsigned>>
BASINS_INLINE Colour mean_colour(PointerOf<Real, Colour> samples, IntOf<Real> count,
                                 PointerOf<Real, Real> linear, Colour fallback) {
  Real sums[3] = {};
  Real decided = 0;
  BASINS_FOR (IntOf<Real> k = 0, k < count, ++k) {
    const auto weight = static_cast<Real>((samples[k] & kOpaque) != 0);
    decided += weight;
    BASINS_UNROLL
    for (int channel = 0; channel < 3; ++channel) {
      sums[channel] += weight * linear[static_cast<IntOf<Real>>(channel_of(samples[k], channel))];
    }
  }
  Colour colour = fallback;
  BASINS_IF (decided > 0) {
    colour = kOpaque;
    BASINS_UNROLL
    for (int channel = 0; channel < 3; ++channel) {
      const Real level = floor(255 * srgb_from_linear(sums[channel] / decided) + 0.5F);
      colour |= static_cast<Colour>(level) << (8 * channel);
    }
  }
  return colour;
}

/// The same for samples that have their light beside their colours.
template <class Real>
BASINS_INLINE Light<Real> mean_light(PointerOf<Real, UniformOf<Real, unsigned>> samples,
                                     PointerOf<Real, Light<Real>> lights, IntOf<Real> count,
                                     Light<Real> fallback) {
  Light<Real> sum{};
  Real decided = 0;
  BASINS_FOR (IntOf<Real> k = 0, k < count, ++k) {
    BASINS_IF ((samples[k] & kOpaque) != 0) {
      decided += 1;
      sum = {sum.red + min(lights[k].red, 1.0F), sum.green + min(lights[k].green, 1.0F),
             sum.blue + min(lights[k].blue, 1.0F)};
    }
  }
  Light<Real> mean = fallback;
  BASINS_IF (decided > 0) {
    mean = {sum.red / decided, sum.green / decided, sum.blue / decided};
  }
  return mean;
}

}  // namespace basins::kernel
