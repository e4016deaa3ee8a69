#include "compute/formulas/tape/ball_evaluator.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace basins {
namespace {

/// At a point that is exact and not zero, by differentiating x sinc(x) = sin(x).
void sinc_by_recurrence(const Ball& x, std::span<Ball> results, slong bits) {
  Ball sine;
  Ball cosine;
  acb_sin_cos(sine.get(), cosine.get(), x.get(), bits);
  for (int order = 0; order < std::ssize(results); ++order) {
    const Ball lower = order == 0 ? Ball() : multiply(results[order - 1], Ball(order), bits);
    results[order] = divide(subtract(sine, lower, bits), x, bits);
    acb_neg(sine.get(), sine.get());
    std::swap(sine, cosine);
  }
}

/// The derivatives at 0 are 1, 0, -1/3, 0, 1/5 and so on.
Ball sinc_at_zero(int order, slong bits) {
  const double sign = order % 4 == 0 ? 1 : -1;
  return order % 2 == 0 ? divide(Ball(sign), Ball(order + 1), bits) : Ball();
}

/// A ball X that holds 0 gives 1, widened by X. Then X + iszero(X) holds 1 and 1 - iszero(X) holds
/// all of X, so a step that is homogeneous in the two is enclosed throughout the ball.
Ball zero_test(const Ball& x) {
  Ball result;
  if (acb_contains_zero(x.get()) != 0) {
    acb_one(result.get());
    arb_add_error(acb_realref(result.get()), acb_realref(x.get()));
    arb_add_error(acb_imagref(result.get()), acb_imagref(x.get()));
  }
  return acb_is_finite(x.get()) != 0 ? result : x;
}

/// No precision would show that a number lies right on the cut, as Euler's 1 - 2L does for
/// (z - 1)^3. A ball that is very tight about it is taken to, and gets the root from above.
Ball square_root(Ball x, slong bits) {
  constexpr double kZeroBits = 900;
  const bool is_on_cut = arb_is_negative(acb_realref(x.get())) != 0 &&
                         arb_contains_zero(acb_imagref(x.get())) != 0 &&
                         mag_cmp_2exp_si(arb_radref(acb_imagref(x.get())),
                                         static_cast<slong>(x.log2_abs() - kZeroBits)) < 0;
  if (!is_on_cut) {
    return apply(Operation::kSqrt, x, x, bits);
  }
  acb_neg(x.get(), x.get());
  acb_sqrt(x.get(), x.get(), bits);
  acb_mul_onei(x.get(), x.get());
  return x;
}

/// FLINT's formula cancels far out in the right half-plane, and the function is odd.
Ball inverse_sinh(const Ball& x, slong bits) {
  if (arb_is_positive(acb_realref(x.get())) == 0) {
    return apply(Operation::kAsinh, x, x, bits);
  }
  Ball value;
  acb_neg(value.get(), x.get());
  acb_asinh(value.get(), value.get(), bits);
  acb_neg(value.get(), value.get());
  return value;
}

}  // namespace

// FLINT's acb_poly_sinc_series gives only 53 bits near 0.
void sinc_derivatives(const Ball& x, std::span<Ball> results, slong bits) {
  const Ball middle = midpoint(x);
  // No derivative of sinc is larger than cosh(Im x), which bounds what a shift of x can do.
  Ball shift = subtract(x, middle, bits);
  const double lost_bits = std::max(-middle.log2_abs(), 0.0);
  if (lost_bits <= static_cast<double>(bits)) {
    sinc_by_recurrence(middle, results,
                       bits + (std::ssize(results) + 1) * (static_cast<slong>(lost_bits) + 4));
  } else {
    for (int order = 0; order < std::ssize(results); ++order) {
      results[order] =
          add(sinc_at_zero(order, bits), multiply(sinc_at_zero(order + 1, bits), x, bits), bits);
    }
    shift = multiply(x, x, bits);
  }
  Ball growth;
  arb_cosh(acb_realref(growth.get()), acb_imagref(x.get()), FLINT_BITS);
  Ball error;
  mag_struct* radius = arb_radref(acb_realref(error.get()));
  acb_get_mag(radius, multiply(shift, growth, FLINT_BITS).get());
  if (acb_is_real(x.get()) == 0) {
    mag_set(arb_radref(acb_imagref(error.get())), radius);
  }
  for (Ball& result : results) {
    result = add(result, error, bits);
  }
}

void apply_instruction(const Tape& tape, ValueId id, std::span<Ball> values, slong bits) {
  const auto [op, left, right] = tape.code[id];
  const auto plain = [&](Operation operation) {
    values[id] = apply(operation, values[left], values[right], bits);
  };
  switch (op) {
    case TapeOp::kAdd:
      plain(Operation::kAdd);
      break;
    case TapeOp::kSubtract:
      plain(Operation::kSubtract);
      break;
    case TapeOp::kMultiply:
      plain(Operation::kMultiply);
      break;
    case TapeOp::kDivide:
      plain(Operation::kDivide);
      break;
    case TapeOp::kNegate:
      plain(Operation::kNegate);
      break;
    case TapeOp::kExp:
      plain(Operation::kExp);
      break;
    case TapeOp::kLog:
      plain(Operation::kLog);
      break;
    case TapeOp::kSqrt:
      values[id] = square_root(values[left], bits);
      break;
    case TapeOp::kAtanh:
      plain(Operation::kAtanh);
      break;
    case TapeOp::kConjugate:
      plain(Operation::kConjugate);
      break;
    case TapeOp::kRealPart:
      plain(Operation::kRealPart);
      break;
    case TapeOp::kWhere:
      plain(Operation::kWhere);
      break;
    case TapeOp::kIsZero:
      values[id] = zero_test(values[left]);
      break;
    case TapeOp::kAsinh:
      values[id] = inverse_sinh(values[left], bits);
      break;
    case TapeOp::kSin:
      acb_sin_cos(values[id].get(), values[id + 1].get(), values[left].get(), bits);
      break;
    case TapeOp::kSinc:
      sinc_derivatives(values[left], values.subspan(id, right), bits);
      break;
    case TapeOp::kFurther:
      break;
    case TapeOp::kSlot:
    case TapeOp::kState:
    case TapeOp::kPolynomial:
      throw std::logic_error("an instruction needs more than the values before it");
  }
}

std::vector<Ball> evaluate(const Tape& tape, const Formula& formula, std::span<const Ball> slots,
                           std::span<const Ball> state, slong bits) {
  std::vector<Ball> values(tape.code.size());
  for (ValueId id = 0; id < values.size(); ++id) {
    const auto [op, left, right] = tape.code[id];
    if (op == TapeOp::kSlot) {
      values[id] = slots[left];
    } else if (op == TapeOp::kState) {
      values[id] = state[left];
    } else if (op == TapeOp::kPolynomial) {
      std::ranges::move(formula.solved.value().polynomial.derivatives(
                            values[left], static_cast<int>(right), bits),
                        values.begin() + id);
    } else {
      apply_instruction(tape, id, values, bits);
    }
  }
  std::vector<Ball> outputs;
  outputs.reserve(tape.outputs.size());
  for (const ValueId id : tape.outputs) {
    outputs.push_back(values[id]);
  }
  return outputs;
}

}  // namespace basins
