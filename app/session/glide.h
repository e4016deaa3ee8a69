#pragma once

#include "compute/scene/view.h"

namespace basins {

/// Where a view that eases towards `target` is after this long. The point that both views have at
/// the same place stays there. It arrives exactly, and at once if the two have little in common.
View glide(const View& from, const Viewport& target, double seconds);

}  // namespace basins
