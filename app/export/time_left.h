#pragma once

#include <string>

namespace basins {

/// Such as "42 %, 3 min left", for work that has done this share in this time.
std::string progress_in_words(double share, double seconds);

}  // namespace basins
