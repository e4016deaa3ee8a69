#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "compute/plans/perturbation/plane_orbit.h"
#include "compute/plans/program/program_spec.h"

// A reference orbit as the pixel loop reads it, with its runs of linear steps merged.
//
// Each row has one run. That of row 1 goes to the end, and that of row 1 + m has as many steps as
// the lowest bit of m says. So a lap along the whole reference is two moves, and an orbit that
// fails a run gets through its first half in shorter ones.

namespace basins {

struct ReferenceTable {
  std::shared_ptr<const ReferenceRows> rows;
  /// See kernel::OrbitInTable.
  std::vector<TableEntry> orbits;
};

/// The orbits' rows follow each other. Empty if float cannot index them all.
std::optional<ReferenceTable> table_of(std::span<const PlaneOrbit> orbits);

}  // namespace basins
