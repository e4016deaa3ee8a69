#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "compute/plans/deep/disc.h"
#include "compute/plans/perturbation/step_expansion.h"

// The reference orbit of a deep parameter plane: how far it goes, and how far from each iterate its
// series holds. It is cut off at the first of these:
//   - The image of the view covers Z_0. The view then holds the centre of a copy of that period,
//     and every orbit can go on from n = 0.
//   - It has come back so often that a cycle has captured it.
//   - It is about to end: it settles, escapes, or may meet the user's stop rule. The pixel loop
//     must see that happen in ordinary steps.

namespace basins {

inline constexpr std::size_t kMostReferenceSteps = 1 << 17;

/// What the reference must know of the pixel loop.
struct PlaneLoop {
  kernel::StopRule rule = kernel::StopRule::kAuto;
  kernel::EscapeRule escape_rule = kernel::EscapeRule::kFleeing;
  double log2_tolerance = 0;
  double log2_escape = 0;
  double log2_closeness = 0;
  double log2_length = 0;

  bool operator==(const PlaneLoop&) const = default;
};

struct PlaneOrbit {
  struct Row {
    WideNumber iterate;
    WideNumber from_start;
    /// In the last row these mean nothing.
    WideNumber by_parameter;
    std::array<WideNumber, 1 + StepExpansion::kTerms> by_iterate;
    double log2_radius = kLog2OfZero;
  };

  /// At least one.
  std::vector<Row> rows;
  WideNumber start_slope;
  // As in kernel::Reference, but all radii as log2.
  bool comes_back = false;
  double log2_alike = kLog2OfZero;
  double log2_joining = kLog2OfZero;
};

/// The orbit of the disc's centre, to serve the whole disc. Empty unless its start is linear there.
/// Throws Cancelled.
std::optional<PlaneOrbit> follow_plane_orbit(const PreciseIteration& iteration,
                                             const PlaneLoop& loop, const Disc& disc,
                                             const std::stop_token& stop);

}  // namespace basins
