#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "compute/formulas/tape/calculus.h"

namespace basins {

/// Adds an expression to a graph, any number of times. Its numbers are the same constants each
/// time.
class Translation {
 public:
  /// Gives a symbol's value, and may use those of the nodes before it.
  using SymbolValue = std::function<Jet(NodeId symbol, std::span<const Jet> earlier)>;

  Translation(Graph& graph, const Expression& expression, Field field = Field::kComplex);

  /// The value of every node, with its derivatives up to `order`.
  std::vector<Jet> translate(int order, const SymbolValue& symbol_value);

  /// The node's value, where plain arithmetic on typed numbers gives a whole one.
  [[nodiscard]] std::optional<double> whole(NodeId id) const { return whole_[id]; }

 private:
  [[nodiscard]] std::optional<double> whole_value(NodeId id) const;

  Graph& graph_;
  const Expression& expression_;
  Field field_;
  // By node.
  std::vector<Term> numbers_;
  std::vector<std::optional<double>> whole_;
};

}  // namespace basins
