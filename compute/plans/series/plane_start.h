#pragma once

#include <vector>

#include "compute/plans/series/series_evaluator.h"

namespace basins {

/// The first state of a parameter plane's orbits, where the parameter is this series: the iterate,
/// the parameter, and what the method keeps. Empty if there is none, or if it is not analytic
/// there. The plane must have one start; see by_start().
std::vector<Series> plane_start(const PreciseIteration& iteration, const Series& parameter,
                                int terms, slong bits);

}  // namespace basins
