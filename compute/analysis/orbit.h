#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>

#include "compute/base/ball.h"
#include "compute/base/decimal.h"
#include "compute/scene/scene.h"
#include "compute/tape/iteration.h"

namespace basins {

struct OrbitEnd {
  enum class Fate : std::uint8_t {
    /// At a root, to double accuracy.
    kRoot,
    /// The scene's stop rule is met.
    kStopRule,
    /// With period 1, a fixed point that is not a root.
    kCycle,
    /// The step has no value, as Newton's has none where f' is zero.
    kPole,
    /// The iterate is larger than any picture, and any root.
    kEscaped,
    kOutOfSteps,
    /// The orbit is chaotic: the next iterate's digits would need more precision than is allowed.
    kOutOfPrecision,
  };

  Fate fate = Fate::kOutOfSteps;
  int steps = 0;
  /// For a polynomial, the index of the root that is nearest to the last iterate.
  std::size_t nearest_root = 0;
  /// For kCycle.
  int period = 0;
};

/// Receives k and z_k. Each part of z_k is right to about 19 digits of its own.
using IterateVisitor = std::function<void(int, const Ball&)>;

/// The method's plain loop from `start`, at whatever precision makes the iterates right.
///
/// With a tolerance the scene's stop rule ends it: a step smaller than that, once it is taken (also
/// under StopRule::kAuto); a residual or a distance to a root, from k = 0. Else it ends at a root.
/// A cycle ends it unless the scene has max_steps. Throws Cancelled.
OrbitEnd follow_orbit(const Iteration& iteration, const Scene& scene, const DecimalComplex& start,
                      const IterateVisitor& visit, const std::stop_token& stop = {});

}  // namespace basins
