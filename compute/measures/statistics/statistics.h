#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/backends/passes/whole_frame.h"
#include "compute/measures/statistics/dimension.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

inline constexpr int kMaxBoxSide = 256;

struct Basin {
  std::complex<double> root;
  std::uint64_t points = 0;
};

struct AttractorCount {
  Attractor attractor;
  std::uint64_t points = 0;
};

struct FailureCount {
  std::string_view name;
  std::uint64_t points = 0;
};

/// All of it moves the digits, so it belongs with every result.
struct Conditions {
  /// "step", "residual", "root", or "settled" for a tape's automatic rule.
  std::string_view stop;
  /// Empty for an automatic bound of the residual.
  std::optional<double> tolerance;
  std::int64_t step_limit = 0;
  std::string_view precision;
  int box_side = 16;
};

struct Statistics {
  Scene scene;
  /// The formula in plain notation.
  std::string reading;
  Conditions conditions;

  std::uint64_t points = 0;
  /// A polynomial's in the order of its roots, and others' by their size. None where the
  /// roots move with the pixel.
  std::vector<Basin> basins;
  std::uint64_t unconverged = 0;
  std::vector<FailureCount> failures;
  /// Where the fixed points and cycles among those lie, the commonest first. None in a plane.
  std::vector<AttractorCount> attractors;

  /// An orbit that reaches no root counts as the step limit.
  double mean_steps = 0;
  std::optional<double> mean_steps_of_converged;
  double evaluations_per_point = 0;
  /// How many converged in first_steps, first_steps + 1, ... steps. The last of 1,024 holds the
  /// rest.
  std::int64_t first_steps = 0;
  std::vector<std::uint64_t> by_steps;

  /// In natural logarithms: the mean over all whole boxes, and over those on a boundary.
  std::optional<double> basin_entropy;
  std::optional<double> boundary_entropy;
  std::optional<Dimension> dimension;
  /// To follow and count all the orbits, once the device is warm.
  std::optional<double> seconds;
};

struct StatisticsOptions {
  int box_side = 16;
  bool with_dimension = true;
  bool with_time = false;
};

/// The automatic stop rules and step limits suit each method, and so are not fair between them.
/// This puts ones that do not depend on the method in their place.
Scene with_common_rule(Scene scene, const Formula& formula);

/// A scene as statistics run it: in double, unless it asks for float.
struct Measurement {
  Scene scene;
  FramePlan plan;
};

/// Throws InputError or Cancelled.
Measurement plan_measurement(Planner& planner, Scene scene, const std::stop_token& stop = {});

/// One start for each pixel of the scene, a tile at a time, so that memory does not grow with the
/// grid. Throws InputError, Cancelled or DeviceError.
Statistics measure(Backend& backend, Planner& planner, const Measurement& measurement,
                   const StatisticsOptions& options = {}, const FrameProgress& progress = {});

}  // namespace basins
