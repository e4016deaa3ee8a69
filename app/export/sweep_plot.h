#pragma once

#include <span>
#include <string>

#include "compute/measures/statistics/statistics.h"

namespace basins {

/// The mean steps and the share without a root, against the part of a parameter that varies most,
/// with a line for each formula and method. For a sheet that is this many pixels wide.
Image sweep_plots(std::span<const Statistics> rows, const std::string& parameter, int width);

}  // namespace basins
