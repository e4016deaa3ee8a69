#include "compute/formulas/tape/translation.h"

#include <cmath>

#include "compute/formulas/syntax/formula_limits.h"

namespace basins {
namespace {

/// Not a number for any but the plain operations.
double arithmetic(Operation operation, double left, double right) {
  switch (operation) {
    case Operation::kNegate:
      return -left;
    case Operation::kAdd:
      return left + right;
    case Operation::kSubtract:
      return left - right;
    case Operation::kMultiply:
      return left * right;
    case Operation::kDivide:
      return left / right;
    case Operation::kPower:
      return right < 0 ? std::nan("") : std::pow(left, right);
    default:
      return std::nan("");
  }
}

}  // namespace

Translation::Translation(Graph& graph, const Expression& expression, Field field)
    : graph_(graph), expression_(expression), field_(field), numbers_(expression.size()) {
  for (NodeId id = 0; id < expression.size(); ++id) {
    if (expression[id].operation == Operation::kNumber) {
      numbers_[id] = graph.number(expression.number(id));
    }
    whole_.push_back(whole_value(id));
  }
}

std::optional<double> Translation::whole_value(NodeId id) const {
  const auto [operation, left, right] = expression_[id];
  const int operands = info(operation).operands;
  double value = std::nan("");
  if (operation == Operation::kNumber && expression_.number(id).exponent() >= 0) {
    value = expression_.number(id).to_double();
  } else if (operands > 0 && whole_[left] && (operands == 1 || whole_[right])) {
    value = arithmetic(operation, *whole_[left], whole_[right].value_or(0));
  }
  const bool is_whole = std::abs(value) <= kMaxExponent && value == std::round(value);
  return is_whole ? std::optional(value) : std::nullopt;
}

std::vector<Jet> Translation::translate(int order, const SymbolValue& symbol_value) {
  Calculus calculus(graph_, order, field_);
  std::vector<Jet> values(expression_.size());
  for (NodeId id = 0; id < values.size(); ++id) {
    const auto [operation, left, right] = expression_[id];
    if (operation == Operation::kNumber) {
      values[id] = {numbers_[id]};
    } else if (operation == Operation::kSymbol) {
      values[id] = symbol_value(id, values);
    } else if (operation == Operation::kPower && expression_[left].operation == Operation::kE) {
      values[id] = calculus.apply(Operation::kExp, values[right], {});
    } else if (operation == Operation::kPower && whole_[right] && !expression_.is_constant(left)) {
      values[id] = calculus.whole_power(values[left], static_cast<std::int64_t>(*whole_[right]));
    } else {
      values[id] = calculus.apply(operation, values[left], values[right]);
    }
  }
  return values;
}

}  // namespace basins
