#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "compute/deep/series.h"

namespace basins {

struct Disc {
  Ball centre;
  Ball radius;
};

/// Where the orbits from a disc are after some steps.
struct DiscImage {
  std::int64_t steps = 0;
  /// The iterate, and after the first step also what the method keeps.
  std::vector<Series> state;
  /// The greatest strain so far (see Log2Strain), counting size and curvature as strain too. A
  /// disc that is larger by its reciprocal would have broken the series.
  double log2_strain = kLog2OfZero;

  static DiscImage at_start(const Disc& disc);

  [[nodiscard]] const Series& iterate() const { return state.front(); }
  /// The image of the part offset + scale * t of the unit disc.
  [[nodiscard]] DiscImage part(const Ball& offset, const Ball& scale, slong bits) const;
};

/// What the pixel loop compares with its tolerance.
enum class StopMeasure : std::uint8_t {
  kCorrection,
  kStep,
  kResidual,
  kDistanceToRoot,
  /// The correction f/f', which must be small twice in a row, and shrink.
  kSettling,
};

/// What the host must know of the pixel loop to take steps in its place, all in the user's plane.
struct Course {
  /// The loop's rounding errors are in proportion to the distance from here, or to the length.
  Ball origin;
  double log2_length = 0;
  /// The roots lie within this distance of the origin.
  double log2_extent = 0;
  /// Distances from the origin: up to which the loop works, and beyond which an orbit that keeps
  /// growing has escaped.
  double log2_range = kLog2OfInfinity;
  double log2_escape = kLog2OfInfinity;

  StopMeasure measure = StopMeasure::kCorrection;
  double log2_tolerance = 0;
  /// For StopMeasure::kDistanceToRoot.
  std::vector<Ball> roots;
  std::int64_t most_steps = std::numeric_limits<std::int64_t>::max();
  /// An image that makes no progress for this many steps is given up.
  int patience = 0;

  /// From the origin to the value at the centre.
  [[nodiscard]] double log2_distance(const Series& series) const;
  /// The spread over the size of a rounding error's unit there.
  [[nodiscard]] double log2_size(const Series& series) const;
};

}  // namespace basins
