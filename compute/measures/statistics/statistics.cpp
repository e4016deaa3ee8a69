#include "compute/measures/statistics/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "base/errors.h"
#include "base/formatted.h"
#include "compute/backends/device/device.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

static_assert(kernel::kMostCountedRoots >= kMaxDegree);

/// Calls visit(region) for squares that hold whole boxes, and each take a moment.
void for_each_tile(const Backend& backend, const FramePlan& plan, int box,
                   const FrameProgress& progress, const std::function<void(const Region&)>& visit) {
  constexpr double kSecondsPerTile = 0.1;
  const double fitting =
      std::sqrt(kSecondsPerTile * backend.work_per_second(plan) / plan.work_per_sample);
  const int side = box * std::max(static_cast<int>(std::clamp(fitting, 64.0, 1024.0)) / box, 1);
  double done = 0;
  for (int y = 0; y < plan.size.height; y += side) {
    for (int x = 0; x < plan.size.width; x += side) {
      throw_if_stopped(progress.stop);
      const Region tile{x, y, std::min(side, plan.size.width - x),
                        std::min(side, plan.size.height - y)};
      visit(tile);
      done += static_cast<double>(tile.area());
      progress.tell(done / static_cast<double>(plan.size.area()));
    }
  }
}

/// Counts tiles on the host, which alone can tell apart the limits that have no index.
class LimitCounter {
 public:
  explicit LimitCounter(const FramePlan& plan) : plan_(plan), labels_(plan.key) {}

  kernel::Census count(Backend& backend, const Region& tile, int box, const std::stop_token& stop) {
    results_.resize(tile.area());
    backend.trace(plan_, tile, results_, stop);
    labels_.confirm(results_, stop);
    kernel::Census census{};
    for (kernel::RawResult& result : results_) {
      count_one(labels_.attractor_of(result, stop), attractor_points_);
      kernel::RawResult counted = result;
      if (!plan_.key.root_indices) {
        count_one(result.root, root_points_);
        counted.root = std::min(result.root, 0);
      }
      count_result(counted, census, kernel::PlainAdd());
    }
    labels_.reduce_to_basins(results_, stop);
    kernel::count_boxes(results_.data(), tile.width, tile.height, box, census.boxes);
    return census;
  }

  [[nodiscard]] std::vector<Basin> discovered_basins() const {
    std::vector<Basin> basins;
    basins.reserve(root_points_.size());
    for (std::size_t k = 0; k < root_points_.size(); ++k) {
      basins.push_back({labels_.roots()[k], root_points_[k]});
    }
    std::ranges::stable_sort(basins, std::greater(), &Basin::points);
    return basins;
  }

  [[nodiscard]] std::vector<AttractorCount> attractors() const {
    std::vector<AttractorCount> counts;
    counts.reserve(attractor_points_.size());
    for (std::size_t k = 0; k < attractor_points_.size(); ++k) {
      counts.push_back({labels_.attractors()[k], attractor_points_[k]});
    }
    std::ranges::stable_sort(counts, std::greater(), &AttractorCount::points);
    return counts;
  }

 private:
  static void count_one(int number, std::vector<std::uint64_t>& points) {
    if (number >= 0) {
      points.resize(std::max<std::size_t>(points.size(), number + 1));
      ++points[number];
    }
  }

  const FramePlan& plan_;
  LimitLabels labels_;
  std::vector<kernel::RawResult> results_;
  std::vector<std::uint64_t> root_points_;
  std::vector<std::uint64_t> attractor_points_;
};

/// The device can count a tile alone if all its limits are a polynomial's roots.
kernel::Census count_tile(Backend& backend, const FramePlan& plan, const Region& tile, int box,
                          LimitCounter& on_host, const std::stop_token& stop) {
  if (plan.key.root_indices && plan.key.roots_attract) {
    const kernel::Census census = backend.count(plan, tile, box, stop);
    if (plan.key.is_plane || census.fates[kernel::kFailureCount + kernel::kFixedPoint] +
                                     census.fates[kernel::kFailureCount + kernel::kCycle] ==
                                 0) {
      return census;
    }
  }
  return on_host.count(backend, tile, box, stop);
}

std::vector<Basin> basins_of_polynomial(const FramePlan& plan, const kernel::Census& census) {
  const std::vector<Zero>& roots = plan.formula->solved.value().roots;
  std::vector<Basin> basins(roots.size());
  std::ranges::transform(roots, basins.begin(),
                         [](const Zero& root) { return Basin{root.value.to_complex()}; });
  const std::vector<int>& lines = *plan.key.root_indices;
  for (std::size_t k = 0; k < lines.size(); ++k) {
    basins[lines[k]].points = census.fates[kernel::kFailureCount + k];
  }
  return basins;
}

Conditions conditions_of(const Scene& scene, const FramePlan& plan, int box_side) {
  // In the order of StopRule.
  constexpr std::array<std::string_view, 4> kRules{"settled", "step", "residual", "root"};
  const kernel::Termination<double>& rule = plan.retry.spec().constants.stop;
  Conditions conditions{kRules.at(static_cast<std::size_t>(rule.rule)), scene.tolerance,
                        plan.key.skipped + static_cast<std::int64_t>(rule.limit),
                        plan.in_double() ? "double" : "float", box_side};
  if (!scene.tolerance && rule.rule != StopRule::kResidual) {
    conditions.tolerance = std::exp2(rule.log2_tolerance / 2) * std::abs(plan.key.scale);
  }
  return conditions;
}

void note_failures(const kernel::Census& census, Statistics& statistics) {
  const auto count = [&](kernel::Outcome failure) {
    return census.fates[kernel::kFailureCount + failure];
  };
  statistics.failures = {{"slow", count(kernel::kSlow)},
                         {"cycle", count(kernel::kCycle)},
                         {"escaped", count(kernel::kEscaped)},
                         {"false_fixed_point", count(kernel::kFixedPoint)},
                         {"not_finite", count(kernel::kSingular)},
                         {"undecided", count(kernel::kRetry) + count(kernel::kUndecided)}};
  for (const FailureCount& failure : statistics.failures) {
    statistics.unconverged += failure.points;
  }
}

void note_steps(const kernel::Census& census, std::int64_t skipped, Statistics& statistics) {
  const auto converged = static_cast<double>(statistics.points - statistics.unconverged);
  const double steps = static_cast<double>(census.steps) + converged * static_cast<double>(skipped);
  const double charged = static_cast<double>(statistics.unconverged) *
                         static_cast<double>(statistics.conditions.step_limit);
  statistics.mean_steps = (steps + charged) / static_cast<double>(statistics.points);
  if (converged > 0) {
    statistics.mean_steps_of_converged = steps / converged;
  }
  statistics.evaluations_per_point =
      statistics.mean_steps * method_of(statistics.scene)->evaluations;

  std::span<const kernel::Total> bins(census.by_steps);
  statistics.first_steps = skipped;
  while (!bins.empty() && bins.back() == 0) {
    bins = bins.first(bins.size() - 1);
  }
  statistics.by_steps.assign(bins.begin(), bins.end());
}

void note_entropies(const kernel::BoxTotals& totals, Statistics& statistics) {
  const double entropy = static_cast<double>(totals.entropy) * kernel::kEntropyUnit;
  if (totals.boxes > 0) {
    statistics.basin_entropy = entropy / static_cast<double>(totals.boxes);
  }
  if (totals.mixed > 0) {
    statistics.boundary_entropy = entropy / static_cast<double>(totals.mixed);
  }
}

}  // namespace

Scene with_common_rule(Scene scene, const Formula& formula) {
  constexpr double kDigits = 8;
  constexpr double kStepsAtSurface = 200;
  // Their cycles often attract weakly, and they are compared with no method.
  constexpr double kStepsForMaps = 2000;
  constexpr double kStepsPerDigit = 10;
  const double log10_size = framing_view(formula, {1, 1}).width.log10_abs();
  if (!scene.tolerance) {
    // Roots that spread over 1e-2 to 1e2 all get the same round number.
    const double decades = 4 * std::round(std::clamp(log10_size, -280.0, 280.0) / 4);
    scene.tolerance = Decimal::power_of_ten(std::lround(decades - kDigits)).to_double();
  }
  const double depth = std::max(log10_size - scene.view.width.log10_abs(), 0.0);
  scene.max_steps = scene.max_steps.value_or(static_cast<int>(
      (formula.is_map ? kStepsForMaps : kStepsAtSurface) + kStepsPerDigit * std::floor(depth)));
  return scene;
}

Measurement plan_measurement(Planner& planner, Scene scene, const std::stop_token& stop) {
  if (scene.view.projection == Projection::kSphere) {
    throw InputError(
        "the sphere's pixels are no even grid of starts; measure the plane or the inverted plane");
  }
  scene.precision = scene.precision == Precision::kFloat ? Precision::kFloat : Precision::kDouble;
  FramePlan plan = planner.plan_orbits(scene, stop);
  plan.samples = 1;
  return {std::move(scene), std::move(plan)};
}

Statistics measure(Backend& backend, Planner& planner, const Measurement& measurement,
                   const StatisticsOptions& options, const FrameProgress& progress) {
  const int box = options.box_side;
  if (box < 2 || box > kMaxBoxSide) {
    throw InputError(formatted("a box has from 2 to {} points a side, not {}", kMaxBoxSide, box));
  }
  const auto& [scene, plan] = measurement;
  Statistics statistics{.scene = scene, .points = scene.size.area()};
  statistics.reading = plan.formula->reading;
  statistics.conditions = conditions_of(scene, plan, box);

  kernel::Census census{};
  LimitCounter on_host(plan);
  const auto points = static_cast<double>(statistics.points);
  const double share =
      points / (points + (options.with_dimension ? orbits_for_dimension(scene.size) : 0));
  for_each_tile(backend, plan, box, progress.part(0, share), [&](const Region& tile) {
    census += count_tile(backend, plan, tile, box, on_host, progress.stop);
  });

  if (!plan.key.roots_move) {
    statistics.basins =
        plan.key.root_indices ? basins_of_polynomial(plan, census) : on_host.discovered_basins();
  }
  statistics.attractors = on_host.attractors();
  note_failures(census, statistics);
  note_steps(census, plan.key.skipped, statistics);
  note_entropies(census.boxes, statistics);
  if (options.with_dimension) {
    statistics.dimension =
        measure_dimension(backend, planner, statistics.scene, progress.part(share, 1 - share));
  }
  return statistics;
}

}  // namespace basins
