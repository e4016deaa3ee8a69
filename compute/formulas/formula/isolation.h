#pragma once

#include <stop_token>

#include "compute/formulas/syntax/expression.h"

namespace basins {

/// Whether a function that is not analytic seems to have zeros that are not isolated: its Jacobian
/// is singular at each of some arbitrary points, or Newton's method leads from one of them to a
/// curve of zeros. Its only symbol is the variable. Throws Cancelled.
bool has_curve_of_zeros(const Expression& expression, NodeId top, const std::stop_token& stop);

}  // namespace basins
