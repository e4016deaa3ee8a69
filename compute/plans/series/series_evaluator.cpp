#include "compute/plans/series/series_evaluator.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "base/invariant.h"
#include "compute/formulas/tape/ball_evaluator.h"

namespace basins {
namespace {

double log2_distance_to_negative_axis(const Ball& x) {
  if (arf_sgn(arb_midref(acb_realref(x.get()))) >= 0) {
    return log2_bound(x.get());
  }
  Ball height;
  arb_set(acb_realref(height.get()), acb_imagref(x.get()));
  return log2_bound(height.get());
}

double log2_distance_to_real_cuts(Ball x, slong bits) {
  arb_abs(acb_realref(x.get()), acb_realref(x.get()));
  return log2_distance_to_negative_axis(subtract(Ball(1.0), x, bits));
}

double log2_distance_to(Singularity singularity, const Ball& x, slong bits) {
  switch (singularity) {
    case Singularity::kNone:
      break;
    case Singularity::kPoleAtZero:
      return log2_bound(x.get());
    case Singularity::kEverywhere:
      return kLog2OfZero;
    case Singularity::kAtInfinity:
      // Entire functions change within a distance of about 1.
      return 0;
    case Singularity::kCutAlongNegativeAxis:
      return log2_distance_to_negative_axis(x);
    case Singularity::kCutsAlongRealAxis:
      return log2_distance_to_real_cuts(x, bits);
    case Singularity::kCutsAlongImaginaryAxis: {
      Ball turned;
      acb_mul_onei(turned.get(), x.get());
      return log2_distance_to_real_cuts(std::move(turned), bits);
    }
  }
  return kLog2OfInfinity;
}

}  // namespace

std::vector<SeriesValue> SeriesEvaluator::evaluate(const Tape& tape, std::span<const Series> state,
                                                   int count, const SeriesPrecision& precision,
                                                   std::span<const CutSide> sides) {
  BASINS_INVARIANT(precision.terms <= kMaxSeriesTerms &&
                   precision.shape_bits <= precision.centre_bits);
  precision_ = precision;
  fetch_constants();
  const std::size_t size = std::max(tape.code.size(), centres_.size());
  centres_.resize(size);
  series_.resize(size);
  radius_ratios_.resize(size);
  crossing_.reset();
  for (ValueId id = 0; id < tape.code.size(); id += tape.code[id].result_count()) {
    const auto side = std::ranges::find(sides, id, &CutSide::instruction);
    run(tape, id, state, side != sides.end() ? &*side : nullptr);
  }

  std::vector<SeriesValue> outputs;
  outputs.reserve(count);
  for (const ValueId id : std::span(tape.outputs).first(count)) {
    outputs.push_back({series_[id], radius_ratios_[id]});
    acb_poly_set_coeff_acb(outputs.back().series.get(), 0, centres_[id].get());
  }
  return outputs;
}

void SeriesEvaluator::fetch_constants() {
  // Constants that are far too long would slow every operation down.
  const slong bits = precision_.centre_bits;
  if (constants_ && constants_->bits >= bits && constants_->bits <= 4 * bits) {
    return;
  }
  constants_ = iteration_.constants(bits);
  if (!constants_->coefficients.empty()) {
    taylor_.emplace(constants_->coefficients, constants_->bits);
  }
}

void SeriesEvaluator::run(const Tape& tape, ValueId id, std::span<const Series> state,
                          const CutSide* side) {
  const Instruction& instruction = tape.code[id];
  if (side != nullptr) {
    apply_on_side(instruction, *side);
  } else if (instruction.op == TapeOp::kSlot) {
    centres_[id] = constants_->slots[instruction.left];
    acb_poly_zero(series_[id].get());
  } else if (instruction.op == TapeOp::kState) {
    acb_set(centres_[id].get(), term_of(state[instruction.left], 0));
    acb_poly_set_trunc_round(series_[id].get(), state[instruction.left].get(), precision_.terms,
                             precision_.shape_bits);
  } else if (instruction.op == TapeOp::kPolynomial) {
    apply_polynomial(instruction, id);
  } else {
    apply_instruction(tape, id, centres_, precision_.centre_bits);
    apply_to_series(instruction, id);
    look_for_crossing(instruction, id);
  }

  const Log2RadiusRatio radius_ratio =
      radius_ratio_of(instruction, side != nullptr ? Singularity::kPoleAtZero
                                                   : info_of(instruction.op).singularity);
  Ball rounded;
  for (ValueId result = id; result < id + instruction.result_count(); ++result) {
    radius_ratios_[result] = radius_ratio;
    acb_set_round(rounded.get(), centres_[result].get(), precision_.shape_bits);
    acb_poly_set_coeff_acb(series_[result].get(), 0, rounded.get());
  }
}

/// Above the cut, sqrt(x) = i sqrt(-x) and log(x) = log(-x) + pi i. Below it, -i takes the place of
/// i.
void SeriesEvaluator::apply_on_side(const Instruction& instruction, const CutSide& side) {
  const slong bits = precision_.centre_bits;
  const Ball turn(std::complex(0.0, side.is_above ? 1.0 : -1.0));
  Ball& centre = centres_[side.instruction];
  acb_poly_struct* result = series_[side.instruction].get();
  Series opposite;
  acb_poly_neg(opposite.get(), series_[instruction.left].get());
  acb_neg(centre.get(), centres_[instruction.left].get());
  if (instruction.op == TapeOp::kSqrt) {
    acb_sqrt(centre.get(), centre.get(), bits);
    centre = multiply(centre, turn, bits);
    acb_poly_sqrt_series(result, opposite.get(), precision_.terms, precision_.shape_bits);
    acb_poly_scalar_mul(result, result, turn.get(), precision_.shape_bits);
  } else {
    Ball pi;
    acb_const_pi(pi.get(), bits);
    acb_log(centre.get(), centre.get(), bits);
    acb_addmul(centre.get(), pi.get(), turn.get(), bits);
    acb_poly_log_series(result, opposite.get(), precision_.terms, precision_.shape_bits);
  }
}

void SeriesEvaluator::look_for_crossing(const Instruction& instruction, ValueId id) {
  constexpr double kLog2Near = -0.5;
  if (crossing_ || info_of(instruction.op).singularity != Singularity::kCutAlongNegativeAxis ||
      radius_ratio_of(instruction, Singularity::kCutAlongNegativeAxis).greatest() < kLog2Near) {
    return;
  }
  // The operand's tail and its rounding must leave the cut's place sharp, far below a pixel.
  constexpr double kLog2Blur = -26;
  const double ratio = radius_ratio_of(instruction, Singularity::kPoleAtZero).greatest();
  const double rounding =
      log2_error(centres_[instruction.left].get()) - log2_spread(series_[instruction.left]);
  if (!(std::max(ratio * (precision_.terms - 1), rounding) < kLog2Blur)) {
    return;
  }
  Ball height;
  arb_set(acb_imagref(height.get()), acb_imagref(centres_[instruction.left].get()));
  crossing_ = {id, series_[instruction.left]};
  acb_poly_set_coeff_acb(crossing_->height.get(), 0, height.get());
}

void SeriesEvaluator::apply_to_series(const Instruction& instruction, ValueId id) {
  const slong terms = precision_.terms;
  const slong bits = precision_.shape_bits;
  acb_poly_struct* result = series_[id].get();
  const acb_poly_struct* x = series_[instruction.left].get();
  switch (instruction.op) {
    case TapeOp::kAdd:
      acb_poly_add(result, x, series_[instruction.right].get(), bits);
      break;
    case TapeOp::kSubtract:
      acb_poly_sub(result, x, series_[instruction.right].get(), bits);
      break;
    case TapeOp::kMultiply:
      acb_poly_mullow_classical(result, x, series_[instruction.right].get(), terms, bits);
      break;
    case TapeOp::kDivide:
      acb_poly_div_series(result, x, series_[instruction.right].get(), terms, bits);
      break;
    case TapeOp::kIsZero:
      // Its centre is put in afterwards.
      acb_poly_zero(result);
      break;
    case TapeOp::kNegate:
      acb_poly_neg(result, x);
      break;
    case TapeOp::kExp:
      acb_poly_exp_series(result, x, terms, bits);
      break;
    case TapeOp::kLog:
      acb_poly_log_series(result, x, terms, bits);
      break;
    case TapeOp::kSqrt:
      acb_poly_sqrt_series(result, x, terms, bits);
      break;
    case TapeOp::kSin:
    case TapeOp::kSinc:
      apply_sine(instruction, id);
      break;
    case TapeOp::kAsinh:
    case TapeOp::kAtanh:
      integrate_inverse_function(instruction.op, series_[instruction.left], series_[id]);
      break;
    case TapeOp::kConjugate:
    case TapeOp::kRealPart:
    case TapeOp::kWhere:
      throw std::logic_error("a step that is not analytic has no series");
    case TapeOp::kSlot:
    case TapeOp::kState:
    case TapeOp::kPolynomial:
    case TapeOp::kFurther:
      break;
  }
}

/// asinh' = 1 / sqrt(1 + x^2) and atanh' = 1 / (1 - x^2).
void SeriesEvaluator::integrate_inverse_function(TapeOp op, const Series& x, Series& result) const {
  const slong terms = precision_.terms - 1;
  const slong bits = precision_.shape_bits;
  Series divisor;
  acb_poly_mullow_classical(divisor.get(), x.get(), x.get(), terms, bits);
  if (op == TapeOp::kAtanh) {
    acb_poly_neg(divisor.get(), divisor.get());
  }
  acb_poly_add_si(divisor.get(), divisor.get(), 1, bits);
  if (op == TapeOp::kAsinh) {
    acb_poly_sqrt_series(divisor.get(), divisor.get(), terms, bits);
  }
  acb_poly_div_series(result.get(), x.derivative(bits).get(), divisor.get(), terms, bits);
  acb_poly_integral(result.get(), result.get(), bits);
}

void SeriesEvaluator::apply_polynomial(const Instruction& instruction, ValueId id) {
  const int results = instruction.result_count();
  const int count =
      std::max(std::min(results + precision_.terms - 1, taylor_->degree() + 1), results);
  taylor_->expand_about(centres_[instruction.left]);
  BallPolynomial taylor;
  ulong factorial = 1;
  for (int order = 0; order < count; ++order) {
    Ball term =
        taylor_->term(order, order < results ? precision_.centre_bits : precision_.shape_bits);
    if (order < results) {
      acb_mul_ui(centres_[id + order].get(), term.get(), factorial, precision_.centre_bits);
      factorial *= order + 1;
      acb_set_round(term.get(), term.get(), precision_.shape_bits);
    }
    acb_poly_set_coeff_acb(taylor.get(), order, term.get());
  }
  compose(std::move(taylor), instruction, id);
}

/// For sin and sinc. FLINT's own series of either has only some 50 bits, whatever the precision.
void SeriesEvaluator::apply_sine(const Instruction& instruction, ValueId id) {
  std::vector<Ball> derivatives(instruction.result_count() + precision_.terms - 1);
  if (instruction.op == TapeOp::kSinc) {
    sinc_derivatives(series_[instruction.left].coefficient(0), derivatives, precision_.shape_bits);
  } else {
    for (std::size_t order = 0; order < derivatives.size(); ++order) {
      Ball& derivative = derivatives[order];
      acb_mul_si(derivative.get(), centres_[id + order % 2].get(), order % 4 < 2 ? 1 : -1,
                 precision_.shape_bits);
    }
  }
  BallPolynomial taylor;
  for (slong order = 0; order < std::ssize(derivatives); ++order) {
    acb_poly_set_coeff_acb(taylor.get(), order, derivatives[order].get());
  }
  acb_poly_borel_transform(taylor.get(), taylor.get(), precision_.shape_bits);
  compose(std::move(taylor), instruction, id);
}

/// Puts the argument's series, less its centre, into a Taylor series and into its derivatives. They
/// all share the argument's powers, which FLINT's composition would work out for each.
void SeriesEvaluator::compose(BallPolynomial taylor, const Instruction& instruction, ValueId id) {
  const slong terms = precision_.terms;
  const slong bits = precision_.shape_bits;
  const slong highest = std::clamp<slong>(taylor.degree(), 1, terms - 1);
  acb_poly_fit_length(powers_.get(), (highest + 1) * terms);
  // Row j holds the j-th power, whose terms begin at column j.
  const auto at = [&](slong row, slong column) {
    return powers_.get()->coeffs + row * terms + column;
  };
  for (slong column = 1; column < terms; ++column) {
    acb_set(at(1, column), term_of(series_[instruction.left], column));
  }
  for (slong row = 2; row <= highest; ++row) {
    const slong length = terms - row;
    _acb_poly_mullow_classical(at(row, row), at(row - 1, row - 1), length, at(1, 1), length, length,
                               bits);
  }

  for (int order = 0; order < instruction.result_count(); ++order) {
    acb_poly_struct* result = series_[id + order].get();
    acb_poly_fit_length(result, terms);
    acb_zero(result->coeffs);
    for (slong column = 1; column < terms; ++column) {
      const slong rows = std::clamp<slong>(taylor.degree(), 0, column);
      acb_dot(result->coeffs + column, nullptr, 0, term_of(taylor, 1), 1, at(1, column), terms,
              rows, bits);
    }
    _acb_poly_set_length(result, terms);
    _acb_poly_normalise(result);
    acb_poly_derivative(taylor.get(), taylor.get(), bits);
  }
}

Log2RadiusRatio SeriesEvaluator::radius_ratio_of(const Instruction& instruction,
                                                 Singularity singularity) const {
  const TapeOpInfo& info = info_of(instruction.op);
  if (info.operands == 0) {
    return {};
  }
  const ValueId argument = instruction.last_operand();
  Log2RadiusRatio radius_ratio = radius_ratios_[instruction.left];
  radius_ratio.include(radius_ratios_[argument]);
  if (singularity == Singularity::kNone) {
    return radius_ratio;
  }
  const double distance = log2_distance_to(singularity, centres_[argument], precision_.centre_bits);
  const double spread = log2_spread(series_[argument]);
  if (spread > kLog2OfZero) {
    double& own = info.singularity == Singularity::kPoleAtZero ? radius_ratio.of_divisions
                                                               : radius_ratio.of_functions;
    own = spread == kLog2OfInfinity ? spread : std::max(own, spread - distance);
  }
  return radius_ratio;
}

}  // namespace basins
