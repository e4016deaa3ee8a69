#pragma once

#include <string_view>

namespace basins {

/// Refuses the documents that toml++ 3.3 does not survive: a key with very many dots overflows
/// its stack, and most letters beyond ASCII reach undefined behaviour where it looks for a blank.
/// Throws InputError.
void check_safe_for_toml(std::string_view document);

}  // namespace basins
