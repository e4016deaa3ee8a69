#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "compute/kernel/termination.h"
#include "compute/plans/series/series_evaluator.h"

// Deep views, by series approximation. The starts of a view fill a disc, z_0(t) = c + r t with |t|
// <= 1. While the disc is small, each step is analytic on it, so the n-th iterate is one power
// series z_n(t): the image of the disc under n steps. On a boundary the map expands, and the image
// grows until its pixels lie far enough apart for float. The host takes those n steps once for all
// pixels. Each pixel then evaluates z_n(t) and goes on with the ordinary loop.
//
// Mandelbrot renderers use the same series, and need perturbation after it
// (mathr.co.uk/web/m-series-approximation.html). Here none is needed, because the pixel enters only
// as the start: once the image is large, the digits of c no longer matter.
//
// Errors are relative to the image's spread. Balls prove that each step rounds by less than
// 2^-kViewAccuracy; the sum over the steps is not tracked, and the pixel loop gets 32 bits. The
// tail of the series is estimated, and kept below 1/256 pixel (allowed_tail()).
//
//   disc_stepper          one step of a series, with as many digits and terms as it needs
//   disc_checks           whether an orbit of the disc would end at that step
//   series_orbit          steps until the image is large enough, or must stop
//   reference_orbit       keeps the early steps, for the frames that follow
//   series_approximator   chooses the goal, and rounds the last image to a PlacedView
//   pole_step, pieces     what happens when a pole or a cut lies in the image
//   deep_view_cache       the planner's way in: from a view to a disc that serves many frames
//   orbit_start           writes a PlacedView into a program

namespace basins {

struct Disc {
  Ball centre;
  Ball radius;
};

/// How all the orbits from a disc met the stop rule together.
struct RuleMet {
  std::int64_t steps = 0;
  Ball z;
  /// log2 of the rule's measure over the tolerance, when it last missed that and when it met it.
  double log2_missed = 0;
  double log2_met = 0;
};

/// Where the orbits from a disc are after some steps.
struct DiscImage {
  std::int64_t steps = 0;
  /// The iterate, and after the first step also what the method keeps.
  std::vector<Series> state;
  /// The greatest radius ratio ρ of all the steps so far (see Log2RadiusRatio), or the image's own
  /// decay or size if that is greater. The k-th term is about ρ^(k-1) times the first.
  double log2_radius_ratio = kLog2OfZero;
  /// Present if all the orbits have met the stop rule, and are being followed on to their fates.
  std::optional<RuleMet> rule_met;
  /// For a piece of a disc that cuts split: its sides of them, by the count of steps before each.
  std::map<std::int64_t, std::vector<CutSide>> sides;

  static DiscImage at_start(const Disc& disc);

  [[nodiscard]] const Series& iterate() const { return state.front(); }
  /// The image of the part offset + scale * t of the unit disc.
  [[nodiscard]] DiscImage part(const Ball& offset, const Ball& scale, slong bits) const;
};

/// What the host must know of the pixel loop to take steps in its place, all in the user's plane.
struct LoopModel {
  /// The loop's rounding errors are in proportion to the distance from here, or to the length.
  Ball origin;
  double log2_length = 0;
  /// The roots lie within this distance of the origin.
  double log2_extent = 0;
  /// The distance from the origin up to which the loop works.
  double log2_range = kLog2OfInfinity;

  kernel::Termination<double> stop{};
  /// Present if meeting `stop` does not settle an orbit's fate. This rule then does.
  std::optional<kernel::Termination<double>> stop_for_fate;
  /// Newton's step is f/f', which is known near a pole too.
  bool step_is_correction = false;
  /// See kernel::TapeData::keeps_roots.
  bool keeps_roots = true;
  /// In a parameter plane, an image may come back smaller for a while, and still leave.
  bool has_copies = false;
  /// Empty unless the formula is a polynomial whose roots stay where they are.
  std::vector<Ball> roots;
  /// An image that makes no progress for this many steps is given up.
  int idle_limit = 0;

  [[nodiscard]] std::int64_t most_steps() const {
    return stop.limit_is_users ? static_cast<std::int64_t>(stop.limit)
                               : std::numeric_limits<std::int64_t>::max();
  }
  /// From the origin to the value at the centre.
  [[nodiscard]] double log2_distance(const Series& series) const;
  /// The image's size: its spread over max(distance, length). A number format with precision ε
  /// resolves about size / ε points across it.
  [[nodiscard]] double log2_size(const Series& series) const;
};

}  // namespace basins
