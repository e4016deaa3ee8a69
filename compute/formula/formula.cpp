#include "compute/formula/formula.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "compute/algebra/find_zeros.h"
#include "compute/algebra/quick_poles.h"
#include "compute/algebra/wide.h"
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

std::vector<Zero> zeros_of(std::span<const FoundZero> found) {
  std::vector<Zero> zeros;
  zeros.reserve(found.size());
  for (const FoundZero& entry : found) {
    zeros.push_back(entry.zero);
  }
  restore_symmetry(zeros);
  return zeros;
}

/// Anticlockwise from the positive real axis, and outwards along each ray.
void sort_by_angle(std::span<Zero> zeros) {
  std::ranges::stable_sort(zeros, {}, [](const Zero& zero) {
    const Wide z = to_wide(zero.value);
    const long double angle = std::arg(z);
    // Rounded, so that noise does not decide the order along a ray.
    return std::pair(static_cast<float>(angle < 0 ? angle + 2 * std::numbers::pi : angle),
                     std::abs(z));
  });
}

/// The zeros of f'/f's numerator that lie on a root which several factors share.
void remove_poles_at(const FoundZero& root, std::vector<Zero>& poles) {
  for (int surplus = root.merged - 1; surplus > 0; --surplus) {
    const auto nearest = std::ranges::min_element(poles, {}, [&root](const Zero& pole) {
      return rough_abs(to_wide(subtract(pole.value, root.zero.value, FLINT_BITS)));
    });
    if (--nearest->multiplicity == 0) {
      poles.erase(nearest);
    }
  }
}

std::vector<Zero> find_poles(std::span<const Factor> factors, std::span<const FoundZero> found,
                             std::span<const Zero> roots, WorkBudget& budget,
                             const std::stop_token& stop) {
  if (roots.size() < 2) {
    return {};
  }
  if (std::optional<std::vector<Zero>> poles = quick_poles(roots, stop)) {
    restore_symmetry(*poles);
    return std::move(*poles);
  }
  const Factor numerator = log_derivative_numerator(factors, stop);
  std::vector<Zero> poles =
      zeros_of(find_zeros(separate_roots({&numerator, 1}, stop).factors, roots, budget, stop));
  for (const FoundZero& root : found) {
    remove_poles_at(root, poles);
  }
  return poles;
}

SolvedPolynomial solve(Polynomial polynomial, std::vector<std::string>& notes,
                       const std::stop_token& stop) {
  const SeparateFactors separate = separate_roots(polynomial.factors(), stop);
  WorkBudget budget;
  std::vector<FoundZero> found = find_zeros(separate.factors, {}, budget, stop);
  if (std::ranges::any_of(found, [](const FoundZero& root) { return root.merged > 1; })) {
    notes.emplace_back("Roots that a high precision cannot tell apart count as a multiple root.");
  }
  const auto typed_roots = std::ranges::count_if(
      found, [&](const FoundZero& root) { return root.factor < separate.typed_linear; });
  std::vector<Zero> roots = zeros_of(found);
  sort_by_angle(std::span(roots).subspan(typed_roots));
  std::vector<Zero> poles = find_poles(separate.factors, found, roots, budget, stop);
  return {std::move(polynomial), std::move(roots), std::move(poles)};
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

std::shared_ptr<const Formula> read_formula(std::string_view text, const std::stop_token& stop) {
  return read_formula(text, Parameters(), stop);
}

std::vector<std::string> formula_parameters(std::string_view text) {
  const ParsedFormula parsed = parse_formula(text);
  std::vector<std::string> names;
  std::ranges::remove_copy(parsed.expression.symbols(), std::back_inserter(names), parsed.variable);
  return names;
}

}  // namespace basins
