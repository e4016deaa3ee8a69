#include "compute/plans/deep/disc_stepper.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"

namespace basins {
namespace {

constexpr double kLeastGuardBits = 16;
/// A step that needed many guard bits says little about those that follow much later.
constexpr double kGuardKept = 0.97;
constexpr double kLog2GreatestRatio = -0.4;
constexpr int kRoughTerms = 4;
/// A jump raises a step's factor to the power of millions, and its errors with it.
constexpr double kJumpBits = 32;
constexpr double kLog2Far = 32;

slong whole_limbs(double bits) {
  return static_cast<slong>(std::ceil(bits / FLINT_BITS)) * FLINT_BITS;
}

}  // namespace

DiscStep DiscStepper::step(const DiscImage& image, const std::stop_token& stop) {
  constexpr double kUsualGrowth = 1.5;
  int terms = terms_for(image.log2_radius_ratio + kUsualGrowth);
  while (true) {
    Attempt made = accurate_attempt(image, terms, demands_.accuracy, stop);
    if (std::optional<DiscStep> sound = step_over_cancelled_pole(image, made, stop)) {
      return std::move(*sound);
    }
    const bool is_too_wide =
        made.radius_ratio.greatest() > kLog2GreatestRatio && demands_.log2_tail < kLog2OfInfinity;
    // With fewer than the most terms, their own decay is not trusted to be better than ρ.
    const double decay = terms < kMaxSeriesTerms
                             ? std::max(made.log2_decay, made.radius_ratio.greatest())
                             : made.log2_decay;
    if (!is_too_wide && terms < terms_for(decay)) {
      terms = terms_for(decay);
      continue;
    }
    const double tail = decay * (terms - 1) - log2_least_derivative_ratio(made.step.next.iterate());
    if (is_too_wide || tail > demands_.log2_tail) {
      made.step.status = DiscStep::Status::kBroken;
    }
    if (made.step.status == DiscStep::Status::kSound) {
      jump_far(image, made.step.next);
    }
    return std::move(made.step);
  }
}

DiscStep DiscStepper::rough_step(const DiscImage& image, const std::stop_token& stop) {
  Attempt made =
      accurate_attempt(image, std::min(kRoughTerms, demands_.most_terms), demands_.accuracy, stop);
  if (made.radius_ratio.greatest() > kLog2GreatestRatio) {
    made.step.status = DiscStep::Status::kBroken;
  }
  return std::move(made.step);
}

/// A divisor may vanish where the step has no pole: Halley's has none where f' does. The terms of
/// the whole step then fall off much faster than the divisor's radius ratio says. A true pole would
/// show in the last terms, unless it were far too weak to move a pixel.
std::optional<DiscStep> DiscStepper::step_over_cancelled_pole(const DiscImage& image,
                                                              const Attempt& first,
                                                              const std::stop_token& stop) {
  constexpr double kLog2NotableRatio = -30;
  constexpr double kLog2Tame = -12;
  constexpr int kBitsOfProof = 192;
  const double radius_ratio = first.radius_ratio.of_divisions;
  const double tame = std::min(radius_ratio, 0.0) + kLog2Tame;
  if (radius_ratio < kLog2NotableRatio || demands_.log2_tail == kLog2OfInfinity ||
      first.step.status != DiscStep::Status::kSound || first.radius_ratio.of_functions > tame ||
      log2_decay(first.step.next.iterate(), 3) > tame) {
    return std::nullopt;
  }
  const double usual_guard_bits = guard_bits_;
  Attempt proof =
      accurate_attempt(image, kMaxSeriesTerms, std::max(demands_.accuracy, kBitsOfProof + 8), stop);
  guard_bits_ = usual_guard_bits;
  if (proof.step.status != DiscStep::Status::kSound ||
      proof.log2_decay * (kMaxSeriesTerms - 3) > -kBitsOfProof + kMaxSeriesTerms) {
    return std::nullopt;
  }
  DiscImage& next = proof.step.next;
  next.log2_radius_ratio =
      std::max({image.log2_radius_ratio, proof.radius_ratio.of_functions,
                log2_decay(next.iterate(), 3), loop_.log2_size(next.iterate())});
  for (Series& series : next.state) {
    acb_poly_truncate(series.get(), terms_for(next.log2_radius_ratio));
  }
  return std::move(proof.step);
}

int DiscStepper::terms_for(double log2_decay) const {
  const double needed = 1 + demands_.accuracy / std::max(-log2_decay, 1.0);
  return std::min(std::max(static_cast<int>(std::ceil(needed)), 3), demands_.most_terms);
}

DiscStepper::Attempt DiscStepper::accurate_attempt(const DiscImage& image, int terms,
                                                   int least_accuracy,
                                                   const std::stop_token& stop) {
  const Series& z = image.iterate();
  const bool is_far = loop_.log2_distance(z) > loop_.log2_extent + kLog2Far;
  const double accuracy = least_accuracy + (is_far ? kJumpBits : 0);
  const double depth =
      std::max(std::max(log2_bound(term_of(z, 0)), loop_.log2_length) - log2_spread(z), 0.0);
  // At a critical point of order m, the next image is smaller by m - 1 times the depth.
  const double most_guard_bits = 16 * depth + 2048;
  guard_bits_ = std::max(kGuardKept * guard_bits_, kLeastGuardBits);
  for (int tries = 1;; ++tries) {
    throw_if_stopped(stop);
    const double shape_bits = accuracy + guard_bits_;
    Attempt made =
        attempt(image, {terms, whole_limbs(shape_bits + depth), whole_limbs(shape_bits)});
    const double missing = missing_bits(made.step.next, accuracy);
    if (missing <= 0) {
      std::ranges::for_each(made.step.next.state, drop_error_bounds);
      return made;
    }
    // Too few bits can make a regular step look singular, but never the reverse. So a singularity
    // counts once it has outlasted several increases.
    const bool singular = tries > 2 && made.radius_ratio.greatest() > 0 && guard_bits_ > 2 * depth;
    if (singular || guard_bits_ > most_guard_bits) {
      const bool collapsed = !singular && missing < kLog2OfInfinity;
      made.step.status = collapsed ? DiscStep::Status::kCollapsed : DiscStep::Status::kBroken;
      guard_bits_ = 0;
      return made;
    }
    const auto used = static_cast<double>(whole_limbs(shape_bits)) - accuracy;
    // Where all the bits were lost, nothing tells how many are missing.
    guard_bits_ = missing < accuracy - 2 ? used + missing : 3 * used;
  }
}

DiscStepper::Attempt DiscStepper::attempt(const DiscImage& image,
                                          const SeriesPrecision& precision) {
  const IterationCode& code = iteration_.code();
  Attempt made;
  std::vector<Series> first_state;
  if (std::ssize(image.state) < code.state_size) {
    first_state = image.state;
    for (SeriesValue& kept :
         evaluator_.evaluate(code.start, image.state, code.state_size - 1, precision)) {
      made.radius_ratio.include(kept.radius_ratio);
      first_state.push_back(std::move(kept.series));
    }
  }
  const auto sides = image.sides.find(image.steps);
  std::vector<SeriesValue> outputs = evaluator_.evaluate(
      code.step, first_state.empty() ? image.state : first_state, code.first_probe_output(),
      precision, sides != image.sides.end() ? sides->second : std::span<const CutSide>());
  made.step.crossing = evaluator_.crossing();

  made.step.f = std::move(outputs[IterationCode::kFOutput]);
  made.step.derivative = std::move(outputs[IterationCode::kDerivativeOutput]);
  DiscImage& next = made.step.next;
  next.steps = image.steps + 1;
  next.sides = {image.sides.upper_bound(image.steps), image.sides.end()};
  for (SeriesValue& value : std::span(outputs).subspan(IterationCode::kFirstStateOutput)) {
    made.radius_ratio.include(value.radius_ratio);
    made.log2_decay = std::max(made.log2_decay, log2_decay(value.series, precision.terms));
    next.state.push_back(std::move(value.series));
  }
  next.log2_radius_ratio = std::max({image.log2_radius_ratio, made.radius_ratio.greatest(),
                                     made.log2_decay, loop_.log2_size(next.iterate())});
  return made;
}

double DiscStepper::missing_bits(const DiscImage& next, double accuracy) const {
  const double size = loop_.log2_size(next.iterate());
  // A reference orbit also serves discs that are 1/ρ times larger, where the quadratic term is as
  // large as the linear one. So that term must be ρ times more exact than the others.
  const double fall_per_term = std::min(next.log2_radius_ratio, 0.0);
  double missing = kLog2OfZero;
  for (const Series& series : next.state) {
    const double spread = std::max(log2_spread(series), log2_bound(term_of(series, 0)) + size);
    const double allowed = (&series == &next.iterate() ? log2_spread(series) : spread) - accuracy;
    for (int power = 0; power <= series.degree(); ++power) {
      const double error = log2_error(term_of(series, power));
      if (error == kLog2OfInfinity) {
        return error;
      }
      if (error > kLog2OfZero) {
        const double excess = error - allowed - (power == 2 ? fall_per_term : 0);
        missing = std::max(missing, std::min(excess, 2 * accuracy));
      }
    }
  }
  // An image without any spread has no size to go on with.
  return size == kLog2OfZero ? 2 * accuracy : missing;
}

/// Far beyond the roots a rational step only scales: z - origin becomes factor * (z - origin). So
/// `count` steps are one multiplication by factor^count.
void DiscStepper::jump_far(const DiscImage& image, DiscImage& next) const {
  constexpr double kLeastOctavesPerStep = 1e-4;
  const Series& z = image.iterate();
  const double height = loop_.log2_distance(z) - loop_.log2_extent;
  if (height < kLog2Far || !iteration_.is_rational()) {
    return;
  }
  const double needed = demands_.accuracy - loop_.log2_size(z);
  const slong bits = whole_limbs(needed + kJumpBits);
  const Series offset = shifted(z, loop_.origin, bits);
  Ball factor = divide(subtract(next.iterate().coefficient(0), loop_.origin, bits),
                       offset.coefficient(0), bits);
  const Ball derivative = divide(next.iterate().coefficient(1), z.coefficient(1), bits);
  const double octaves = -factor.log2_abs();
  if (octaves < kLeastOctavesPerStep ||
      subtract(derivative, factor, bits).log2_abs() > -octaves - 20) {
    return;
  }
  // At the height h, each step differs from a pure scaling by about 2^-h. Over all the steps that
  // is a geometric sum, about 2^-lowest / octaves, which must stay below the accuracy.
  const double lowest = needed + 4 + std::max(-std::log2(octaves), 0.0);
  const double count = std::min(std::floor((height - lowest) / octaves),
                                static_cast<double>(loop_.most_steps() - image.steps));
  if (count < 2) {
    return;
  }
  acb_pow_ui(factor.get(), factor.get(), static_cast<ulong>(count), bits);
  Series& landed = next.state.front();
  acb_poly_scalar_mul(landed.get(), offset.get(), factor.get(), bits);
  acb_poly_add(landed.get(), landed.get(), Series(loop_.origin).get(), bits);
  drop_error_bounds(landed);
  next.steps = image.steps + static_cast<std::int64_t>(count);
}

}  // namespace basins
