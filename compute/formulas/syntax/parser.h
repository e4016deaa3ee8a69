#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compute/formulas/syntax/expression.h"
#include "compute/formulas/syntax/lexer.h"

namespace basins {

/// Gives symbols their meaning, in a language that defines its own names.
class Scope {
 public:
  struct Argument {
    NodeId value = 0;
    std::span<const Token> tokens;
    /// For a comparison, whose value is the difference of its sides: whether it holds or fails
    /// where the real part of that is above 0.
    std::optional<bool> holds_if_positive;
  };

  virtual ~Scope() = default;

  /// Whether the symbol takes arguments, in brackets and between commas.
  [[nodiscard]] virtual bool is_called(const Token& symbol) const = 0;
  virtual NodeId value(const Token& symbol) = 0;
  virtual NodeId call(const Token& symbol, const Token& open,
                      std::span<const Argument> arguments) = 0;
};

/// Adds the value that the tokens spell to `graph`. Their words are resolved, and the last is kEnd.
/// Throws InputError.
NodeId parse_in_scope(std::span<const Token> tokens, Scope& scope, Expression& graph,
                      std::vector<std::string>& notes);

struct ParsedFormula {
  Expression expression;
  /// For an equation, the left side minus the right.
  NodeId top = 0;
  /// The one that a heading such as "f(x) =" names; or else z, x, w, t or the first letter.
  /// Any other symbol is a parameter.
  std::string variable;
  /// For two real equations "F; G", those in plain notation. The expression is then F + iG, with
  /// re(z) for x and im(z) for y.
  std::string equations;
  /// How any doubtful part was read.
  std::vector<std::string> notes;
};

/// Reads a formula as people type or paste it. Throws InputError, with the place. Symbols are
/// single letters, or one of `names`.
ParsedFormula parse_formula(std::string_view text, std::span<const std::string_view> names = {});

/// parse_formula() refuses products that look like something else, such as Ei(z) and z¹2. This puts
/// blanks between their factors. Throws InputError.
std::string with_products_spelled_out(std::string_view text,
                                      std::span<const std::string_view> names = {});

/// As parse_formula(), for the right side of z -> ..., which may also be written z = ... and is no
/// equation.
ParsedFormula parse_map(std::string_view text);

/// The same for a number such as "-2/3", "1+2j" or "sqrt(2)": any symbol is an error.
ParsedFormula parse_constant(std::string_view text);

}  // namespace basins
