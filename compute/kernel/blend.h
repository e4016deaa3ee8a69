#pragma once

#include "compute/kernel/antialias.h"
#include "compute/kernel/orbit_stats.h"

// Layers are blended on sRGB's own scale, as in painting programs, so that middle grey is neutral.
// The formulas are those of the W3C's "Compositing and Blending".

namespace basins::kernel {

template <class Real>
BASINS_INLINE Real linear_from_srgb(Real level) {
  const Real toe(0.04045F);
  const Real curved = (max(level, toe) + Real(0.055F)) * Real(1 / 1.055F);
  return select(level <= toe, level * Real(1 / 12.92F), exp2(rough_log2(curved) * Real(2.4F)));
}

template <class Real, class Change>
BASINS_INLINE Light<Real> by_channel(Light<Real> light, const Change& change) {
  return {change(light.red), change(light.green), change(light.blue)};
}

template <class Real>
BASINS_NOINLINE_SIMD Light<Real> to_levels(Light<Real> light) {
  return by_channel(light,
                    [](Real own) BASINS_LAMBDA { return srgb_from_linear(in_unit_range(own)); });
}

template <class Real>
BASINS_NOINLINE_SIMD Light<Real> from_levels(Light<Real> levels) {
  return by_channel(levels, [](Real own) BASINS_LAMBDA { return linear_from_srgb(own); });
}

/// One channel's level, where the layer has this one of its own.
template <class Real>
BASINS_NOINLINE_SIMD Real blended(const Layer<ScalarOf<Real>>& layer, Real below, Real own) {
  const Real one(1);
  const Real product = below * own;
  const Real screen = below + own - product;
  Real level = own;
  BASINS_IF (layer.blend == Blend::kMultiply || layer.blend == Blend::kScreen) {
    level = choose(layer.blend == Blend::kScreen, screen, product);
  }
  BASINS_IF (layer.blend == Blend::kOverlay) {
    level = select(below < Real(0.5F), Real(2) * product, mul_add(screen, Real(2), -one));
  }
  BASINS_IF (layer.blend == Blend::kSoftLight) {
    const Real cubic = mul_add(mul_add(below, Real(16), Real(-12)), below, Real(4)) * below;
    const Real lighter = select(below < Real(0.25F), cubic, sqrt(below));
    const Real room = select(own < Real(0.5F), below * (one - below), lighter - below);
    level = mul_add(mul_add(own, Real(2), -one), room, below);
  }
  return mul_add(level - below, Real(layer.opacity), below);
}

}  // namespace basins::kernel
