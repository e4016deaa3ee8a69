#include "compute/plans/deep/series_approximator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "compute/kernel/scalar.h"
#include "compute/plans/deep/reference_orbit.h"
#include "compute/plans/series/plane_start.h"

namespace basins {
namespace {

constexpr double kFloatEpsilon = kernel::Format<float>::kEpsilon;
constexpr double kDoubleEpsilon = kernel::Format<double>::kEpsilon;

/// A disc of this size leaves double ten digits for the picture. It lies beyond the end of every
/// reference orbit, so what follows it is the same whichever of them served.
constexpr double kLog2SizeForDouble = -18;
/// What the host may spend on taking a view from there to where float resolves it.
constexpr int kWorkForFloat = 3000;

// A piece has so few pixels that its series' steps cost more than theirs.
constexpr int kBitsBelowPixel = 16;
constexpr double kLog2SizeOfPixel = -36;
constexpr double kOctavesOutInPieces = 48;

/// The size at which float resolves a disc of this many pixels' radius.
double size_for_float(const TargetPrecision& target, double radius) {
  return kErrorsPerSpacing * kFloatEpsilon * radius / target.shrinking_in_float;
}

}  // namespace

SeriesApproximator::SeriesApproximator(Iteration iteration, LoopModel loop,
                                       WorkingCoordinates coordinates)
    : iteration_(std::move(iteration)),
      loop_(std::move(loop)),
      loop_to_fate_(loop_),
      coordinates_(std::move(coordinates)) {
  loop_to_fate_.stop = loop_.stop_for_fate.value_or(loop_.stop);
}

SeriesResult SeriesApproximator::iterate_to_fate(SeriesGoal goal, DiscImage start,
                                                 const std::stop_token& stop) const {
  if (iteration_.code().is_plane() && start.state.size() == 1 && !start_plane(start)) {
    return {std::move(start), SeriesEnd::kBlocked};
  }
  goal.least_steps = kept_points();
  const auto follow_on = [&](DiscImage image, RuleMet met) {
    SeriesResult result = iterate_disc(iteration_, loop_to_fate_, goal, std::move(image), stop);
    result.image.rule_met = std::move(met);
    return result;
  };
  if (std::optional<RuleMet> met = start.rule_met) {
    return follow_on(std::move(start), std::move(*met));
  }
  SeriesResult counted = iterate_disc(iteration_, loop_, goal, std::move(start), stop);
  if (!counted.rule_met || !loop_.stop_for_fate) {
    return counted;
  }
  // Orbits that meet the rule together may still part.
  return follow_on(std::move(counted.image), std::move(*counted.rule_met));
}

TargetPrecision SeriesApproximator::attainable(TargetPrecision target, double radius) const {
  constexpr double kLargestSize = 0.5;
  constexpr int kFewestSteps = 20;
  if (target.shrinking_in_float == 0 || size_for_float(target, radius) > kLargestSize ||
      iteration_.work_per_step() * kFewestSteps > kWorkForFloat) {
    target.shrinking_in_float = 0;
  }
  return target;
}

bool SeriesApproximator::is_resolved_in_double(const PlacedView& view, double errors) const {
  const double length = std::exp2(loop_.log2_length - coordinates_.scale.log2_abs());
  // A method with memory begins with differences of close points, each of which cancels.
  constexpr int kBitsForEachPoint = 10;
  const auto unused = std::clamp<std::int64_t>(kept_points() - view.skipped, 0, 2);
  errors = std::ldexp(errors, kBitsForEachPoint * static_cast<int>(unused));
  return view.is_resolved(kDoubleEpsilon * errors / kErrorsPerSpacing, length);
}

bool SeriesApproximator::resolves(const PlacedView& view, const TargetPrecision& target) const {
  // The host can do better at little cost, so double is not pushed to its end.
  constexpr double kAmpleErrors = 0x1p16;
  if (target.shrinking_in_float == 0) {
    return is_resolved_in_double(view, kAmpleErrors);
  }
  return view.is_resolved(kFloatEpsilon, target.length, target.shrinking_in_float);
}

bool SeriesApproximator::start_plane(DiscImage& image) const {
  const Series parameter = image.iterate();
  const double log2_radius = log2_spread(parameter);
  const double depth = std::max(loop_.log2_length, log2_bound(term_of(parameter, 0))) - log2_radius;
  std::vector<Series> state = plane_start(iteration_, parameter, kMaxSeriesTerms,
                                          static_cast<slong>(depth) + 3 * slong{kViewAccuracy});
  if (state.empty()) {
    return false;
  }
  if (Series& z = state.front(); log2_spread(z) == kLog2OfZero) {
    // Sizes are reckoned from the iterate's spread, so it gets one that is too small to show.
    acb_poly_set_coeff_acb(z.get(), 1, power_of_two(std::floor(log2_radius) - kViewAccuracy).get());
  }
  image.state = std::move(state);
  return true;
}

SkipResult SeriesApproximator::skip(DiscImage start, double radius, const TargetPrecision& target,
                                    const std::stop_token& stop) const {
  // Without a far field, each pixel would have to take the whole way back in.
  constexpr double kOctavesOut = 6;
  SeriesGoal goal{{kViewAccuracy, kMaxSeriesTerms, std::log2(allowed_tail(radius))},
                  kLog2SizeForDouble,
                  has_far_field() ? kLog2OfInfinity : kOctavesOut};
  if (target.shrinking_in_float > 0) {
    goal.log2_size = std::max(std::log2(size_for_float(target, radius)), kLog2SizeForDouble);
    goal.log2_lesser_size = kLog2SizeForDouble;
    goal.steps_after_lesser_size = kWorkForFloat / iteration_.work_per_step();
  }
  return finish(iterate_to_fate(goal, std::move(start), stop), radius, target);
}

SkipResult SeriesApproximator::skip_piece(DiscImage start, double radius,
                                          const std::stop_token& stop) const {
  const double log2_pixels = std::log2(radius);
  const SeriesGoal goal{{kBitsBelowPixel + static_cast<int>(log2_pixels), kMaxSeriesTerms,
                         std::log2(allowed_tail(radius))},
                        kLog2SizeOfPixel + log2_pixels,
                        kOctavesOutInPieces};
  return finish(iterate_to_fate(goal, std::move(start), stop), radius, TargetPrecision());
}

int SeriesApproximator::kept_points() const {
  // Each is kept with its value of f.
  return (1 + iteration_.code().kept_values()) / 2;
}

bool SeriesApproximator::has_far_field() const {
  return iteration_.iteration().is_newton && iteration_.iteration().formula->solved &&
         !iteration_.code().is_plane();
}

SkipResult SeriesApproximator::finish(SeriesResult result, double radius,
                                      const TargetPrecision& target) const {
  PlacedView view = place_view(result, coordinates_, radius);
  if (result.end != SeriesEnd::kBlocked || resolves(view, target)) {
    return {std::move(view)};
  }

  const bool is_resolved = is_resolved_in_double(view, kErrorsPerSpacing);
  if (has_far_field()) {
    const double log2_tail = std::log2(allowed_tail(radius));
    if (const auto step = step_over_pole(iteration_, result.image.rule_met ? loop_to_fate_ : loop_,
                                         result.image, log2_tail)) {
      PlacedView beyond = place_view(*step, coordinates_, radius);
      beyond.early_count = view.early_count;
      beyond.early_steps = view.early_steps;
      if (is_resolved ? resolves(beyond, target)
                      : is_resolved_in_double(beyond, kErrorsPerSpacing)) {
        return {std::move(beyond)};
      }
    }
  }
  if (is_resolved) {
    return {std::move(view)};
  }
  return {std::move(view), std::move(result)};
}

PlacedView SeriesApproximator::skip_centre(DiscImage start, const std::stop_token& stop) const {
  const SeriesGoal goal{{kBitsBelowPixel, 2}, kLog2SizeOfPixel, kOctavesOutInPieces};
  SeriesResult result = iterate_to_fate(goal, std::move(start), stop);
  if (result.end == SeriesEnd::kBlocked) {
    result.end = SeriesEnd::kStuck;
  }
  return place_view(result, coordinates_, 1);
}

}  // namespace basins
