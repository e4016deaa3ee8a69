#pragma once

#include <complex>
#include <cstddef>
#include <optional>

#include "app/ui/picture/pane_area.h"
#include "compute/plans/program/frame_plan.h"

namespace basins {

/// Where a trap lies that has no centre of its own, and how large one of size 1 is.
struct TrapFrame {
  std::complex<double> centre;
  double unit = 1;

  /// Empty beyond the range of double.
  static std::optional<TrapFrame> of(const FramePlan& plan);
};

/// Shows the scene's traps on a dynamical pane, each with a handle for its place and one for its
/// size.
class TrapHandles {
 public:
  /// In each pass. Returns whether the pointer is theirs.
  bool handle(const Session& session, Actions& actions, const PaneArea& area,
              const TrapFrame& frame);
  static void draw(const Session& session, const PaneArea& area, const TrapFrame& frame);

 private:
  struct Grip {
    std::size_t layer = 0;
    bool sets_size = false;
  };

  std::optional<Grip> held_;
};

}  // namespace basins
