#pragma once

#include <span>
#include <string_view>

#include "app/io/table.h"

namespace basins {

/// Whether the text is a real number as some country writes it: 1234.5, 1,234.5, 1.234,5, 1 234,5.
bool is_local_number(std::string_view text);

/// Gives the cells a decimal point, and drops their thousands separators. All the cells together
/// tell which mark is the decimal one; where they leave it open, as in 1,234, `expect_comma` does,
/// or else InputError is thrown.
void standardise_numbers(std::span<TableRow> rows, bool expect_comma);

}  // namespace basins
