#include "compute/formulas/formula/formula.h"

#include <algorithm>
#include <utility>

#include "base/formatted.h"
#include "compute/formulas/formula/factoring.h"
#include "compute/formulas/formula/general_formula.h"
#include "compute/formulas/formula/isolation.h"
#include "compute/formulas/syntax/parser.h"
#include "compute/formulas/syntax/printer.h"

namespace basins {
namespace {

Parameters own_parameters(const ParsedFormula& parsed, const Parameters& given) {
  const Expression& expression = parsed.expression;
  Parameters own;
  for (NodeId id = 0; id < expression.size(); ++id) {
    if (expression[id].operation != Operation::kSymbol ||
        expression.symbol(id) == parsed.variable) {
      continue;
    }
    const auto found = given.find(expression.symbol(id));
    if (found == given.end()) {
      throw InputError(formatted("The variable is {0}, and the parameter '{1}' has no value. Put a "
                                 "number there, or pass one such as --param {1}=1.",
                                 parsed.variable, expression.symbol(id)),
                       expression.place(id));
    }
    own.insert(*found);
  }
  return own;
}

/// The formula with numbers in place of its parameters, and its top.
std::pair<std::shared_ptr<const Expression>, NodeId> substituted(const Formula& formula) {
  const Expression& source = formula.expression;
  Expression result;
  std::vector<NodeId> copies(source.size());
  for (NodeId id = 0; id < source.size(); ++id) {
    const auto [operation, left, right] = source[id];
    const TextSpan place = source.place(id);
    if (operation == Operation::kNumber) {
      copies[id] = result.add_number(source.number(id), place);
    } else if (operation != Operation::kSymbol) {
      copies[id] = result.add({operation, copies[left], copies[right]}, place);
    } else if (source.symbol(id) == formula.variable) {
      copies[id] = result.add_symbol(formula.variable, place);
    } else {
      copies[id] = result.add_number(formula.parameters.at(source.symbol(id)), place);
    }
  }
  return {std::make_shared<const Expression>(std::move(result)), copies[formula.top]};
}

ParsedFormula parse_as(std::string_view text, bool is_map) {
  return is_map ? parse_map(text) : parse_formula(text);
}

Formula unsolved(std::string_view text, bool is_map, const Parameters& parameters) {
  ParsedFormula parsed = parse_as(text, is_map);
  Parameters own = own_parameters(parsed, parameters);
  const bool has_equations = !parsed.equations.empty();
  for (const auto& [name, value] : own) {
    if (has_equations && value.im.sign() != 0) {
      throw InputError(formatted(
          "The parameters of a system are real. So {} has no imaginary part, and no plane.", name));
    }
  }
  return {.text = std::string(text),
          .is_map = is_map,
          .has_equations = has_equations,
          .reading = has_equations ? parsed.equations : print(parsed.expression, parsed.top),
          .notes = std::move(parsed.notes),
          .expression = std::move(parsed.expression),
          .top = parsed.top,
          .variable = std::move(parsed.variable),
          .parameters = std::move(own)};
}

}  // namespace

bool Formula::is_reading_of(std::string_view other_text, bool as_map,
                            const Parameters& values) const {
  return text == other_text && is_map == as_map &&
         std::ranges::all_of(parameters, [&](const auto& own) {
           const auto found = values.find(own.first);
           return found != values.end() && found->second == own.second;
         });
}

std::shared_ptr<const Formula> read_formula(std::string_view text, const Parameters& parameters,
                                            const std::stop_token& stop) {
  Formula formula = unsolved(text, false, parameters);
  const auto [expression, top] = substituted(formula);
  if (is_polynomial(*expression, top, stop)) {
    formula.solved = solve(to_polynomial(expression, top, stop), formula.notes, stop);
  } else if (check_general_formula(*expression, top, stop) == Variation::kConstant) {
    throw InputError("This is a constant, which has no roots to find. Try z^3 - 1.");
  }
  formula.is_system = !is_analytic(*expression);
  if (formula.is_system && has_curve_of_zeros(*expression, top, stop)) {
    throw InputError(formatted("{} do not cross in single points, so the zeros are not isolated.",
                               formula.has_equations
                                   ? "These two equations"
                                   : "The curves on which its real and its imaginary part vanish"));
  }
  return std::make_shared<const Formula>(std::move(formula));
}

std::shared_ptr<const Formula> read_map(std::string_view text, const Parameters& parameters,
                                        const std::stop_token& stop) {
  Formula map = unsolved(text, true, parameters);
  const auto [expression, top] = substituted(map);
  if (expression->is_constant(top)) {
    throw InputError(
        formatted("This map does not depend on {0}, so all its orbits are the same. Try {0}^2 + c.",
                  map.variable));
  }
  // A family may have a constant member, as c z (1 - z) has at c = 0.
  check_general_formula(*expression, top, stop);
  return std::make_shared<const Formula>(std::move(map));
}

std::vector<std::string> formula_parameters(std::string_view text, bool is_map) {
  const ParsedFormula parsed = parse_as(text, is_map);
  std::vector<std::string> names;
  std::ranges::remove_copy(parsed.expression.symbols(), std::back_inserter(names), parsed.variable);
  return names;
}

std::optional<std::string> multibrot_parameter(std::string_view text) {
  const ParsedFormula parsed = parse_formula(text);
  const Expression& expression = parsed.expression;
  const auto is_symbol = [&](NodeId id) { return expression[id].operation == Operation::kSymbol; };
  const auto is_variable = [&](NodeId id) {
    return is_symbol(id) && expression.symbol(id) == parsed.variable;
  };
  const auto is_parameter = [&](NodeId id) { return is_symbol(id) && !is_variable(id); };
  const auto is_power = [&](NodeId id) {
    const auto [operation, left, right] = expression[id];
    if (operation == Operation::kPower) {
      return is_variable(left) && (expression.is_constant(right) || is_parameter(right));
    }
    return operation == Operation::kMultiply && is_variable(left) && is_variable(right);
  };
  const auto [operation, left, right] = expression[parsed.top];
  for (const auto& [power, constant] : {std::pair(left, right), std::pair(right, left)}) {
    if (operation == Operation::kAdd && is_power(power) && is_parameter(constant)) {
      return expression.symbol(constant);
    }
  }
  return std::nullopt;
}

}  // namespace basins
