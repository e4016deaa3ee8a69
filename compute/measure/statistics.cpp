#include "compute/measure/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "compute/backend/root_labels.h"
#include "compute/base/errors.h"
#include "compute/base/formatted.h"
#include "compute/device/device.h"
#include "compute/scene/scene_iteration.h"

namespace basins {
namespace {

static_assert(kernel::kMostCountedRoots >= std::max(kMaxDegree, kernel::kHues));

void add_to(kernel::Census& sum, const kernel::Census& part) {
  std::ranges::transform(sum.fates, part.fates, std::begin(sum.fates), std::plus());
  std::ranges::transform(sum.by_steps, part.by_steps, std::begin(sum.by_steps), std::plus());
  sum.steps += part.steps;
  sum.boxes = {sum.boxes.boxes + part.boxes.boxes, sum.boxes.mixed + part.boxes.mixed,
               sum.boxes.entropy + part.boxes.entropy};
}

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

/// The kernel knows a discovered root only by its hue, so the host must tell them apart.
class DiscoveredBasins {
 public:
  explicit DiscoveredBasins(const FramePlan& plan) : plan_(plan), labels_(plan) {}

  /// Ends that met the stop rule with no root near them become failures in the census.
  void count(Backend& backend, const Region& tile, int box, kernel::Census& census,
             const std::stop_token& stop) {
    results_.resize(tile.area());
    backend.trace(plan_, tile, results_, stop);
    const std::vector<PixelResult> unlabelled = results_;
    labels_.label(results_, stop);
    for (std::size_t k = 0; k < results_.size(); ++k) {
      if (unlabelled[k].root >= 0 && results_[k].root < 0) {
        const auto steps = static_cast<int>(results_[k].steps - plan_.key.skipped);
        kernel::count_result({unlabelled[k].root, steps}, census,
                             [](kernel::Total& total, kernel::Total amount) { total -= amount; });
        ++census.fates[kernel::kFailureCount + kernel::kFixedPoint];
      }
    }
    points_.resize(labels_.roots().size());
    for (const PixelResult& result : results_) {
      if (result.root >= 0) {
        ++points_[result.root];
      }
    }
    kernel::count_boxes(results_.data(), tile.width, tile.height, box, boxes_);
  }

  [[nodiscard]] const kernel::BoxTotals& boxes() const { return boxes_; }

  [[nodiscard]] std::vector<Basin> basins() const {
    std::vector<Basin> basins(points_.size());
    std::ranges::transform(
        labels_.roots(), points_, basins.begin(),
        [](std::complex<double> root, std::uint64_t points) { return Basin{root, points}; });
    std::ranges::stable_sort(basins, std::greater(), &Basin::points);
    return basins;
  }

 private:
  const FramePlan& plan_;
  RootLabels labels_;
  std::vector<PixelResult> results_;
  std::vector<std::uint64_t> points_;
  kernel::BoxTotals boxes_{};
};

std::vector<Basin> basins_of_polynomial(const FramePlan& plan, const kernel::Census& census) {
  const std::vector<Zero>& roots = plan.formula->solved.value().roots;
  std::vector<Basin> basins(roots.size());
  std::ranges::transform(roots, basins.begin(),
                         [](const Zero& root) { return Basin{root.value.to_complex()}; });
  const std::vector<int>& lines = *plan.key.root_lines;
  for (std::size_t k = 0; k < lines.size(); ++k) {
    basins[lines[k]].points = census.fates[kernel::kFailureCount + k];
  }
  return basins;
}

Conditions conditions_of(const Scene& scene, const FramePlan& plan, int box_side) {
  // In the order of StopRule.
  constexpr std::array<std::string_view, 4> kRules{"settled", "step", "residual", "root"};
  return std::visit(
      [&](const auto& linked) {
        const auto& rule = linked.program.stop;
        Conditions conditions{kRules.at(static_cast<std::size_t>(rule.rule)), scene.tolerance,
                              plan.key.skipped + static_cast<std::int64_t>(rule.limit),
                              plan.in_double() ? "double" : "float", box_side};
        if (!scene.tolerance && rule.rule != StopRule::kResidual) {
          conditions.tolerance = std::exp2(rule.log2_tolerance / 2) * std::abs(plan.key.scale);
        }
        return conditions;
      },
      plan.patient);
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
  constexpr double kStepsPerDigit = 10;
  const double log10_size = framing_view(formula, {1, 1}).width.log10_abs();
  if (!scene.tolerance) {
    // Roots that spread over 1e-2 to 1e2 all get the same round number.
    const double decades = 4 * std::round(std::clamp(log10_size, -280.0, 280.0) / 4);
    scene.tolerance = Decimal::power_of_ten(std::lround(decades - kDigits)).to_double();
  }
  const double depth = std::max(log10_size - scene.view.width.log10_abs(), 0.0);
  scene.max_steps = scene.max_steps.value_or(
      static_cast<int>(kStepsAtSurface + kStepsPerDigit * std::floor(depth)));
  return scene;
}

Measurement plan_measurement(Planner& planner, Scene scene, const std::stop_token& stop) {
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

  Backends backends(backend);
  Backend& chosen = backends.for_plan(plan);
  kernel::Census census{};
  std::optional<DiscoveredBasins> discovered;
  if (!plan.key.root_lines) {
    discovered.emplace(plan);
  }
  for_each_tile(chosen, plan, box, progress, [&](const Region& tile) {
    add_to(census, chosen.count(plan, tile, box, progress.stop));
    if (discovered) {
      discovered->count(chosen, tile, box, census, progress.stop);
    }
  });

  if (!plan.key.roots_move) {
    statistics.basins = discovered ? discovered->basins() : basins_of_polynomial(plan, census);
  }
  note_failures(census, statistics);
  note_steps(census, plan.key.skipped, statistics);
  note_entropies(discovered ? discovered->boxes() : census.boxes, statistics);
  if (options.with_dimension) {
    planner.adopt(plan.formula);
    statistics.dimension = measure_dimension(backend, planner, statistics.scene, progress.stop);
  }
  return statistics;
}

}  // namespace basins
