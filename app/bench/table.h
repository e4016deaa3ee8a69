#pragma once

#include <span>
#include <string>
#include <vector>

namespace basins::bench {

struct Row {
  std::string name;
  /// One for each column; NaN where there is none.
  std::vector<double> values;
};

struct Table {
  std::string title;
  std::vector<std::string> columns;
  std::vector<Row> rows;
};

std::string to_text(const Table& table);
std::string to_json(std::span<const Table> tables);

}  // namespace basins::bench
