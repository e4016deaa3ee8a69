#pragma once

#include <functional>

namespace basins::bench {

/// The median wall time of repeated calls, in milliseconds. A first call that is quick only warms
/// up; one that is slow is the measurement.
double median_milliseconds(const std::function<void()>& work);

}  // namespace basins::bench
