#pragma once

#include "compute/scenes/scene/scene.h"

namespace basins::bench {

/// How long all the CPU's threads would take for the scene with MPFR numbers in every pixel: the
/// textbook loop on a polynomial, with 64 bits more than the view's depth. Timed on a grid of 32x18
/// of the pixels.
double seconds_by_mpfr(const Scene& scene, const Formula& formula);

/// The same for the plane of z^3 + (c - 1)z - c, from 0.
double seconds_for_cubics_by_mpfr(const Scene& scene, int most_steps);

}  // namespace basins::bench
