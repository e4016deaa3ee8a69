#pragma once

#include "compute/backends/passes/backend.h"

namespace basins {

/// The first two passes of kernel/cells.h, for the cells that a slice touches. What it refers to
/// lies in the sampler's scratch memory.
class CellCorners {
 public:
  /// Does nothing for a plan without a cell rule.
  CellCorners(Sampler& sampler, const FramePlan& plan, const Slice& slice);

  /// For the job of that slice.
  [[nodiscard]] const kernel::Cells& cells() const { return cells_; }

  /// Interpolates the records of the filled pixels in a part of the slice.
  void fill_records(const Region& part, int fields, FrameRecords& records) const;

 private:
  Sampler& sampler_;
  /// In cells, with one more corner all round.
  Region lattice_;
  const float* records_ = nullptr;
  kernel::Cells cells_{};
};

}  // namespace basins
