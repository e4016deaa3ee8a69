#pragma once

#include <optional>
#include <stop_token>

#include "compute/plans/deep/placed_view.h"
#include "compute/plans/series/precise_iteration.h"

namespace basins {

/// The precision in which the pixel loop is to go on.
struct TargetPrecision {
  /// As for PlacedView::is_resolved(). Zero stands for double.
  double shrinking_in_float = 0;
  double length = 1;

  bool operator==(const TargetPrecision&) const = default;
};

struct SkipResult {
  PlacedView view;
  /// Where the host got to, if not even double resolves the view there.
  std::optional<SeriesResult> unresolved;
};

/// Skips the first steps of a disc, until neighbouring pixels are kErrorsPerSpacing rounding errors
/// apart. Immutable.
class SeriesApproximator {
 public:
  /// `coordinates` are the pixel loop's.
  SeriesApproximator(Iteration iteration, LoopModel loop, WorkingCoordinates coordinates);

  [[nodiscard]] const PreciseIteration& iteration() const { return iteration_; }
  [[nodiscard]] const LoopModel& loop() const { return loop_; }

  /// The target itself, or double if float cannot resolve a disc of this many pixels' radius, or is
  /// not worth the host's time.
  [[nodiscard]] TargetPrecision attainable(TargetPrecision target, double radius) const;
  /// Whether the pixel loop can take this view as it is.
  [[nodiscard]] bool resolves(const PlacedView& view, const TargetPrecision& target) const;

  /// For a disc of `radius` pixels. Throws Cancelled.
  [[nodiscard]] SkipResult skip(DiscImage start, double radius, const TargetPrecision& target,
                                const std::stop_token& stop) const;
  /// The same for one of many pieces of a view, which go to double as cheaply as they can.
  [[nodiscard]] SkipResult skip_piece(DiscImage start, double radius,
                                      const std::stop_token& stop) const;
  /// For the centre of a disc alone, whatever else lies in it. Throws Cancelled.
  [[nodiscard]] PlacedView skip_centre(DiscImage start, const std::stop_token& stop) const;

 private:
  /// Turns a disc of a plane's parameters into their orbits' first state. Returns false where a
  /// pole or a branch point of the start is too near for one series.
  bool start_plane(DiscImage& image) const;
  [[nodiscard]] SeriesResult iterate_to_fate(SeriesGoal goal, DiscImage start,
                                             const std::stop_token& stop) const;
  [[nodiscard]] int kept_points() const;
  [[nodiscard]] bool has_far_field() const;
  [[nodiscard]] SkipResult finish(SeriesResult result, double radius,
                                  const TargetPrecision& target) const;
  [[nodiscard]] bool is_resolved_in_double(const PlacedView& view, double errors) const;

  PreciseIteration iteration_;
  LoopModel loop_;
  LoopModel loop_to_fate_;
  WorkingCoordinates coordinates_;
};

}  // namespace basins
