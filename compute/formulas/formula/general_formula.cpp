#include "compute/formulas/formula/general_formula.h"

#include <array>
#include <cmath>
#include <optional>

#include "base/formatted.h"
#include "compute/formulas/formula/expansion.h"
#include "compute/formulas/syntax/formula_limits.h"

namespace basins {
namespace {

constexpr slong kConstantBits = 2048;

/// Throws InputError, with the place, if the constant has no value.
Ball value_of(const Expression& expression, NodeId id, ExpansionBudget& budget) {
  return expand_in_balls(expression, id, kConstantBits, budget).coefficient(0);
}

bool is_natural(const Ball& value) {
  const double whole = std::round(value.to_complex().real());
  return whole >= 0 && acb_contains(value.get(), Ball(whole).get()) != 0;
}

bool keeps_polynomials(const Expression& expression, const Node& node, ExpansionBudget& budget) {
  if (node.operation == Operation::kDivide) {
    return expression.is_constant(node.right);
  }
  if (node.operation == Operation::kPower) {
    return expression.is_constant(node.right) &&
           is_natural(value_of(expression, node.right, budget));
  }
  return !is_function(node.operation);
}

void check_constant_operands(const Expression& expression, NodeId id, ExpansionBudget& budget) {
  const Node& node = expression[id];
  if (expression.is_constant(id) || info(node.operation).operands < 2) {
    return;
  }
  if (expression.is_constant(node.left)) {
    value_of(expression, node.left, budget);
  }
  if (!expression.is_constant(node.right)) {
    return;
  }
  const Ball right = value_of(expression, node.right, budget);
  if (node.operation == Operation::kDivide && acb_contains_zero(right.get()) != 0) {
    throw InputError("This divides by zero.", expression.place(id));
  }
  if (node.operation == Operation::kPower && std::abs(right.to_complex()) > kMaxExponent) {
    throw InputError(formatted("An exponent can be at most {} in size.", kMaxExponent),
                     expression.place(node.right));
  }
}

/// From values at points of several sizes and directions, none of which is special. Nothing if
/// it has a value at none of them.
std::optional<Variation> probe(const Expression& expression, NodeId top, slong bits,
                               const std::stop_token& stop) {
  constexpr auto kPoints = std::to_array<std::complex<double>>(
      {{0.37, 0.61}, {0.83, -0.29}, {-1.13, 0.47}, {-0.0013, -0.0029}, {71.3, -97.1}});
  std::optional<Ball> first;
  for (const std::complex<double> point : kPoints) {
    throw_if_stopped(stop);
    const Ball z(point);
    const Ball value = expression.evaluate(top, {&z, 1}, bits);
    if (acb_is_finite(value.get()) == 0) {
      continue;
    }
    if (!first) {
      first = value;
    } else if (acb_overlaps(first->get(), value.get()) == 0) {
      return Variation::kVaries;
    }
  }
  return first ? std::optional(Variation::kConstant) : std::nullopt;
}

}  // namespace

bool is_polynomial(const Expression& expression, NodeId top, const std::stop_token& stop) {
  ExpansionBudget budget{stop};
  for (NodeId id = 0; id <= top; ++id) {
    if (!expression.is_constant(id) && !keeps_polynomials(expression, expression[id], budget)) {
      return false;
    }
  }
  return true;
}

Variation check_general_formula(const Expression& expression, NodeId top,
                                const std::stop_token& stop) {
  if (expression.size() > kMaxGeneralNodes) {
    throw InputError(formatted(
        "A map, or a formula that is not a polynomial, can have at most {} numbers and operations.",
        kMaxGeneralNodes));
  }
  ExpansionBudget budget{stop};
  for (NodeId id = 0; id <= top; ++id) {
    check_constant_operands(expression, id, budget);
  }
  constexpr slong kQuickBits = 128;
  if (probe(expression, top, kQuickBits, stop) == Variation::kVaries) {
    return Variation::kVaries;
  }
  const std::optional<Variation> variation = probe(expression, top, kConstantBits, stop);
  if (!variation) {
    throw InputError("This has no value anywhere, or one too large to work with.");
  }
  return *variation;
}

bool is_analytic(const Expression& expression) {
  for (NodeId id = 0; id < expression.size(); ++id) {
    if (!expression.is_constant(id) && !is_analytic(expression[id].operation)) {
      return false;
    }
  }
  return true;
}

}  // namespace basins
