#pragma once

#include <deque>
#include <optional>
#include <stop_token>

#include "compute/plans/perturbation/reference_table.h"
#include "compute/plans/program/frame_plan.h"
#include "compute/scenes/scene/view.h"

namespace basins {

/// Gives deep views of one parameter plane their reference orbits, one for each start. Those are
/// made for a disc whose centre and size are round binary numbers. So they serve many frames of a
/// movement, and a scene gives the same picture however it was reached.
class PlaneReferences {
 public:
  /// The method must have no memory.
  explicit PlaneReferences(const Iteration& plane);

  /// For a plan whose grid is turned by this factor. Returns false if an orbit has no start.
  /// Throws Cancelled.
  bool add_to(PlanSpec& plan, const Viewport& viewport, std::complex<double> turn,
              const std::stop_token& stop);

 private:
  [[nodiscard]] std::optional<ReferenceTable> table_for(const Disc& disc, const PlaneLoop& loop,
                                                        const std::stop_token& stop) const;

  std::deque<PreciseIteration> by_start_;
  Disc disc_;
  PlaneLoop loop_;
  /// Empty if an orbit of that disc has no start.
  std::optional<ReferenceTable> table_;
};

}  // namespace basins
