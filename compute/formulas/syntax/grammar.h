#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compute/formulas/syntax/parser.h"

namespace basins {

/// Recursive descent, with loops for sums and products:
///   equation = sum ["=" sum]
///   sum      = product {("+" | "-") product}
///   product  = signed {("*" | "/") signed | power}
///   signed   = ("+" | "-") signed | power
///   power    = primary ["^" signed]
///   primary  = number | symbol | constant | "(" sum ")" | "|" sum "|" | function argument
class Parser {
 public:
  /// The tokens' words are resolved, and the last is kEnd.
  Parser(std::span<const Token> tokens, Expression& graph, std::vector<std::string>& notes,
         Scope* scope = nullptr)
      : tokens_(tokens), graph_(graph), notes_(notes), scope_(scope) {}

  // Each reads all the tokens. They throw InputError.
  NodeId value();
  NodeId equation();

 private:
  [[nodiscard]] const Token& peek() const;
  bool accept(TokenKind kind);
  void expect(TokenKind kind);
  /// Adds a node whose text runs from the token `first` to the last one read.
  NodeId make(const Node& node, std::size_t first);
  NodeId literal(double value);
  [[nodiscard]] bool is_number(NodeId id, double value) const;
  void note(std::string_view text);
  /// Whether a factor follows without a "*". A number does so only after a bracket.
  [[nodiscard]] bool factor_follows() const;

  NodeId sum();
  NodeId product();
  /// Counts a level of nesting for as long as `read` runs.
  NodeId nested(NodeId (Parser::*read)());
  NodeId signed_power();
  NodeId power();
  NodeId primary();
  void close(const Token& open);
  NodeId bracketed(bool by_bars);
  NodeId call_in_scope();
  Scope::Argument scoped_argument();

  // The built-in functions: function_calls.cpp.
  NodeId call();
  /// Without brackets it runs up to the next operator or function, as in "sin 2z cos z".
  NodeId argument();
  NodeId radical(std::size_t first);
  NodeId call_with_two_arguments(std::size_t first);
  NodeId logarithm_to_base(std::size_t first);

  std::span<const Token> tokens_;
  Expression& graph_;
  std::vector<std::string>& notes_;
  Scope* scope_;
  std::size_t next_ = 0;
  int depth_ = 0;
  /// There the next bar closes, and does not begin a factor.
  bool is_between_bars_ = false;
};

}  // namespace basins
