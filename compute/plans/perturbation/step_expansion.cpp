#include "compute/plans/perturbation/step_expansion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/plans/series/plane_start.h"

namespace basins {
namespace {

constexpr slong kUsualShapeBits = 128;
constexpr slong kBitsOfTerm = 40;

}  // namespace

WideNumber to_wide(const Ball& ball) {
  if (acb_contains_zero(ball.get()) != 0) {
    return {{0, 0}, kernel::kLog2OfNothing};
  }
  const double exponent = std::floor(log2_bound(ball.get()));
  const std::complex<double> rest =
      times_power_of_two(ball, -static_cast<slong>(exponent)).to_complex();
  return kernel::widen(kernel::Complex<double>{rest.real(), rest.imag()}, exponent);
}

Ball to_ball(WideNumber z) {
  return times_power_of_two(Ball({z.mantissa.re, z.mantissa.im}), static_cast<slong>(z.exponent));
}

double log2_size(WideNumber z) {
  return z.exponent + 0.5 * std::log2(norm(z.mantissa));
}

StepExpander::StepExpander(const PreciseIteration& iteration, Ball parameter, slong bits)
    : iteration_(iteration),
      evaluator_(iteration),
      parameter_(std::move(parameter)),
      bits_(std::max(bits, kUsualShapeBits)) {}

Series StepExpander::line_through(const Ball& point) const {
  Series line(point);
  acb_poly_set_coeff_acb(line.get(), 1, times_power_of_two(Ball(1.0), -bits_).get());
  return line;
}

std::vector<SeriesValue> StepExpander::expand(const Series& z, const Series& parameter, int terms,
                                              slong shape_bits) {
  return evaluator_.evaluate(iteration_.code().step, std::array{z, parameter},
                             1 + IterationCode::kFirstStateOutput, {terms, bits_, shape_bits});
}

WideNumber StepExpander::term(const Series& series, int power) const {
  return to_wide(times_power_of_two(series.coefficient(power), power * bits_));
}

std::optional<Series> StepExpander::start() const {
  std::vector<Series> state = plane_start(iteration_, line_through(parameter_), 3, bits_);
  return state.empty() ? std::nullopt : std::optional(std::move(state.front()));
}

std::optional<Series> StepExpander::next(const Series& z) {
  Series next = std::move(expand(z, line_through(parameter_), 2, bits_).back().series);
  if (!is_finite(next)) {
    return std::nullopt;
  }
  drop_error_bounds(next);
  return next;
}

Ball StepExpander::slope_of(const Series& z) const {
  return times_power_of_two(z.coefficient(1), bits_);
}

std::optional<StepExpansion> StepExpander::step(const Ball& z) {
  // Near a critical point, the first term is all that is left of a cancellation.
  const auto expand_sharply = [&](const Series& iterate, const Series& parameter, int terms) {
    std::vector<SeriesValue> outputs = expand(iterate, parameter, terms, kUsualShapeBits);
    const bool is_sharp = acb_rel_accuracy_bits(term_of(outputs.back().series, 1)) >= kBitsOfTerm;
    return is_sharp ? outputs : expand(iterate, parameter, terms, bits_);
  };
  const std::vector<SeriesValue> outputs =
      expand_sharply(line_through(z), Series(parameter_), 1 + StepExpansion::kTerms);
  const Series& by_iterate = outputs.back().series;
  const Series by_parameter = expand_sharply(Series(z), line_through(parameter_), 3).back().series;
  if (!is_finite(by_iterate) || !is_finite(by_parameter)) {
    return std::nullopt;
  }
  StepExpansion step{
      .next = midpoint(by_iterate.coefficient(0)),
      .log2_clearance = -outputs.back().radius_ratio.greatest() - static_cast<double>(bits_),
      .log2_f = log2_bound(term_of(outputs[IterationCode::kFOutput].series, 0)),
      .log2_derivative = log2_bound(term_of(outputs[IterationCode::kDerivativeOutput].series, 0))};
  for (int power = 1; power <= StepExpansion::kTerms; ++power) {
    step.by_iterate.at(power) = term(by_iterate, power);
  }
  step.by_parameter = {{{}, term(by_parameter, 1), term(by_parameter, 2)}};
  return step;
}

}  // namespace basins
