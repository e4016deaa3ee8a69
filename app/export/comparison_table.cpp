#include <algorithm>

#include "app/export/statistics_text.h"
#include "base/formatted.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

std::string figure(const std::optional<double>& value, int decimals) {
  return value ? formatted("{:.{}f}", *value, decimals) : "";
}

}  // namespace

std::string method_in_words(const Scene& scene) {
  std::string words = scene.method_name();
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

std::string written_comparison(TableFormat format, std::span<const Statistics> rows) {
  if (format == TableFormat::kJson) {
    return comparison_as_json(rows);
  }
  TextTable table{.headings = {"formula", "method", "unconverged", "mean steps", "evaluations",
                               "basin entropy", "boundary entropy"},
                  .text_columns = 2,
                  .notes = conditions_of_rows(rows, "Row")};
  for (const Statistics& row : rows) {
    table.rows.push_back({row.reading, method_in_words(row.scene), std::to_string(row.unconverged),
                          figure(row.mean_steps, 4), figure(row.evaluations_per_point, 4),
                          figure(row.basin_entropy, 4), figure(row.boundary_entropy, 4)});
  }
  const auto add_column = [&](const char* heading, const auto& cell_of) {
    table.headings.emplace_back(heading);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      table.rows[k].push_back(cell_of(rows[k]));
    }
  };
  if (rows.front().dimension || format == TableFormat::kCsv) {
    add_column("dimension", [](const Statistics& row) {
      return figure(row.dimension ? row.dimension->value : std::nullopt, 3);
    });
  }
  if (format == TableFormat::kCsv) {
    add_column("box",
               [](const Statistics& row) { return std::to_string(row.conditions.box_side); });
    add_column("conditions",
               [](const Statistics& row) { return csv_text(conditions_in_words(row)); });
  }
  if (rows.front().seconds) {
    add_column("seconds", [](const Statistics& row) { return figure(row.seconds, 4); });
  }
  return written_as(format, table);
}

}  // namespace basins
