#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "compute/formulas/syntax/parser.h"

namespace basins {

/// Reads "F; G": two real equations in x and y. Empty unless a ';' stands between two parts of the
/// text, whose tokens these are. Throws InputError.
std::optional<ParsedFormula> parse_system(std::string_view text, std::span<const Token> tokens);

}  // namespace basins
