#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/scene_options.h"
#include "compute/measures/statistics/statistics.h"

// What `stats` and `compare` share.

namespace basins {

Option box_option();
StatisticsOptions requested_options(const Arguments& arguments, bool with_dimension);

/// Writes their sheet too, if there is a path for it; see save_sheet().
std::vector<Statistics> measure_all(const std::vector<RequestedScene>& requests,
                                    const StatisticsOptions& options, DeviceChoice device,
                                    const std::optional<std::string>& sheet = std::nullopt,
                                    const std::string& swept = "");

}  // namespace basins
