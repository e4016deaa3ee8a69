#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

#include "base/ball.h"
#include "base/decimal.h"
#include "compute/formulas/tape/iteration.h"
#include "compute/kernel/termination.h"
#include "compute/measures/analysis/digits.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

struct OrbitEnd {
  /// Where the orbit goes, even if a stop rule ended its listing before. With kRetry it is chaotic:
  /// the next iterate's digits would need more precision than is allowed.
  kernel::Outcome outcome = kernel::kUndecided;
  /// The last k that was visited.
  int steps = 0;
  /// Whether the scene's stop rule ended the listing.
  bool meets_rule = false;
  /// Whether the scene's step limit did.
  bool meets_limit = false;
  /// For a polynomial, the index of the root that is reached, or else nearest to the last iterate.
  std::size_t nearest_root = 0;
  /// The root or the fixed point.
  Ball limit;
  /// 1 for a fixed point that is no root, more for a cycle, and else 0.
  int period = 0;
  bool passes_infinity = false;
};

/// Receives k and z_k. Each part of z_k is right to two more digits of its own than were asked for.
using IterateVisitor = std::function<void(int, const Ball&)>;

/// The method's plain loop from `start`, at whatever precision makes the iterates right.
///
/// With a tolerance the scene's stop rule ends the listing: a step smaller than that, once it is
/// taken (also under StopRule::kAuto); a residual or a distance to a root, from k = 0. The orbit is
/// then followed on to its fate. Else the listing ends at a root, to `digits`. Any other
/// fate ends it too, unless the scene has max_steps. No more than `most_steps` are taken. Throws
/// Cancelled.
OrbitEnd follow_orbit(const Iteration& iteration, const Scene& scene, const DecimalComplex& start,
                      const IterateVisitor& visit, const std::stop_token& stop = {},
                      int most_steps = kMaxStepLimit, int digits = kPrintedDigits);

}  // namespace basins
