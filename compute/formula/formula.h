#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "compute/algebra/zero.h"
#include "compute/base/ball.h"
#include "compute/formula/parameters.h"
#include "compute/formula/polynomial.h"
#include "compute/syntax/expression.h"

namespace basins {

/// A polynomial of degree 1 or more, with the points that shape its Newton map.
struct SolvedPolynomial {
  Polynomial polynomial;
  /// Those typed as linear factors come first, in the typed order; the others follow by angle.
  /// Each is right to 2^-60 of its modulus and of its distance to the nearest other root.
  std::vector<Zero> roots;
  /// The zeros of f' that are not roots: the poles of Newton's map. Their multiplicities add up
  /// to roots.size() - 1. Each is right to 2^-40 of its distance to the nearest root or pole.
  std::vector<Zero> poles;
};

/// What a formula's text means. Immutable, so threads may share it.
struct Formula {
  /// As typed.
  std::string text;
  /// The reading that was taken, in plain notation.
  std::string reading;
  /// How any doubtful part was read.
  std::vector<std::string> notes;
  /// Present if the formula is a polynomial, once its parameters have their values.
  std::optional<SolvedPolynomial> solved;

  /// As parsed: its symbols are the variable and the parameters.
  Expression expression;
  NodeId top = 0;
  std::string variable;
  /// The formula's own parameters, with the values that were used.
  Parameters parameters;

  /// Whether read_formula() would give this formula again.
  [[nodiscard]] bool is_reading_of(std::string_view other_text, const Parameters& values) const;
};

/// Reads a formula, and solves it if it is a polynomial. Each of its parameters needs a value.
/// Throws InputError, with the place where there is one, or Cancelled.
std::shared_ptr<const Formula> read_formula(std::string_view text, const Parameters& parameters,
                                            const std::stop_token& stop = {});
std::shared_ptr<const Formula> read_formula(std::string_view text,
                                            const std::stop_token& stop = {});

/// The names of the parameters, in order of appearance. Only parses. Throws InputError.
std::vector<std::string> formula_parameters(std::string_view text);

}  // namespace basins
