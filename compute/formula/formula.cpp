#include "compute/formula/formula.h"

#include <algorithm>
#include <utility>

#include "compute/base/formatted.h"
#include "compute/formula/factoring.h"
#include "compute/formula/general_formula.h"
#include "compute/syntax/parser.h"
#include "compute/syntax/printer.h"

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

}  // namespace

bool Formula::is_reading_of(std::string_view other_text, const Parameters& values) const {
  return text == other_text && std::ranges::all_of(parameters, [&](const auto& own) {
           const auto found = values.find(own.first);
           return found != values.end() && found->second == own.second;
         });
}

std::shared_ptr<const Formula> read_formula(std::string_view text, const Parameters& parameters,
                                            const std::stop_token& stop) {
  ParsedFormula parsed = parse_formula(text);
  Parameters own = own_parameters(parsed, parameters);
  Formula formula{.text = std::string(text),
                  .reading = print(parsed.expression, parsed.top),
                  .notes = std::move(parsed.notes),
                  .expression = std::move(parsed.expression),
                  .top = parsed.top,
                  .variable = std::move(parsed.variable),
                  .parameters = std::move(own)};
  const auto [expression, top] = substituted(formula);
  if (is_polynomial(*expression, top, stop)) {
    formula.solved = solve(to_polynomial(expression, top, stop), formula.notes, stop);
  } else {
    check_general_formula(*expression, top, stop);
  }
  return std::make_shared<const Formula>(std::move(formula));
}

std::vector<std::string> formula_parameters(std::string_view text) {
  const ParsedFormula parsed = parse_formula(text);
  std::vector<std::string> names;
  std::ranges::remove_copy(parsed.expression.symbols(), std::back_inserter(names), parsed.variable);
  return names;
}

}  // namespace basins
