#include "compute/tape/ball_evaluator.h"

#include <algorithm>
#include <stdexcept>

namespace basins {
namespace {

Operation operation_of(TapeOp op) {
  switch (op) {
    case TapeOp::kAdd:
      return Operation::kAdd;
    case TapeOp::kSubtract:
      return Operation::kSubtract;
    case TapeOp::kMultiply:
      return Operation::kMultiply;
    case TapeOp::kDivide:
      return Operation::kDivide;
    case TapeOp::kNegate:
      return Operation::kNegate;
    case TapeOp::kExp:
      return Operation::kExp;
    case TapeOp::kLog:
      return Operation::kLog;
    case TapeOp::kSqrt:
      return Operation::kSqrt;
    case TapeOp::kAsinh:
      return Operation::kAsinh;
    case TapeOp::kAtanh:
      return Operation::kAtanh;
    default:
      throw std::logic_error("an instruction is no plain operation");
  }
}

void sinc_derivatives(const Ball& x, std::span<Ball> results, slong bits) {
  const slong count = std::ssize(results);
  BallPolynomial series(x);
  acb_poly_set_coeff_si(series.get(), 1, 1);
  // Near 0 each derivative cancels as many bits as x is small.
  const double lost = std::clamp(-x.log2_abs(), 0.0, static_cast<double>(bits));
  acb_poly_sinc_series(series.get(), series.get(), count, bits + count * static_cast<slong>(lost));
  double factorial = 1;
  for (int order = 0; order < count; ++order) {
    results[order] = multiply(series.coefficient(order), Ball(factorial), bits);
    factorial *= order + 1;
  }
}

}  // namespace

std::vector<Ball> evaluate(const Tape& tape, const Formula& formula, std::span<const Ball> slots,
                           std::span<const Ball> state, slong bits) {
  std::vector<Ball> values(tape.code.size());
  for (ValueId id = 0; id < values.size(); ++id) {
    const auto [op, left, right] = tape.code[id];
    switch (op) {
      case TapeOp::kSlot:
        values[id] = slots[left];
        break;
      case TapeOp::kState:
        values[id] = state[left];
        break;
      case TapeOp::kSin:
        acb_sin_cos(values[id].get(), values[id + 1].get(), values[left].get(), bits);
        break;
      case TapeOp::kSinc:
        sinc_derivatives(values[left], std::span(values).subspan(id, right), bits);
        break;
      case TapeOp::kPolynomial:
        std::ranges::move(formula.solved.value().polynomial.derivatives(
                              values[left], static_cast<int>(right), bits),
                          values.begin() + id);
        break;
      case TapeOp::kFurther:
        break;
      default:
        values[id] = apply(operation_of(op), values[left], values[right], bits);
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
