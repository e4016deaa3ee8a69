#pragma once

#include <functional>
#include <optional>

#include "app/session/jobs.h"
#include "app/session/session.h"
#include "compute/plans/dive/find_copy.h"

namespace basins {

/// Looks for boundary points on a thread of its own, for dives and ahead of the autopilot, and for
/// copies of the Mandelbrot set.
class Diving {
 public:
  explicit Diving(const Wake& wake);

  /// To a boundary point near this place. Returns the depth that it goes to: the one asked for, or
  /// a deeper one if the view is there already.
  int dive(const Session& session, const DiveFrom& from, int digits);
  void find_copy(const Session& session, const FindCopy& find);
  /// To a boundary point near the centre, at the view's own width.
  void find_boundary(const Session& session);

  /// Call once a frame. A dive is dropped if the scene changes before it ends.
  void update(const Session& session, Actions& actions);

  /// Whether a dive that the user asked for is under way.
  [[nodiscard]] bool busy() const { return dives_from_.has_value(); }

 private:
  /// Finds what is to happen.
  using Search = std::function<Actions(const std::stop_token&)>;

  void begin(const Session& session, Search search);
  void begin_dive(const Session& session, Pane pane, const View& start, const Decimal& width);
  void look_ahead(const Session& session);

  std::optional<Scene> dives_from_;
  bool looks_ahead_ = false;
  /// For job_'s thread alone.
  Diver diver_;
  LatestJob<Search, Actions> job_;
};

}  // namespace basins
