#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/decimal.h"
#include "compute/formulas/formula/solving.h"
#include "compute/formulas/syntax/expression.h"

namespace basins {

/// The values of named parameters. A formula or a method takes those that it has.
using Parameters = std::map<std::string, DecimalComplex, std::less<>>;

/// What a formula's text means. Immutable, so threads may share it.
struct Formula {
  /// As typed.
  std::string text;
  /// Whether it is itself the map that is iterated, and not a function whose roots are sought.
  bool is_map = false;
  /// Whether it has no complex derivative, so that its real and imaginary parts are two equations
  /// in x and y; and whether it was typed as those.
  bool is_system = false;
  bool has_equations = false;
  /// The reading that was taken, in plain notation.
  std::string reading;
  /// How any doubtful part was read.
  std::vector<std::string> notes;
  /// Present if the formula is a polynomial, once its parameters have their values, and no map.
  std::optional<SolvedPolynomial> solved;

  /// As parsed: its symbols are the variable and the parameters.
  Expression expression;
  NodeId top = 0;
  std::string variable;
  /// The formula's own parameters, with the values that were used.
  Parameters parameters;

  /// Whether that text, read as a map or not, would give this formula again.
  [[nodiscard]] bool is_reading_of(std::string_view other_text, bool as_map,
                                   const Parameters& values) const;
};

/// Reads a formula, and solves it if it is a polynomial. Each of its parameters needs a value.
/// Throws InputError, with the place where there is one, or Cancelled.
std::shared_ptr<const Formula> read_formula(std::string_view text,
                                            const Parameters& parameters = {},
                                            const std::stop_token& stop = {});

/// The same for a map, of which nothing is solved.
std::shared_ptr<const Formula> read_map(std::string_view text, const Parameters& parameters = {},
                                        const std::stop_token& stop = {});

/// The names of the parameters, in order of appearance. Only parses. Throws InputError.
std::vector<std::string> formula_parameters(std::string_view text, bool is_map = false);

/// The name of c if the text has the form z^n + c. People who type that mostly mean the map, with
/// its Mandelbrot and Julia sets. Throws InputError.
std::optional<std::string> multibrot_parameter(std::string_view text);

}  // namespace basins
