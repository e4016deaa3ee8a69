#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compute/formulas/method/method.h"
#include "compute/formulas/method/names.h"
#include "compute/formulas/syntax/parser.h"

namespace basins {

/// The names and calls of a method that is being read. Its functions throw InputError.
class MethodScope : public Scope {
 public:
  explicit MethodScope(Method& method);

  /// The value of the right side of a line.
  NodeId read(std::span<const Token> tokens);
  void define(const Token& name, NodeId value);

  /// The text of the body must outlive this.
  void define_function(const Token& name, std::vector<std::string> arguments,
                       std::span<const Token> body);

  [[nodiscard]] bool is_called(const Token& symbol) const override;
  NodeId value(const Token& symbol) override;
  NodeId call(const Token& symbol, const Token& open, std::span<const Argument> arguments) override;

 private:
  struct Function {
    std::vector<std::string> arguments;
    std::vector<Token> body;
    /// The names as they were when it was defined.
    Definitions known;
  };

  NodeId value_of(const Function& function, std::span<const Argument> arguments);
  NodeId choice(const Token& symbol, std::span<const Argument> arguments);
  NodeId zero_test(const Token& symbol, std::span<const Argument> arguments);
  NodeId point_of(const Argument& argument);
  NodeId derivative_at(int derivative, NodeId point);
  NodeId divided_difference(std::span<const NodeId> points);

  Method& method_;
  Expression& graph_;
  Definitions defined_;
  /// By their spelling, so that a repeated call is one call even where it holds a number.
  Definitions points_;
  std::map<std::string, std::shared_ptr<const Function>, std::less<>> functions_;
  /// From 0! on.
  std::vector<NodeId> factorials_;
  /// How many tokens of functions have been read, for all their calls.
  std::size_t expanded_ = 0;
};

/// Finds the calls that a step needs, and those of them that the step before has made.
void count_evaluations(Method& method);

}  // namespace basins
