#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/calculus.h"

// The free critical points of a step that is a rational function R(z). They are the zeros of R',
// without those whose orbits are finite for every value of the parameter, as a root's is. Every
// other attracting cycle draws one of them in. They are worked out exactly, as the zeros of
// polynomials whose coefficients depend on the parameter.

namespace basins {

/// A step, with the value that each node of its two expressions has in a graph.
struct PlaneStep {
  const Method& method;
  const Formula& formula;
  std::span<const Jet> method_values;
  std::span<const Jet> formula_values;
  /// Of every parameter, and of n. The pixel's own is not used.
  const Parameters& parameters;
  std::string_view pixel;
  Term pixel_value;
};

/// By power of z, without those that are zero for every value of the parameter.
using Coefficients = std::map<int, Term>;

/// Irreducible ones, in a fixed order. Throws InputError if there is none, or if the step is not
/// rational.
std::vector<Coefficients> critical_polynomials(Graph& graph, const PlaneStep& step);

/// A step R(z) that is a rational function with typed numbers alone. Polynomials are in plain
/// notation, and empty if they are constant.
struct RationalStep {
  /// A numerator and a denominator. They may share zeros, where that takes i^2 = -1.
  using Quotient = std::array<std::string, 2>;

  /// R(z) - z and R'(z).
  Quotient move;
  Quotient slope;
  /// The degree of R's numerator less that of its denominator.
  std::int64_t growth = 0;
};

/// Empty for any other step, or one that is too large. `parameters` are all of the method's and the
/// formula's.
std::optional<RationalStep> rational_step(const Method& method, const Formula& formula,
                                          Parameters parameters);

/// How a plane's start tape finds a first iterate.
struct FirstIterate {
  Term value;
  /// See IterationCode.
  int count = 1;
  bool is_guess = false;
  /// See Iteration.
  std::optional<int> only;
  int critical_points = 0;
};

/// All the zeros of these polynomials, or the one with this index. Of more than kMaxStarts it is
/// the one that Laguerre's method reaches from the guess. Throws InputError.
FirstIterate zeros_of(Graph& graph, std::span<const Coefficients> polynomials,
                      std::optional<int> index, const Term& guess);

}  // namespace basins
