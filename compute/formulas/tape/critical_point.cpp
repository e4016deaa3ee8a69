#include "compute/formulas/tape/critical_point.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/formatted.h"
#include "compute/formulas/algebra/rational_function.h"
#include "compute/formulas/syntax/formula_limits.h"

namespace basins {
namespace {

/// Empty for a function of z that is not rational.
using ExactValue = std::optional<RationalFunction>;

bool is_always_rational(Operation operation) {
  return operation <= Operation::kI || operation == Operation::kNegate ||
         (operation >= Operation::kAdd && operation <= Operation::kMultiply);
}

/// A step as a RationalFunction. The pixel is an unknown, and so is each part that is neither
/// rational nor a function of z, such as pi or exp(c).
class ExactStep {
 public:
  explicit ExactStep(const PlaneStep& step)
      : step_(step),
        zero_(1 + most_unknowns(step.formula.expression) + most_unknowns(step.method.expression)),
        unknowns_{step.pixel_value} {
    const Formula& formula = step.formula;
    derivatives_ = {values_of(formula.expression, step.formula_values, true, [&](NodeId id, auto) {
      return symbol_value(formula.expression.symbol(id), formula.variable);
    })[formula.top]};
    next_ = values_of(step.method.expression, step.method_values, false,
                      std::bind_front(&ExactStep::method_symbol, this))[step.method.next];
  }

  [[nodiscard]] const ExactValue& f() const { return derivatives_.front(); }
  [[nodiscard]] const ExactValue& next() const { return next_; }

  /// Whether there are unknowns beside the pixel.
  [[nodiscard]] bool has_constants() const { return unknowns_.size() > 1; }

  [[nodiscard]] Coefficients in_graph(Graph& graph, const RationalFunction& polynomial) const {
    constexpr std::size_t kInstructionsOfTerm = 3;
    const auto terms = polynomial.terms();
    if (terms.size() * kInstructionsOfTerm > kMaxInstructions) {
      throw RationalFunction::TooLarge();
    }
    Coefficients coefficients;
    for (const auto& [powers, number] : terms) {
      Term term = graph.number(number);
      for (std::size_t k = 0; k < unknowns_.size(); ++k) {
        term = graph.multiply(term, graph.power(unknowns_[k], powers[1 + k]));
      }
      Term& sum = coefficients[static_cast<int>(powers.front())];
      sum = graph.add(sum, term);
    }
    return coefficients;
  }

 private:
  using SymbolValue = std::function<ExactValue(NodeId, std::span<const ExactValue> earlier)>;

  static int most_unknowns(const Expression& expression) {
    int count = 0;
    for (NodeId id = 0; id < expression.size(); ++id) {
      const auto [operation, left, right] = expression[id];
      const bool is_plain_power = operation == Operation::kPower &&
                                  expression[right].operation == Operation::kNumber &&
                                  expression.number(right).exponent() >= 0;
      count += is_always_rational(operation) || is_plain_power ? 0 : 1;
    }
    return count;
  }

  [[nodiscard]] ExactValue symbol_value(const std::string& name, std::string_view variable) const {
    if (name == variable) {
      return zero_.z();
    }
    return name == step_.pixel ? zero_.unknown(0) : zero_.number(step_.parameters.at(name));
  }

  ExactValue method_symbol(NodeId id, std::span<const ExactValue> earlier) {
    const Method& method = step_.method;
    if (const auto call = std::ranges::find(method.calls, id, &Method::Call::symbol);
        call != method.calls.end()) {
      const ExactValue& point = earlier[call->point];
      if (!f() || !point) {
        return std::nullopt;
      }
      while (std::ssize(derivatives_) <= call->derivative) {
        derivatives_.emplace_back(derivatives_.back().value().derivative());
      }
      return derivatives_[call->derivative].value().at(*point);
    }
    if (std::ranges::count(method.zero_tests, id, &Method::ZeroTest::symbol) > 0) {
      return zero_;
    }
    if (std::ranges::count(method.kept, id, &Method::Kept::symbol) > 0) {
      return std::nullopt;
    }
    return symbol_value(method.expression.symbol(id), "z");
  }

  [[nodiscard]] static ExactValue arithmetic(Operation operation, const RationalFunction& left,
                                             const RationalFunction& right) {
    const std::int64_t exponent = right.as_whole_number().value_or(kMaxExponent + 1);
    if (operation == Operation::kAdd || operation == Operation::kSubtract) {
      return operation == Operation::kAdd ? left + right : left - right;
    }
    if (operation == Operation::kMultiply) {
      return left * right;
    }
    if (operation == Operation::kDivide && !right.is_zero()) {
      return left / right;
    }
    if (operation == Operation::kPower && std::abs(exponent) <= kMaxExponent &&
        (exponent >= 0 || !left.is_zero())) {
      return left.power(exponent);
    }
    return std::nullopt;
  }

  ExactValue value_of(Operation operation, const ExactValue& left, const ExactValue& right,
                      const Term& in_graph) {
    if (!left || !right) {
      return std::nullopt;
    }
    if (operation == Operation::kI) {
      return zero_.number({{}, Decimal(1.0)});
    }
    if (operation == Operation::kNegate) {
      return zero_ - *left;
    }
    ExactValue value = arithmetic(operation, *left, *right);
    if (!value && !left->varies() && !right->varies()) {
      value = zero_.unknown(static_cast<int>(unknowns_.size()));
      unknowns_.push_back(in_graph);
    }
    return value;
  }

  /// A method is left with i as an unknown, so that what cancels for every f does cancel.
  std::vector<ExactValue> values_of(const Expression& expression, std::span<const Jet> in_graph,
                                    bool resolves_i, const SymbolValue& symbol) {
    std::vector<ExactValue> values;
    for (NodeId id = 0; id < expression.size(); ++id) {
      const auto [operation, left, right] = expression[id];
      const int operands = info(operation).operands;
      ExactValue value;
      if (operation == Operation::kNumber) {
        value = zero_.number({expression.number(id), {}});
      } else if (operation == Operation::kSymbol) {
        value = symbol(id, values);
      } else {
        value = value_of(operation, operands > 0 ? values[left] : zero_,
                         operands > 1 ? values[right] : zero_, in_graph[id][0]);
      }
      values.push_back(value && resolves_i ? value->with_i_squared_resolved() : value);
    }
    return values;
  }

  const PlaneStep& step_;
  RationalFunction zero_;
  std::vector<Term> unknowns_;
  /// f, and as many as have been needed.
  std::vector<ExactValue> derivatives_;
  ExactValue next_;
};

std::vector<RationalFunction> free_factors(const RationalFunction& map, const RationalFunction& f) {
  using Orbit = RationalFunction::Orbit;
  // Beyond this the test takes too long, and a start too many does no harm.
  constexpr std::int64_t kHighestTested = 5000;
  const auto orbit_of = [&](const RationalFunction& polynomial) {
    return polynomial.degree() > kHighestTested ? Orbit::kFree : map.orbit_of_zeros(polynomial);
  };
  const RationalFunction slope = map.derivative();
  if (slope.is_zero()) {
    return {};
  }
  // The roots are divided out first, since that is far quicker than finding them again.
  RationalFunction rest = slope.numerator();
  for (RationalFunction roots = rest.common_factor(f);
       roots.varies() && orbit_of(roots) == Orbit::kPeriodic; roots = rest.common_factor(f)) {
    rest = rest / roots;
  }
  // Multiple poles are critical too, and infinity may be.
  const RationalFunction below = map.denominator();
  const std::int64_t slope_below = slope.denominator().degree();
  bool reaches_infinity = slope_below < 2 * below.degree() || slope.degree() < slope_below - 2;
  std::vector<RationalFunction> factors;
  for (const RationalFunction& factor : rest.factors()) {
    const Orbit orbit = orbit_of(factor);
    reaches_infinity |= orbit == Orbit::kThroughPole;
    if (orbit == Orbit::kFree) {
      factors.push_back(factor);
    }
  }
  // Unless infinity is fixed, its image stands for all the orbits that pass it.
  if (reaches_infinity && map.degree() <= below.degree()) {
    const RationalFunction image =
        below.coefficient(below.degree()) * map.z() - map.coefficient(below.degree());
    if (orbit_of(image) == Orbit::kFree) {
      factors.push_back(image);
    }
  }
  return factors;
}

int degree_of(const Coefficients& polynomial) {
  return polynomial.empty() ? 0 : polynomial.rbegin()->first;
}

/// The polynomial's derivative of this order.
Term derivative_at(Graph& graph, const Coefficients& polynomial, int order, const Term& z) {
  Term total;
  for (const auto& [power, coefficient] : polynomial) {
    double factor = 1;
    for (int k = 0; k < order; ++k) {
      factor *= power - k;
    }
    if (factor != 0) {
      total = graph.add(
          total, graph.multiply(graph.times(factor, coefficient), graph.power(z, power - order)));
    }
  }
  return total;
}

Term newton_step_on_product(Graph& graph, std::span<const Coefficients> polynomials,
                            const Term& z) {
  Term value = Term::exactly(1);
  Term slope;
  for (const Coefficients& polynomial : polynomials) {
    const Term own = derivative_at(graph, polynomial, 0, z);
    slope = graph.add(graph.multiply(slope, own),
                      graph.multiply(value, derivative_at(graph, polynomial, 1, z)));
    value = graph.multiply(value, own);
  }
  return graph.subtract(z, graph.divide(value, slope));
}

/// Laguerre's method finds a zero from almost anywhere.
Term laguerre_step(Graph& graph, const Coefficients& g, const Term& z) {
  const double degree = degree_of(g);
  const Term slope = graph.settled(derivative_at(graph, g, 1, z));
  const Term correction = graph.divide(derivative_at(graph, g, 0, z), slope);
  const Term bend = graph.divide(graph.multiply(correction, derivative_at(graph, g, 2, z)), slope);
  const Term radicand = graph.subtract(Term::exactly((degree - 1) * (degree - 1)),
                                       graph.times(degree * (degree - 1), bend));
  const Term divisor = graph.add(Term::exactly(1), graph.function(TapeOp::kSqrt, radicand));
  return graph.subtract(z, graph.divide(graph.times(degree, correction), divisor));
}

int count_zeros(std::span<const Coefficients> polynomials) {
  int count = 0;
  for (const Coefficients& polynomial : polynomials) {
    count += degree_of(polynomial);
  }
  return count;
}

}  // namespace

std::vector<Coefficients> critical_polynomials(Graph& graph, const PlaneStep& step) {
  const auto refusal = [](std::string_view reason) {
    return InputError(formatted("{}, so type a start for this plane.", reason));
  };
  std::vector<Coefficients> polynomials;
  try {
    const ExactStep exact(step);
    if (!exact.f() || !exact.next()) {
      throw refusal("Critical points are found only where a step is a rational function of z");
    }
    for (const RationalFunction& factor : free_factors(*exact.next(), *exact.f())) {
      if (Coefficients polynomial = exact.in_graph(graph, factor); degree_of(polynomial) > 0) {
        polynomials.push_back(std::move(polynomial));
      }
    }
  } catch (const RationalFunction::TooLarge&) {
    throw refusal("This step is too large to work out its critical points");
  }
  if (polynomials.empty()) {
    throw refusal("This step has no free critical point");
  }
  return polynomials;
}

std::optional<RationalStep> rational_step(const Method& method, const Formula& formula,
                                          Parameters parameters) {
  if (formula.solved) {
    parameters.try_emplace("n", DecimalComplex{Decimal(formula.solved->polynomial.degree()), {}});
  }
  const std::vector<Jet> unused(std::max(method.expression.size(), formula.expression.size()));
  try {
    const ExactStep exact({method, formula, unused, unused, parameters, "", {}});
    if (!exact.next() || exact.has_constants()) {
      return std::nullopt;
    }
    const RationalFunction map = exact.next()->with_i_squared_resolved();
    const auto text_of = [](const RationalFunction& polynomial) {
      std::string text;
      for (const auto& [powers, number] : polynomial.terms()) {
        text += formatted("+({})z^{}", number.to_string(), powers.front());
      }
      return polynomial.degree() > 0 ? text : "";
    };
    const auto quotient_of = [&](const RationalFunction& whole) {
      return RationalStep::Quotient{text_of(whole), text_of(whole.denominator())};
    };
    const RationalFunction slope = map.derivative();
    if (std::max({map.degree(), slope.degree(), slope.denominator().degree()}) >= kMaxDegree) {
      return std::nullopt;
    }
    return RationalStep{quotient_of(map - map.z()), quotient_of(slope),
                        map.degree() - map.denominator().degree()};
  } catch (const RationalFunction::TooLarge&) {
    return std::nullopt;
  }
}

FirstIterate zeros_of(Graph& graph, std::span<const Coefficients> polynomials,
                      std::optional<int> index, const Term& guess) {
  FirstIterate first{.critical_points = count_zeros(polynomials)};
  if (index >= first.critical_points) {
    throw InputError(formatted("The last critical point of this plane is critical{}.",
                               first.critical_points - 1));
  }
  const int asked = index.value_or(0);
  if (index) {
    for (; *index >= degree_of(polynomials.front()); polynomials = polynomials.subspan(1)) {
      *index -= degree_of(polynomials.front());
    }
    polynomials = polynomials.first(1);
  }
  const int count = count_zeros(polynomials);
  if (index && count > kMaxStarts) {
    throw InputError(formatted(
        "critical{} is one of {} zeros of one polynomial, and no more than {} can be told apart.",
        asked, count, kMaxStarts));
  }
  const Coefficients& highest = *std::ranges::max_element(polynomials, {}, degree_of);
  if (count == 1) {
    const Term constant = highest.contains(0) ? highest.at(0) : Term();
    first.value = graph.times(-1, graph.divide(constant, highest.at(1)));
    return first;
  }
  first.is_guess = true;
  if (count > kMaxStarts) {
    first.value = laguerre_step(graph, highest, guess);
    return first;
  }
  first.value = newton_step_on_product(graph, polynomials, guess);
  first.count = count;
  first.only = index;
  return first;
}

}  // namespace basins
