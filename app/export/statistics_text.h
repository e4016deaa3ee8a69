#pragma once

#include <span>
#include <string>

#include "compute/measure/statistics.h"

namespace basins {

/// For a terminal.
std::string statistics_as_text(const Statistics& statistics);

/// The grid, the stop rule, the step limit and the precision, on one line.
std::string conditions_in_words(const Statistics& statistics);

/// One object; and an object that lists several.
std::string statistics_as_json(const Statistics& statistics);
std::string comparison_as_json(std::span<const Statistics> rows);

// A row for each.
std::string comparison_as_text(std::span<const Statistics> rows);
std::string comparison_as_csv(std::span<const Statistics> rows);
std::string comparison_as_latex(std::span<const Statistics> rows);

}  // namespace basins
