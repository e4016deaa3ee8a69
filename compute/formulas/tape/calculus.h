#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/graph.h"

namespace basins {

/// A value and its derivatives, in order.
using Jet = std::array<Term, kMaxDerivative + 1>;

/// Over the reals, a function has no value outside its domain.
enum class Field : std::uint8_t { kComplex, kReal };

/// The rules of differentiation, carried forward through one expression up to one order. Through a
/// function that is not analytic, they hold for derivatives by a real variable.
class Calculus {
 public:
  Calculus(Graph& graph, int order, Field field) : graph_(graph), order_(order), field_(field) {}

  /// Any operation but kNumber and kSymbol.
  Jet apply(Operation operation, const Jet& a, const Jet& b);
  Jet whole_power(const Jet& base, std::int64_t exponent);

 private:
  Jet sum(const Jet& a, const Jet& b);
  Jet scaled(const Term& factor, const Jet& a);
  Jet product(const Jet& a, const Jet& b);
  Jet quotient(const Jet& a, const Jet& b);
  Jet power(const Jet& base, const Jet& exponent);
  Jet function(Operation operation, const Jet& x);
  Jet real_function(Operation operation, const Jet& x);
  [[nodiscard]] bool is_real(const Term& x) const;
  /// x, with no value where the field has none for this function of it.
  Jet within_domain(Operation operation, Jet x);
  /// A function that is no mere rotation of another.
  Jet basic_function(Operation operation, const Jet& x);
  /// g(x), from g's own derivatives at x's value.
  Jet chain(const Jet& g, const Jet& x);

  /// After the first `count`, the k-th is next(those before it, k).
  template <class Next>
  Jet by_recurrence(Jet known, int count, const Next& next);

  // Each gives a function's own derivatives at x.
  Jet own_derivatives(Operation operation, const Term& x);
  Jet tangent(const Term& numerator, const Term& denominator, double sign);
  Jet inverse_hyperbolic(const Term& value, const Term& x, const Term& root);

  Graph& graph_;
  int order_;
  Field field_;
  /// The operand of each sine, by the sine's instruction.
  std::map<ValueId, Jet> angles_;
};

}  // namespace basins
