#pragma once

#include "compute/kernel/scalar.h"

// Anti-aliasing on 8-bit sRGB colours. An alpha of zero marks an undecided sample.

namespace basins::kernel {

inline constexpr unsigned kOpaque = 0xff000000U;

BASINS_INLINE unsigned channel_of(unsigned colour, int channel) {
  return (colour >> (8 * channel)) & 0xffU;
}

BASINS_INLINE bool differ_visibly(unsigned a, unsigned b) {
  constexpr unsigned kThreshold = 12;
  bool differ = false;
  BASINS_UNROLL
  for (int channel = 0; channel < 3; ++channel) {
    // Unsigned, so one comparison tests both directions.
    differ |= channel_of(a, channel) - channel_of(b, channel) + kThreshold > 2 * kThreshold;
  }
  return differ;
}

/// Whether a pixel needs more samples. It must have all eight neighbours.
BASINS_INLINE bool on_edge(const unsigned* pixel, int stride) {
  bool edge = false;
  BASINS_UNROLL
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    edge |= differ_visibly(*pixel, pixel[(neighbour / 3 - 1) * stride + neighbour % 3 - 1]);
  }
  return edge;
}

BASINS_INLINE float srgb_from_linear(float light) {
  if (light <= 0.0031308F) {
    return 12.92F * light;
  }
  return 1.055F * exp2(log2(light) / 2.4F) - 0.055F;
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

}  // namespace basins::kernel
