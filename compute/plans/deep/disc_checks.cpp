#include "compute/plans/deep/disc_checks.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace basins {

using kernel::EscapeRule;
using kernel::StopRule;

StopRuleCheck::Verdict StopRuleCheck::check(const DiscImage& image, const DiscStep& step) {
  const kernel::Termination<double>& stop = loop_.stop;
  if (stop.escape_rule != EscapeRule::kFleeing) {
    const Log2Range size = range_of(image.iterate());
    if (const double radius = std::log2(stop.escape) / 2; size.greatest > radius) {
      return size.least > radius ? Verdict::kAllEnd : Verdict::kSomeMayEnd;
    }
  }
  if (!loop_.keeps_roots && (stop.rule == StopRule::kAuto || stop.rule == StopRule::kDistance)) {
    return Verdict::kClear;
  }
  const double tolerance = stop.log2_tolerance / 2;
  const Log2Range now = measure(image, step);
  const Log2Range before = std::exchange(earlier_, now);
  if (stop.rule != StopRule::kAuto) {
    if (now.least >= tolerance) {
      return Verdict::kClear;
    }
    if (now.greatest >= tolerance) {
      return Verdict::kSomeMayEnd;
    }
    // The rule for the step is met once that is taken.
    const DiscImage& last = stop.rule == StopRule::kStep ? step.next : image;
    rule_met_ = {last.steps, last.iterate().coefficient(0),
                 std::isfinite(before.least) ? before.least - tolerance : 1,
                 std::max(now.greatest - tolerance, -500.0)};
    return Verdict::kAllEnd;
  }
  if (before.least >= tolerance) {
    return now.least >= tolerance ? Verdict::kClear : Verdict::kInBetween;
  }
  // The correction is small near a pole of f too, but there it grows.
  const double shrinking = std::log2(kernel::kShrinking) / 2;
  if (now.least > before.greatest + shrinking || !may_be_simple_root(image, step)) {
    return Verdict::kClear;
  }
  const bool settled = before.greatest < tolerance && now.greatest < before.least + shrinking;
  return settled ? Verdict::kAllEnd : Verdict::kSomeMayEnd;
}

/// As in kernel::RootTest, m = 1 / (f/f')' tells what a small correction means.
std::complex<double> StopRuleCheck::exponent(const DiscImage& image, const DiscStep& step) {
  constexpr slong kBits = 64;
  const Series& f = step.f.series;
  const Series& derivative = step.derivative.series;
  const Ball correction = divide(f.coefficient(0), derivative.coefficient(0), kBits);
  const Ball change =
      subtract(f.coefficient(1), multiply(correction, derivative.coefficient(1), kBits), kBits);
  return divide(multiply(image.iterate().coefficient(1), derivative.coefficient(0), kBits), change,
                kBits)
      .to_complex();
}

/// From afar a cluster of roots looks like one multiple root, so only a simple root ends a disc
/// here. Any other disc goes on until it parts, or until FailureCheck sees it captured.
bool StopRuleCheck::may_be_simple_root(const DiscImage& image, const DiscStep& step) const {
  return !loop_.roots.empty() || !(std::abs(exponent(image, step) - 1.0) > 0.25);
}

Log2Range StopRuleCheck::range_of(const Series& series) const {
  return log2_range(centre_only_ ? Series(series.coefficient(0)) : series);
}

Log2Range StopRuleCheck::measure(const DiscImage& image, const DiscStep& step) const {
  if (loop_.stop.rule == StopRule::kDistance && !loop_.roots.empty()) {
    Log2Range nearest{kLog2OfInfinity, kLog2OfInfinity};
    for (const Ball& root : loop_.roots) {
      const Log2Range range = range_of(shifted(image.iterate(), root, FLINT_BITS));
      nearest = {std::min(nearest.least, range.least), std::min(nearest.greatest, range.greatest)};
    }
    return nearest;
  }
  if (loop_.stop.rule == StopRule::kStep && !loop_.step_is_correction) {
    if (step.status == DiscStep::Status::kBroken) {
      return {};
    }
    // A jump through the far field is longer than its steps, but those are long enough.
    Series change;
    acb_poly_sub(change.get(), step.next.iterate().get(), image.iterate().get(), FLINT_BITS);
    return range_of(change);
  }
  if (!centre_only_ &&
      std::max(step.f.radius_ratio.greatest(), step.derivative.radius_ratio.greatest()) >= 0) {
    return {};
  }
  const Log2Range f = range_of(step.f.series);
  if (loop_.stop.rule == StopRule::kResidual) {
    return f;
  }
  const Log2Range derivative = range_of(step.derivative.series);
  if (f.greatest == kLog2OfInfinity || derivative.greatest == kLog2OfZero) {
    return {};
  }
  const Log2Range correction{f.least - derivative.greatest, f.greatest - derivative.least};
  if (loop_.stop.rule != StopRule::kDistance) {
    return correction;
  }
  // The distance to a root is m f/f'.
  const std::complex<double> m = exponent(image, step);
  const double factor = m.real() > 0 ? std::log2(std::abs(m)) : kLog2OfInfinity;
  return {correction.least + factor - 1, correction.greatest + factor + 1};
}

FailureCheck::FailureCheck(const LoopModel& loop, const DiscImage& start)
    : loop_(loop),
      log2_greatest_size_(loop.log2_size(start.iterate())),
      log2_distance_(loop.log2_distance(start.iterate())) {}

FailureCheck::Verdict FailureCheck::check(const DiscImage& image) {
  constexpr double kLog2ComingIn = -1e-4;
  constexpr double kStepsToRegainABit = 8;
  const double distance = loop_.log2_distance(image.iterate());
  const double climb = distance - std::exchange(log2_distance_, distance);
  const bool flees =
      2 * distance > std::log2(loop_.stop.escape) && 2 * climb > std::log2(kernel::kFleeing);
  if (std::exchange(fled_, flees) && flees) {
    return Verdict::kEscaped;
  }

  const double size = loop_.log2_size(image.iterate());
  if (size > log2_greatest_size_ + 1) {
    log2_greatest_size_ = size;
    idle_steps_ = 0;
    visits_.clear();
    return Verdict::kGoesOn;
  }
  if (distance > loop_.log2_extent + 1 && climb < kLog2ComingIn) {
    return Verdict::kGoesOn;
  }
  // One pass by a critical point of order m raises an image's size to the m-th power, and it may
  // grow again. To shrink past the 16th power, it must be in a cycle.
  const double shrunk = std::max(log2_greatest_size_ - size, 0.0);
  if ((!loop_.has_copies && has_returned_smaller(image.iterate(), size)) ||
      shrunk > 256 - 16 * std::min(log2_greatest_size_, 0.0)) {
    return Verdict::kCaptured;
  }
  ++idle_steps_;
  return idle_steps_ > loop_.idle_limit + kStepsToRegainABit * shrunk ? Verdict::kStuck
                                                                      : Verdict::kGoesOn;
}

bool FailureCheck::has_returned_smaller(const Series& iterate, double log2_size) {
  constexpr std::size_t kLongestPeriod = 256;
  constexpr double kNearness = 0x1p-40;
  constexpr double kLog2Tiny = -30;
  const Ball offset = subtract(iterate.coefficient(0), loop_.origin, FLINT_BITS);
  const std::complex<double> point =
      times_power_of_two(offset, -static_cast<slong>(loop_.log2_length)).to_complex();
  const double allowed = kNearness * kNearness * std::max(std::norm(point), 1.0);
  const auto is_earlier_lap = [&](const Visit& visit) {
    return std::norm(visit.point - point) < allowed && visit.log2_size > log2_size + 1;
  };
  if (log2_size < kLog2Tiny && std::isfinite(allowed) &&
      std::ranges::any_of(visits_, is_earlier_lap)) {
    return true;
  }
  visits_.push_back({point, log2_size});
  if (visits_.size() > kLongestPeriod) {
    visits_.pop_front();
  }
  return false;
}

}  // namespace basins
