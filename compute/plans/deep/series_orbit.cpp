#include "compute/plans/deep/series_orbit.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/invariant.h"
#include "compute/plans/deep/disc_checks.h"

namespace basins {
namespace {

class SeriesOrbit {
 public:
  SeriesOrbit(const PreciseIteration& iteration, const LoopModel& loop, const SeriesGoal& goal,
              DiscImage start)
      : loop_(loop),
        goal_(goal),
        stepper_(iteration, loop, goal.demands),
        stop_rule_(loop, goal.demands.log2_tail == kLog2OfInfinity),
        failures_(loop, start),
        image_(std::move(start)),
        last_clear_(image_),
        clear_before_(image_) {}

  SeriesResult run(const std::stop_token& stop,
                   const std::function<void(const DiscImage&)>& observe) {
    SeriesResult result = follow(stop, observe);
    // The pixel loop could not tell on which side of a cut the disc lies.
    if (result.end == SeriesEnd::kAlike && !result.image.sides.empty() && beyond_cuts_) {
      result.image = std::move(*beyond_cuts_);
    }
    return result;
  }

 private:
  SeriesResult follow(const std::stop_token& stop,
                      const std::function<void(const DiscImage&)>& observe) {
    std::optional<DiscImage> in_between;
    while (true) {
      const bool grown = has_grown();
      DiscStep step = grown ? stepper_.rough_step(image_, stop) : stepper_.step(image_, stop);
      const StopRuleCheck::Verdict verdict = stop_rule_.check(image_, step);
      if (verdict == StopRuleCheck::Verdict::kAllEnd) {
        // The step before may have crossed a cut more finely than the pixel loop could tell.
        return {std::move(in_between ? *in_between : last_clear_), SeriesEnd::kAlike,
                stop_rule_.rule_met()};
      }
      in_between =
          verdict == StopRuleCheck::Verdict::kInBetween ? std::optional(image_) : std::nullopt;
      if (verdict == StopRuleCheck::Verdict::kSomeMayEnd) {
        return blocked_at(std::move(step));
      }
      if (verdict == StopRuleCheck::Verdict::kClear &&
          loop_.log2_distance(image_.iterate()) < loop_.log2_range) {
        clear_before_ = std::exchange(last_clear_, image_);
        if (observe) {
          observe(image_);
        }
        if (grown) {
          return {std::move(last_clear_), SeriesEnd::kGrown};
        }
      } else if (grown) {
        step = stepper_.step(image_, stop);
      }
      if (std::optional<SeriesResult> end = take(std::move(step))) {
        return std::move(*end);
      }
    }
  }

  bool has_grown() {
    const double size = loop_.log2_size(image_.iterate());
    if (steps_since_lesser_size_ > 0 || size >= goal_.log2_lesser_size) {
      ++steps_since_lesser_size_;
    }
    if (image_.steps < goal_.least_steps) {
      return false;
    }
    return steps_since_lesser_size_ > goal_.steps_after_lesser_size ||
           (size >= goal_.log2_size &&
            loop_.log2_distance(image_.iterate()) < loop_.log2_extent + goal_.octaves_out);
  }

  SeriesResult blocked_at(DiscStep step) {
    SeriesResult result{std::move(last_clear_), SeriesEnd::kBlocked};
    if (step.crossing) {
      result.cut = {image_.steps, std::move(*step.crossing)};
    }
    return result;
  }

  /// Takes the step. Empty unless the series ends with it.
  std::optional<SeriesResult> take(DiscStep step) {
    if (image_.steps >= loop_.most_steps()) {
      return SeriesResult{std::move(image_), SeriesEnd::kAlike};
    }
    if (!image_.sides.empty() && step.next.sides.empty()) {
      beyond_cuts_ = step.next;
      std::ranges::for_each(beyond_cuts_->state, drop_error_bounds);
    }
    if (step.status == DiscStep::Status::kCollapsed) {
      return SeriesResult{std::move(last_clear_), SeriesEnd::kAlike};
    }
    if (step.status == DiscStep::Status::kBroken) {
      return blocked_at(std::move(step));
    }
    BASINS_INVARIANT(step.next.steps > image_.steps && step.next.steps <= loop_.most_steps());
    image_ = std::move(step.next);
    switch (failures_.check(image_)) {
      case FailureCheck::Verdict::kCaptured:
        return SeriesResult{std::move(last_clear_), SeriesEnd::kAlike};
      case FailureCheck::Verdict::kEscaped:
        // The pixel loop must see both steps of the flight.
        return SeriesResult{std::move(clear_before_), SeriesEnd::kAlike};
      case FailureCheck::Verdict::kStuck:
        return SeriesResult{std::move(last_clear_), SeriesEnd::kStuck};
      case FailureCheck::Verdict::kGoesOn:
        break;
    }
    return std::nullopt;
  }

  const LoopModel& loop_;
  const SeriesGoal& goal_;
  DiscStepper stepper_;
  StopRuleCheck stop_rule_;
  FailureCheck failures_;
  DiscImage image_;
  DiscImage last_clear_;
  DiscImage clear_before_;
  /// The first image that has no side of a cut left to take.
  std::optional<DiscImage> beyond_cuts_;
  std::int64_t steps_since_lesser_size_ = 0;
};

}  // namespace

SeriesResult iterate_disc(const PreciseIteration& iteration, const LoopModel& loop,
                          const SeriesGoal& goal, DiscImage image, const std::stop_token& stop,
                          const std::function<void(const DiscImage&)>& observe) {
  return SeriesOrbit(iteration, loop, goal, std::move(image)).run(stop, observe);
}

}  // namespace basins
