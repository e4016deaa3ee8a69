#include <algorithm>
#include <initializer_list>
#include <optional>

#include "app/io/coefficients.h"
#include "app/io/table.h"
#include "compute/base/decimal.h"
#include "compute/base/errors.h"
#include "compute/base/formatted.h"
#include "compute/base/text.h"
#include "compute/formula/polynomial.h"

namespace basins {
namespace {

using Names = std::initializer_list<std::string_view>;

/// Runs `read` on a cell, and names its line if that fails.
template <typename Read>
auto read_cell(const TableRow& row, std::size_t column, const Read& read) {
  return naming_source(formatted("line {}", row.line), [&] {
    if (column >= row.cells.size() || row.cells[column].empty()) {
      throw InputError(formatted("column {} is empty; write 0 for a missing term", column + 1));
    }
    return read(row.cells[column]);
  });
}

struct Columns {
  std::optional<std::size_t> power;
  std::optional<std::size_t> re;
  std::optional<std::size_t> im;
};

Columns named_columns(const TableRow& header) {
  const auto column_named = [&](Names names) -> std::optional<std::size_t> {
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
      const std::string cell = lowered(header.cells[column]);
      const std::string word = cell.substr(0, cell.find_first_of(" _(.["));
      if (std::ranges::find(names, word) != names.end()) {
        return column;
      }
    }
    return std::nullopt;
  };
  Columns columns{column_named({"power", "degree", "exponent", "deg", "order", "k", "n"}),
                  column_named({"re", "real"}), column_named({"im", "imag", "imaginary"})};
  if (!columns.re) {
    columns.re =
        column_named({"coefficient", "coefficients", "coeff", "coeffs", "coef", "value", "a", "c"});
  }
  if (!columns.re && columns.power && !columns.im && header.cells.size() == 2) {
    columns.re = 1 - *columns.power;
  }
  return columns;
}

/// The power that a heading such as "z^3", "x", "a2" or "const" stands for.
std::optional<int> power_in_heading(const std::string& heading) {
  constexpr std::size_t kMostDigits = 4;
  std::string name = lowered(heading);
  if (name == "1" || name.starts_with("const")) {
    return 0;
  }
  if (name == "z" || name == "x") {
    return 1;
  }
  std::erase_if(name, [](char sign) { return sign == '^' || sign == '_' || sign == '*'; });
  const bool is_letter_and_number = name.find_first_of("0123456789") == 1 &&
                                    name.find_first_not_of("0123456789", 1) == std::string::npos &&
                                    name.size() <= 1 + kMostDigits;
  return is_letter_and_number ? std::optional(parse_whole_number(name.substr(1))) : std::nullopt;
}

/// Empty unless each heading names a power. Columns that are just numbered from 1 do not.
std::vector<int> powers_in_header(const TableRow& header) {
  std::vector<int> powers;
  bool certain = false;
  for (const std::string& cell : header.cells) {
    const std::optional<int> power = power_in_heading(cell);
    if (!power) {
      return {};
    }
    powers.push_back(*power);
    certain = certain || *power == 0 || cell.find('^') != std::string::npos;
  }
  return certain ? powers : std::vector<int>();
}

std::vector<std::string> read_row_of_powers(const TableRow& row, const std::vector<int>& powers) {
  Terms terms;
  for (std::size_t column = 0; column < powers.size(); ++column) {
    terms.add(powers[column], read_cell(row, column, coefficient_text));
  }
  return terms.highest_first();
}

std::vector<std::string> read_columns(const NumberTable& table, const Columns& columns) {
  Terms terms;
  std::vector<std::string> in_order;
  for (const TableRow& row : table.rows) {
    if (row.cells.size() > table.headings.back().cells.size()) {
      throw InputError(formatted("line {} has more columns than the header", row.line));
    }
    const std::string value =
        complex_coefficient_text(read_cell(row, *columns.re, coefficient_text),
                                 columns.im ? read_cell(row, *columns.im, coefficient_text) : "0");
    if (columns.power) {
      read_cell(row, *columns.power,
                [&](std::string_view power) { terms.add(parse_whole_number(power), value); });
    }
    in_order.push_back(value);
  }
  return columns.power ? terms.highest_first() : in_order;
}

std::vector<std::string> read_list(const std::vector<TableRow>& rows) {
  std::vector<std::string> values;
  for (const TableRow& row : rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      values.push_back(read_cell(row, column, coefficient_text));
    }
  }
  // A long list may be wrapped. Narrower or even rows are a table, whose meaning nothing tells.
  constexpr std::size_t kWidestTable = 3;
  const std::size_t width = rows.front().cells.size();
  const bool is_wrapped = width > kWidestTable && rows.back().cells.size() != width;
  if (rows.size() > 1 && values.size() > rows.size() && !is_wrapped) {
    throw InputError(
        "it has several rows and several columns, so its meaning is ambiguous; put the "
        "coefficients in one row or column, or add a header such as 're,im' or "
        "'power,coefficient'");
  }
  return values;
}

bool says_lowest_first(const std::string& remarks) {
  const auto first_of = [&](Names words) {
    std::size_t first = std::string::npos;
    for (const std::string_view word : words) {
      first = std::min(first, remarks.find(word));
    }
    return first;
  };
  return first_of({"lowest", "ascending", "increasing", "constant term first", "low to high"}) <
         first_of({"highest", "descending", "decreasing"});
}

}  // namespace

Coefficients read_coefficient_table(std::string_view text) {
  constexpr std::size_t kMostColumns = 10;
  const NumberTable table = read_number_table(text, kMostColumns * (kMaxDegree + 1));
  const TableRow header = table.headings.empty() ? TableRow() : table.headings.back();
  const std::vector<int> powers = powers_in_header(header);
  if (table.rows.size() == 1 && powers.size() == table.rows.front().cells.size()) {
    return {read_row_of_powers(table.rows.front(), powers)};
  }

  const Columns columns = named_columns(header);
  if (header.cells.size() == 1 && lowered(header.cells.front()) == "power") {
    throw InputError("it has a column of powers, but none of coefficients");
  }
  const bool has_columns = columns.re && table.rows.size() > 1 && header.cells.size() > 1 &&
                           (columns.power || columns.im || table.rows.front().cells.size() > 1);
  Coefficients result{has_columns ? read_columns(table, columns) : read_list(table.rows)};
  if (result.values.size() < 2) {
    throw InputError("a polynomial needs at least two coefficients");
  }
  if (!(has_columns && columns.power) && says_lowest_first(table.remarks)) {
    std::ranges::reverse(result.values);
    result.warnings.emplace_back(
        "The list was read from the lowest power up, as its heading says.");
  } else if (table.headings.size() > (columns.re ? 1U : 0U)) {
    result.warnings.push_back(formatted(
        "The numbers were read from line {} on; what comes before was taken for a heading.",
        table.rows.front().line));
  }
  return result;
}

}  // namespace basins
