#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

/// A dive ends in a view 10^-digits wide.
inline constexpr int kMaxDiveDigits = -kMinWidthExponent;

/// Finds points on the boundary between basins, to any number of digits. A dive that goes on from
/// the last one's end costs only its own part of the way. For one thread.
class Diver {
 public:
  /// A view of the plane, of the given width, about a boundary point near the centre of the scene's
  /// view. The search begins in that view, and widens until it meets a boundary. From a new Diver,
  /// the same request gives the same digits. Throws InputError if there is no boundary, or
  /// Cancelled.
  View dive(Scene scene, const Decimal& width, const std::stop_token& stop = {},
            const std::function<void(double)>& on_progress = {});

 private:
  Planner planner_{Renewal::kOnDemand};
};

/// Throws InputError past the limits.
Decimal width_after_dive(int digits);

}  // namespace basins
