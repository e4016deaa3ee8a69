#pragma once

namespace basins {

/// From now on an interruption ends the program at once with status 1 and no partial file, and a
/// closed pipe or a limit on file size shows as a failed write.
void handle_signals();

}  // namespace basins
