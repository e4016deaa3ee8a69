#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "compute/plans/deep/disc_stepper.h"

namespace basins {

struct SeriesGoal {
  SeriesDemands demands;
  /// The image is to reach this LoopModel::log2_size().
  double log2_size = 0;
  /// And to lie no farther than this many octaves beyond the roots.
  double octaves_out = kLog2OfInfinity;
  /// Once it has passed this size, it gets only so many more steps.
  double log2_lesser_size = kLog2OfInfinity;
  std::int64_t steps_after_lesser_size = 0;
  /// However large it is, it takes this many.
  std::int64_t least_steps = 0;
};

enum class SeriesEnd : std::uint8_t {
  /// It has met the goal.
  kGrown,
  /// The orbits no longer move as one: a pole, a cut or the edge of the stop rule lies among them.
  kBlocked,
  /// They all end in the same way, so the pixel loop need not tell them apart.
  kAlike,
  /// They neither part nor end.
  kStuck,
};

/// A cut that the step after so many others crosses.
struct CutAhead {
  std::int64_t steps = 0;
  CutCrossing crossing;
};

struct SeriesResult {
  /// The last image at which the pixel loop can take over.
  DiscImage image;
  SeriesEnd end = SeriesEnd::kGrown;
  /// Present if they are alike in that they all meet the stop rule.
  std::optional<RuleMet> rule_met;
  /// Present if that is what blocks them.
  std::optional<CutAhead> cut;
};

/// Iterates a whole disc as one power series, until it meets the goal or ends otherwise. `observe`
/// sees each image at which the pixel loop could take over. Throws Cancelled.
SeriesResult iterate_disc(const PreciseIteration& iteration, const LoopModel& loop,
                          const SeriesGoal& goal, DiscImage image, const std::stop_token& stop,
                          const std::function<void(const DiscImage&)>& observe = {});

}  // namespace basins
