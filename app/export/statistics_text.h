#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/export/text_table.h"
#include "compute/measures/statistics/statistics.h"

namespace basins {

/// For a terminal.
std::string statistics_as_text(const Statistics& statistics);

/// From a FailureCount's name.
std::string failure_in_words(std::string_view name);
std::string attractor_in_words(const Attractor& attractor);

/// The grid, the stop rule, the step limit and the precision, on one line.
std::string conditions_in_words(const Statistics& statistics);

/// One line if all the rows share their conditions; else one for each, with the noun and a number.
std::vector<std::string> conditions_of_rows(std::span<const Statistics> rows,
                                            std::string_view noun);

/// Its name, and the values of all the parameters.
std::string method_in_words(const Scene& scene);

/// One object; and an object that lists several.
std::string statistics_as_json(const Statistics& statistics);
std::string comparison_as_json(std::span<const Statistics> rows);

/// A row for each.
std::string written_comparison(TableFormat format, std::span<const Statistics> rows);

}  // namespace basins
