#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/ball.h"
#include "compute/formulas/formula/formula.h"
#include "compute/formulas/tape/tape.h"

namespace basins {

/// A method applied to a formula, with a value for every parameter. Immutable.
struct Iteration {
  std::shared_ptr<const Formula> formula;
  std::shared_ptr<const IterationCode> code;
  /// The same without those tests for 0 that guard a division. In float and double such a step has
  /// no value at a 0, and is tried again on wide numbers.
  std::shared_ptr<const IterationCode> ordinary_code;
  /// Only for a system: from the state to f, df/dx and df/dy, with the slots of the code.
  std::shared_ptr<const Tape> jacobian;
  /// The value of each slot, to at least this many bits.
  std::function<std::vector<Ball>(slong bits)> slots;
  /// Whether the method is z - f(z)/f'(z), however it was named.
  bool is_newton = false;
  /// In a parameter plane: the one of the code's starts that is followed, unless all are; and how
  /// many free critical points there are, unless the start was typed.
  std::optional<int> only_start;
  int critical_points = 0;

  [[nodiscard]] const std::shared_ptr<const IterationCode>& code_for(bool wide) const {
    return wide ? code : ordinary_code;
  }
};

}  // namespace basins
