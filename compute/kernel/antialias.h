#pragma once

#include "compute/kernel/shading.h"

// Anti-aliasing on 8-bit sRGB colours. An alpha of zero marks an undecided sample.

namespace basins::kernel {

inline constexpr unsigned kOpaque = 0xff000000U;

BASINS_INLINE unsigned channel_of(unsigned colour, int channel) {
  return (colour >> (8 * channel)) & 0xffU;
}

/// Whether the colour bends on the way from one neighbour through a pixel to the opposite one. On
/// an even slope, however steep, a pixel's mean is its centre.
BASINS_INLINE bool bends_visibly(unsigned before, unsigned pixel, unsigned after) {
  constexpr unsigned kThreshold = 32;
  bool bends = false;
  BASINS_UNROLL
  for (int channel = 0; channel < 3; ++channel) {
    const unsigned bend =
        channel_of(before, channel) + channel_of(after, channel) - 2 * channel_of(pixel, channel);
    // Unsigned, so one comparison tests both directions.
    bends |= bend + kThreshold > 2 * kThreshold;
  }
  return bends;
}

/// Whether a pixel needs more samples. It must have all eight neighbours.
BASINS_INLINE bool on_edge(const unsigned* pixel, int stride) {
  bool edge = bends_visibly(pixel[-1], *pixel, pixel[1]);
  BASINS_UNROLL
  for (int lean = -1; lean <= 1; ++lean) {
    edge |= bends_visibly(pixel[-stride - lean], *pixel, pixel[stride + lean]);
  }
  return edge;
}

template <class Real>
BASINS_INLINE Real srgb_from_linear(Real light) {
  const Real toe(0.0031308F);
  const Real curved = exp2(rough_log2(max(light, toe)) * Real(ScalarOf<Real>(1 / 2.4)));
  return select(light <= toe, Real(12.92F) * light, mul_add(curved, Real(1.055F), Real(-0.055F)));
}

/// The mean, in linear light, of the decided samples; `fallback` if there are none.
/// `linear` holds the light of each of the 256 levels.
BASINS_INLINE unsigned mean_colour(const unsigned* samples, unsigned count, const float* linear,
                                   unsigned fallback) {
  float sums[3] = {};
  float decided = 0;
  for (unsigned k = 0; k < count; ++k) {
    const float weight = (samples[k] & kOpaque) != 0 ? 1 : 0;
    decided += weight;
    BASINS_UNROLL
    for (int channel = 0; channel < 3; ++channel) {
      sums[channel] += weight * linear[channel_of(samples[k], channel)];
    }
  }
  if (decided == 0) {
    return fallback;
  }
  unsigned colour = kOpaque;
  BASINS_UNROLL
  for (int channel = 0; channel < 3; ++channel) {
    const float level = floor(255 * srgb_from_linear(sums[channel] / decided) + 0.5F);
    colour |= static_cast<unsigned>(level) << (8 * channel);
  }
  return colour;
}

/// The same for samples that have their light beside their colours.
BASINS_INLINE Light<float> mean_light(const unsigned* samples, const Light<float>* lights,
                                      unsigned count, Light<float> fallback) {
  Light<float> sum{};
  float decided = 0;
  for (unsigned k = 0; k < count; ++k) {
    if ((samples[k] & kOpaque) != 0) {
      decided += 1;
      sum = {sum.red + min(lights[k].red, 1.0F), sum.green + min(lights[k].green, 1.0F),
             sum.blue + min(lights[k].blue, 1.0F)};
    }
  }
  return decided == 0 ? fallback
                      : Light<float>{sum.red / decided, sum.green / decided, sum.blue / decided};
}

}  // namespace basins::kernel
