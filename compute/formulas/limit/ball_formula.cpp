#include "compute/formulas/limit/ball_formula.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "compute/formulas/tape/ball_evaluator.h"

namespace basins {
namespace {

/// The part of the step that f and f' need.
Tape formula_tape(const Tape& step) {
  const std::array outputs{step.outputs[IterationCode::kFOutput],
                           step.outputs[IterationCode::kDerivativeOutput]};
  std::vector<bool> is_needed(step.code.size());
  is_needed[outputs[0]] = is_needed[outputs[1]] = true;
  for (std::size_t id = step.code.size(); id-- > 0;) {
    const auto [op, left, right] = step.code[id];
    if (is_needed[id] && info_of(op).operands > 0) {
      is_needed[left] = is_needed[info_of(op).operands > 1 ? right : left] = true;
    }
  }
  Tape tape;
  std::vector<ValueId> copies(step.code.size());
  for (std::size_t id = 0; id < step.code.size(); ++id) {
    const auto [op, left, right] = step.code[id];
    if (is_needed[op == TapeOp::kFurther ? left : id]) {
      const int operands = info_of(op).operands;
      copies[id] = static_cast<ValueId>(tape.code.size());
      tape.code.push_back(
          {op, operands > 0 ? copies[left] : left, operands > 1 ? copies[right] : right});
    }
  }
  tape.outputs = {copies[outputs[0]], copies[outputs[1]]};
  return tape;
}

bool has_cut(const Instruction& instruction) {
  return info_of(instruction.op).singularity >= Singularity::kCutAlongNegativeAxis;
}

/// The operand in coordinates in which the nearest cut is the positive real axis, up to a factor.
std::complex<double> along_cut(TapeOp op, Ball x) {
  if (op == TapeOp::kAsinh) {
    acb_mul_onei(x.get(), x.get());
  }
  if (op == TapeOp::kAsinh || op == TapeOp::kAtanh) {
    arb_abs(acb_realref(x.get()), acb_realref(x.get()));
    x = subtract(Ball(1.0), x, FLINT_BITS);
  }
  const double size = x.log2_abs();
  return -times_power_of_two(x, -static_cast<slong>(std::abs(size) < 1e15 ? size : 0)).to_complex();
}

enum class Contact : std::uint8_t { kClear, kAcrossCut, kSingular };

/// Where the last operand of an instruction lies.
Contact contact_of(TapeOp op, const Ball& operand) {
  const arb_struct* real = acb_realref(operand.get());
  const arb_struct* imaginary = acb_imagref(operand.get());
  // `along` is positive on a cut, and zero at its end.
  const auto with_cut = [](const Ball& along, const arb_struct* across) {
    if (arb_contains_zero(across) == 0 || arb_is_negative(acb_realref(along.get())) != 0) {
      return Contact::kClear;
    }
    return arb_is_positive(acb_realref(along.get())) != 0 ? Contact::kAcrossCut
                                                          : Contact::kSingular;
  };
  const auto beyond_one = [](const arb_struct* part) {
    Ball size;
    arb_abs(acb_realref(size.get()), part);
    return subtract(size, Ball(1.0), FLINT_BITS);
  };
  switch (info_of(op).singularity) {
    case Singularity::kNone:
    case Singularity::kAtInfinity:
      break;
    case Singularity::kEverywhere:
      return Contact::kSingular;
    case Singularity::kPoleAtZero:
      return acb_contains_zero(operand.get()) != 0 ? Contact::kSingular : Contact::kClear;
    case Singularity::kCutAlongNegativeAxis:
      return with_cut(subtract(Ball(), operand, FLINT_BITS), imaginary);
    case Singularity::kCutsAlongRealAxis:
      return with_cut(beyond_one(real), imaginary);
    case Singularity::kCutsAlongImaginaryAxis:
      return with_cut(beyond_one(imaginary), real);
  }
  return Contact::kClear;
}

/// The function's values on one side of its cut, by a formula that is analytic across it.
Ball continued(TapeOp op, const Ball& x, double side, slong bits) {
  const auto half_turns = [bits](double count) {
    Ball pi;
    acb_const_pi(pi.get(), bits);
    return multiply(pi, Ball({0, count}), bits);
  };
  Ball value;
  if (op == TapeOp::kAtanh) {
    acb_atanh(value.get(), divide(Ball(1.0), x, bits).get(), bits);
    return add(value, half_turns(side / 2), bits);
  }
  if (op == TapeOp::kAsinh) {
    const double up = x.to_complex().imag() > 0 ? 1 : -1;
    acb_acosh(value.get(), multiply(x, Ball({0, -up}), bits).get(), bits);
    return add(multiply(value, Ball(side), bits), half_turns(up / 2), bits);
  }
  acb_neg(value.get(), x.get());
  if (op == TapeOp::kLog) {
    acb_log(value.get(), value.get(), bits);
    return add(value, half_turns(side), bits);
  }
  acb_sqrt(value.get(), value.get(), bits);
  return multiply(value, Ball({0, side}), bits);
}

/// A function with a cut, as its value at the centre and the integral of its derivative.
BallPolynomial series_from_value(TapeOp op, const BallPolynomial& x, const Ball& value, int terms,
                                 slong bits) {
  const auto square_root = [&](const BallPolynomial& square, const Ball& first) {
    BallPolynomial root;
    acb_poly_scalar_div(root.get(), square.get(), square.coefficient(0).get(), bits);
    acb_poly_sqrt_series(root.get(), root.get(), terms, bits);
    acb_poly_scalar_mul(root.get(), root.get(), first.get(), bits);
    return root;
  };
  if (op == TapeOp::kSqrt) {
    return square_root(x, value);
  }
  // The derivatives of log, atanh and asinh are 1/x, 1/(1 - x^2) and 1/sqrt(1 + x^2).
  BallPolynomial divisor = x;
  if (op != TapeOp::kLog) {
    acb_poly_mullow(divisor.get(), x.get(), x.get(), terms, bits);
    if (op == TapeOp::kAtanh) {
      acb_poly_neg(divisor.get(), divisor.get());
    }
    acb_poly_add_si(divisor.get(), divisor.get(), 1, bits);
  }
  if (op == TapeOp::kAsinh) {
    Ball first;
    acb_cosh(first.get(), value.get(), bits);
    divisor = square_root(divisor, first);
  }
  BallPolynomial result;
  acb_poly_div_series(result.get(), x.derivative(bits).get(), divisor.get(), terms - 1, bits);
  acb_poly_integral(result.get(), result.get(), bits);
  acb_poly_set_coeff_acb(result.get(), 0, value.get());
  return result;
}

/// g(x) from the derivatives of g at the centre. FLINT's own series of sin, cos and sinc have only
/// 53 bits, whatever is asked for.
BallPolynomial composed(std::span<const Ball> derivatives, BallPolynomial x, slong bits) {
  BallPolynomial outer;
  for (slong order = 0; order < std::ssize(derivatives); ++order) {
    acb_poly_set_coeff_acb(outer.get(), order, derivatives[order].get());
  }
  acb_poly_borel_transform(outer.get(), outer.get(), bits);
  acb_poly_set_coeff_si(x.get(), 0, 0);
  BallPolynomial result;
  acb_poly_compose_series(result.get(), outer.get(), x.get(), std::ssize(derivatives), bits);
  return result;
}

/// Of a function that is minus its second derivative, from its value and its first.
std::vector<Ball> harmonic_derivatives(std::span<const Ball> first_two, int count) {
  std::vector<Ball> derivatives(first_two.begin(), first_two.end());
  derivatives.resize(count);
  for (int order = 2; order < count; ++order) {
    acb_neg(derivatives[order].get(), derivatives[order - 2].get());
  }
  return derivatives;
}

}  // namespace

BallFormula::BallFormula(const IterationAtPrecisions& precisions)
    : precisions_(precisions),
      tape_(formula_tape(precisions.iteration().code->step)),
      has_cuts_(std::ranges::any_of(tape_.code, has_cut)) {}

std::vector<Ball> BallFormula::values(const Ball& z, slong bits, const Sheet& sheet) const {
  const std::span<const Ball> slots = precisions_.at(bits).slots();
  std::vector<Ball> values(tape_.code.size());
  for (ValueId id = 0; id < values.size(); ++id) {
    const auto [op, left, right] = tape_.code[id];
    if (op == TapeOp::kSlot) {
      values[id] = slots[left];
    } else if (op == TapeOp::kState) {
      values[id] = z;
    } else if (op == TapeOp::kPolynomial) {
      std::ranges::move(formula().solved.value().polynomial.derivatives(values[left], 2, bits),
                        values.begin() + id);
    } else if (!sheet.empty() && sheet[id] != 0 && along_cut(op, values[left]).real() > 0) {
      values[id] = continued(op, values[left], sheet[id], bits);
    } else {
      apply_instruction(tape_, id, values, bits);
    }
  }
  return values;
}

BallFormula::Value BallFormula::at(const Ball& z, slong bits, const Sheet& sheet) const {
  const std::vector<Ball> all = values(z, bits, sheet);
  return {all[tape_.outputs[0]], all[tape_.outputs[1]]};
}

BallPolynomial BallFormula::series(const Ball& z, int terms, slong bits, const Sheet& sheet) const {
  const std::vector<Ball> firsts = values(z, bits, sheet);
  std::vector<BallPolynomial> all(tape_.code.size());
  for (ValueId id = 0; id <= tape_.outputs[0]; ++id) {
    const auto [op, left, right] = tape_.code[id];
    acb_poly_struct* result = all[id].get();
    switch (op) {
      case TapeOp::kState:
        acb_poly_set_coeff_si(result, 1, 1);
        [[fallthrough]];
      case TapeOp::kSlot:
        acb_poly_set_coeff_acb(result, 0, firsts[id].get());
        break;
      case TapeOp::kAdd:
        acb_poly_add(result, all[left].get(), all[right].get(), bits);
        break;
      case TapeOp::kSubtract:
        acb_poly_sub(result, all[left].get(), all[right].get(), bits);
        break;
      case TapeOp::kMultiply:
        // The fast product would drown the small coefficients in the errors of the large ones.
        acb_poly_mullow_classical(result, all[left].get(), all[right].get(), terms, bits);
        break;
      case TapeOp::kDivide:
        acb_poly_div_series(result, all[left].get(), all[right].get(), terms, bits);
        break;
      case TapeOp::kNegate:
        acb_poly_neg(result, all[left].get());
        break;
      case TapeOp::kExp:
        acb_poly_exp_series(result, all[left].get(), terms, bits);
        break;
      case TapeOp::kSin: {
        const std::vector<Ball> sine = harmonic_derivatives({&firsts[id], 2}, terms + 1);
        all[id] = composed(std::span(sine).first(terms), all[left], bits);
        all[id + 1] = composed(std::span(sine).last(terms), all[left], bits);
        break;
      }
      case TapeOp::kSinc: {
        // Its further results serve f' alone.
        std::vector<Ball> derivatives(terms);
        sinc_derivatives(firsts[left], derivatives, bits);
        all[id] = composed(derivatives, all[left], bits);
        break;
      }
      case TapeOp::kLog:
      case TapeOp::kSqrt:
      case TapeOp::kAsinh:
      case TapeOp::kAtanh:
        all[id] = series_from_value(op, all[left], firsts[id], terms, bits);
        break;
      case TapeOp::kFurther:
        break;
      case TapeOp::kIsZero:
      case TapeOp::kConjugate:
      case TapeOp::kRealPart:
      case TapeOp::kWhere:
        throw std::logic_error("only an analytic formula has a series");
      case TapeOp::kPolynomial:
        throw std::logic_error("a polynomial's multiplicities are known without its series");
    }
  }
  return all[tape_.outputs[0]];
}

std::vector<Sheet> BallFormula::sheets_at(const Ball& z) const {
  if (!has_cuts_) {
    return {Sheet()};
  }
  constexpr double kCloseAngle = 0.01;
  const std::vector<Ball> all = values(z, acb_bits(z.get()) + FLINT_BITS, {});
  std::vector<Sheet> sheets(2, Sheet(all.size()));
  for (ValueId id = 0; id < all.size(); ++id) {
    const Instruction& instruction = tape_.code[id];
    if (has_cut(instruction)) {
      // The part of the value that changes its sign at the cut.
      const arb_struct* part = instruction.op == TapeOp::kAsinh ? acb_realref(all[id].get())
                                                                : acb_imagref(all[id].get());
      sheets[0][id] = arf_sgn(arb_midref(part)) < 0 ? -1 : 1;
      const double angle = std::arg(along_cut(instruction.op, all[instruction.left]));
      sheets[1][id] = std::abs(angle) < kCloseAngle ? -sheets[0][id] : sheets[0][id];
    }
  }
  sheets.resize(sheets[0] == sheets[1] ? 1 : 2);
  return sheets;
}

std::vector<Sheet> BallFormula::analytic_sheets_on(const Ball& box, slong bits) const {
  constexpr std::size_t kMostSheets = 32;
  std::vector<Sheet> sheets{Sheet(tape_.code.size())};
  for (std::size_t index = 0; index < sheets.size(); ++index) {
    std::vector<Ball> all = values(box, bits, sheets[index]);
    for (ValueId id = 0; id < all.size(); ++id) {
      const auto [op, left, right] = tape_.code[id];
      if (info_of(op).operands == 0 || sheets[index][id] != 0) {
        continue;
      }
      const Contact contact = contact_of(op, all[info_of(op).operands > 1 ? right : left]);
      if (contact == Contact::kSingular || sheets.size() > kMostSheets) {
        return {};
      }
      if (contact == Contact::kAcrossCut) {
        sheets[index][id] = -1;
        sheets.push_back(sheets[index]);
        sheets[index][id] = 1;
        all = values(box, bits, sheets[index]);
      }
    }
  }
  return sheets;
}

}  // namespace basins
