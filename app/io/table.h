#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace basins {

struct TableRow {
  int line = 0;
  /// Without quotes or blanks around them.
  std::vector<std::string> cells;
};

/// A table of numbers as spreadsheets, programs and people save it.
struct NumberTable {
  /// The lines above the numbers: titles, and perhaps a header.
  std::vector<TableRow> headings;
  /// The comments and the headings, in lower case.
  std::string remarks;
  /// Their numbers have a decimal point and no thousands separator.
  std::vector<TableRow> rows;
};

/// Finds the delimiter and the decimal mark by itself, and drops blank lines, comments and empty
/// margins. Throws InputError where the text is ambiguous, or has more than `max_cells` cells.
NumberTable read_number_table(std::string_view text, std::size_t max_cells);

}  // namespace basins
