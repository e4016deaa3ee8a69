#include "compute/plans/perturbation/step_expansion.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace basins {
namespace {

constexpr slong kUsualShapeBits = 128;
constexpr slong kBitsOfTerm = 40;

bool is_finite(const Series& series) {
  return _acb_vec_is_finite(series.get()->coeffs, series.get()->length) != 0;
}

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
    : code_(iteration.code()),
      evaluator_(iteration),
      parameter_(std::move(parameter)),
      bits_(std::max(bits, kUsualShapeBits)) {}

std::vector<SeriesValue> StepExpander::expand(const Tape& tape, const Ball& z, int moving,
                                              int terms, slong shape_bits) {
  std::array state{Series(z), Series(parameter_)};
  acb_poly_set_coeff_acb(state.at(moving).get(), 1, times_power_of_two(Ball(1.0), -bits_).get());
  const int outputs = &tape == &code_.start ? 2 : 1 + IterationCode::kFirstStateOutput;
  return evaluator_.evaluate(tape, state, outputs, {terms, bits_, shape_bits});
}

WideNumber StepExpander::term(const Series& series, int power) const {
  return to_wide(times_power_of_two(series.coefficient(power), power * bits_));
}

std::optional<StepExpander::Start> StepExpander::start() {
  // The pixel loop's search stops at ten digits, and each further round doubles them at least.
  constexpr int kFurtherRounds = 16;
  std::optional<Start> found;
  Ball guess = parameter_;
  for (int round = 0; round < code_.start_rounds + kFurtherRounds; ++round) {
    const Series next = expand(code_.start, guess, 1, 2, bits_).back().series;
    if (!is_finite(next)) {
      // Right on a multiple zero the search divides 0 by 0.
      return found;
    }
    found = {midpoint(next.coefficient(0)), term(next, 1)};
    const double change = subtract(found->z, guess, bits_).log2_abs();
    if (code_.start_rounds == 1 || change < -0.75 * static_cast<double>(bits_)) {
      return found;
    }
    guess = found->z;
  }
  return std::nullopt;
}

std::optional<StepExpansion> StepExpander::step(const Ball& z) {
  // Near a critical point, the first term is all that is left of a cancellation.
  const auto expand_sharply = [&](int moving, int terms) {
    std::vector<SeriesValue> outputs = expand(code_.step, z, moving, terms, kUsualShapeBits);
    const bool is_sharp = acb_rel_accuracy_bits(term_of(outputs.back().series, 1)) >= kBitsOfTerm;
    return is_sharp ? outputs : expand(code_.step, z, moving, terms, bits_);
  };
  const std::vector<SeriesValue> outputs = expand_sharply(0, 1 + StepExpansion::kTerms);
  const Series& by_iterate = outputs.back().series;
  const Series by_parameter = expand_sharply(1, 3).back().series;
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
