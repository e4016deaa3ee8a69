#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "compute/plans/deep/disc.h"
#include "compute/plans/series/series_evaluator.h"

// One step of the method on a whole disc. With spread s, centre a_0 and radius ratio ρ, it takes
//   terms        1 + accuracy / log2(1/ρ), from 3 to kMaxSeriesTerms
//   centre bits  log2(|a_0| / s) + accuracy + guard bits
//   other bits   accuracy + guard bits
// and repeats the step with more guard bits until every term's error bound is below s 2^-accuracy.
// The step is broken if ρ > 2^-0.4, or if the estimated tail is more than the caller allows.

namespace basins {

struct DiscStep {
  enum class Status : std::uint8_t {
    kSound,
    /// The step is not analytic on the disc, or the series converges too slowly.
    kBroken,
    /// No precision tells the disc's points apart any more.
    kCollapsed,
  };

  /// At the image that the step leaves.
  SeriesValue f;
  SeriesValue derivative;
  DiscImage next;
  Status status = Status::kSound;
  std::optional<CutCrossing> crossing;
};

struct SeriesDemands {
  /// Rounding errors stay below 2^-accuracy of the image's spread. So does the tail of the series,
  /// unless that would take more than `most_terms`.
  int accuracy = 0;
  int most_terms = kMaxSeriesTerms;
  /// A tail that is larger, over the image's size, breaks the series. Infinite for a disc that
  /// stands for its centre alone, which nothing breaks.
  double log2_tail = kLog2OfInfinity;
};

/// Takes steps for a whole disc, each with no more digits and terms than it needs. Precision falls
/// as the image grows; error bounds show where a formula cancels and needs more.
class DiscStepper {
 public:
  DiscStepper(const PreciseIteration& iteration, const LoopModel& loop,
              const SeriesDemands& demands)
      : iteration_(iteration), loop_(loop), demands_(demands), evaluator_(iteration) {}

  /// Far from the roots this may be many steps at once. Throws Cancelled.
  DiscStep step(const DiscImage& image, const std::stop_token& stop);
  /// Good enough to bound f, f' and the length of the step, but not to go on from.
  DiscStep rough_step(const DiscImage& image, const std::stop_token& stop);

 private:
  struct Attempt {
    DiscStep step;
    Log2RadiusRatio radius_ratio;
    double log2_decay = kLog2OfZero;
  };

  Attempt accurate_attempt(const DiscImage& image, int terms, int least_accuracy,
                           const std::stop_token& stop);
  std::optional<DiscStep> step_over_cancelled_pole(const DiscImage& image, const Attempt& first,
                                                   const std::stop_token& stop);
  Attempt attempt(const DiscImage& image, const SeriesPrecision& precision);
  [[nodiscard]] double missing_bits(const DiscImage& next, double accuracy) const;
  [[nodiscard]] int terms_for(double log2_decay) const;
  void jump_far(const DiscImage& image, DiscImage& next) const;

  const PreciseIteration& iteration_;
  const LoopModel& loop_;
  SeriesDemands demands_;
  SeriesEvaluator evaluator_;
  /// For what the formula loses by cancellation.
  double guard_bits_ = 0;
};

}  // namespace basins
