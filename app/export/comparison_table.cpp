#include <algorithm>
#include <array>
#include <vector>

#include "app/export/statistics_text.h"
#include "compute/base/formatted.h"
#include "compute/scene/scene_iteration.h"

namespace basins {
namespace {

constexpr std::size_t kTextColumns = 2;
constexpr std::size_t kColumns = 8;
using Cells = std::array<std::string, kColumns>;

Cells headings() {
  return {"formula",     "method",        "unconverged",      "mean steps",
          "evaluations", "basin entropy", "boundary entropy", "dimension"};
}

std::string figure(const std::optional<double>& value, int decimals) {
  return value ? formatted("{:.{}f}", *value, decimals) : "";
}

Cells cells_of(const Statistics& row) {
  return {row.reading,
          method_in_words(row.scene),
          std::to_string(row.unconverged),
          figure(row.mean_steps, 4),
          figure(row.evaluations_per_point, 4),
          figure(row.basin_entropy, 4),
          figure(row.boundary_entropy, 4),
          figure(row.dimension ? row.dimension->value : std::nullopt, 3)};
}

/// A spreadsheet would run a cell that begins like a formula, but not after an apostrophe.
std::string csv_text(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r ") == 0 ? "\"'" : "\"";
  for (const char byte : text) {
    cell.append(byte == '"' ? 2 : 1, byte);
  }
  return cell + "\"";
}

std::string latex_text(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (std::string_view("#$%&_{}").find(byte) != std::string_view::npos) {
      escaped += {'\\', byte};
    } else if (std::string_view("\\^~<>|").find(byte) != std::string_view::npos) {
      escaped += formatted("\\symbol{{{}}}", static_cast<int>(byte));
    } else {
      escaped += byte == '\n' ? ' ' : byte;
    }
  }
  return escaped;
}

}  // namespace

std::string method_in_words(const Scene& scene) {
  std::string words = scene.method;
  for (const auto& [name, value] : parameters_in_effect(scene)) {
    words += name == scene.plane ? "" : formatted(", {} = {}", name, value.to_string());
  }
  return words;
}

std::vector<std::string> conditions_of_rows(std::span<const Statistics> rows,
                                            std::string_view noun) {
  std::vector<std::string> lines;
  for (const Statistics& row : rows) {
    lines.push_back(
        formatted("{}; boxes of {}", conditions_in_words(row), row.conditions.box_side));
  }
  if (std::ranges::count(lines, lines.front()) == std::ssize(lines)) {
    return {lines.front()};
  }
  for (std::size_t k = 0; k < lines.size(); ++k) {
    lines[k] = formatted("{} {}: {}", noun, k + 1, lines[k]);
  }
  return lines;
}

std::string comparison_as_text(std::span<const Statistics> rows) {
  std::vector<Cells> table{headings()};
  std::ranges::transform(rows, std::back_inserter(table), cells_of);
  std::array<std::size_t, kColumns> widths{};
  for (const Cells& cells : table) {
    std::ranges::transform(
        cells, widths, widths.begin(),
        [](const std::string& cell, std::size_t width) { return std::max(cell.size(), width); });
  }
  std::string text;
  for (const Cells& cells : table) {
    for (std::size_t k = 0; k < kColumns; ++k) {
      text += k < kTextColumns ? formatted("{:<{}}", cells.at(k), widths.at(k))
                               : formatted("{:>{}}", cells.at(k), widths.at(k));
      text += k + 1 < kColumns ? "  " : "\n";
    }
  }
  for (const std::string& line : conditions_of_rows(rows, "Row")) {
    text += "\n" + line;
  }
  return text + "\n";
}

std::string comparison_as_csv(std::span<const Statistics> rows) {
  std::string text;
  for (const std::string& heading : headings()) {
    text += heading + ",";
  }
  text += "box,conditions\r\n";
  for (const Statistics& row : rows) {
    const Cells cells = cells_of(row);
    for (std::size_t k = 0; k < kColumns; ++k) {
      text += (k < kTextColumns ? csv_text(cells.at(k)) : cells.at(k)) + ",";
    }
    text += formatted("{},{}\r\n", row.conditions.box_side, csv_text(conditions_in_words(row)));
  }
  return text;
}

std::string comparison_as_latex(std::span<const Statistics> rows) {
  const auto row_of = [](const Cells& cells, bool is_heading) {
    std::string text;
    for (std::size_t k = 0; k < kColumns; ++k) {
      const std::string cell = latex_text(cells.at(k));
      text += k < kTextColumns && !is_heading ? "\\texttt{" + cell + "}" : cell;
      text += k + 1 < kColumns ? " & " : " \\\\\n";
    }
    return text;
  };
  std::string text =
      "\\begin{tabular}{llrrrrrr}\n\\hline\n" + row_of(headings(), true) + "\\hline\n";
  for (const Statistics& row : rows) {
    text += row_of(cells_of(row), false);
  }
  text += "\\hline\n\\end{tabular}\n";
  for (const std::string& line : conditions_of_rows(rows, "Row")) {
    text += "\n{\\footnotesize " + latex_text(line) + "}\n";
  }
  return text;
}

}  // namespace basins
