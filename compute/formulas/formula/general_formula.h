#pragma once

#include <cstdint>
#include <stop_token>

#include "compute/formulas/syntax/expression.h"

// These take every symbol for the variable, and throw InputError or Cancelled.

namespace basins {

/// Whether `top` has the form of a polynomial or a constant.
bool is_polynomial(const Expression& expression, NodeId top, const std::stop_token& stop);

enum class Variation : std::uint8_t { kConstant, kVaries };

/// Refuses a formula that is past the limits, or has no value anywhere.
Variation check_general_formula(const Expression& expression, NodeId top,
                                const std::stop_token& stop);

/// Whether conj, abs and the like are taken only of constants.
bool is_analytic(const Expression& expression);

}  // namespace basins
