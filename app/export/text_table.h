#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace basins {

/// Rows of words and figures, to be written in any format.
struct TextTable {
  using Row = std::vector<std::string>;

  Row headings;
  /// The first columns hold text that users typed, and the others numbers.
  std::size_t text_columns = 0;
  std::vector<Row> rows;
  /// Lines below it, which only text and LaTeX have.
  std::vector<std::string> notes;
};

enum class TableFormat : std::uint8_t { kText, kCsv, kJson, kLatex };

/// In JSON every cell is a string, since a figure may lie beyond the range of double.
std::string written_as(TableFormat format, const TextTable& table);

/// A cell that stays text in a spreadsheet.
std::string csv_text(std::string_view text);

}  // namespace basins
