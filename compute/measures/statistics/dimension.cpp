#include "compute/measures/statistics/dimension.h"

#include <algorithm>
#include <cmath>

#include "compute/backends/device/device.h"
#include "compute/backends/passes/whole_frame.h"

namespace basins {
namespace {

/// A weighted straight line through the log-log plot. Counts are Poisson's, so each weighs as much
/// as it is large.
void fit(Dimension& dimension) {
  std::vector<UncertainPairs> points = dimension.plot;
  std::erase_if(points, [](const UncertainPairs& point) { return point.uncertain == 0; });
  if (points.size() < 3) {
    return;
  }
  const auto weighted_sum = [&](const auto& term) {
    double sum = 0;
    for (const auto& [distance, uncertain] : points) {
      const auto count = static_cast<double>(uncertain);
      sum += count * term(std::log(distance), std::log(count));
    }
    return sum;
  };
  const double weight = weighted_sum([](double, double) { return 1.0; });
  const double mean_x = weighted_sum([](double x, double) { return x; }) / weight;
  const double mean_y = weighted_sum([](double, double y) { return y; }) / weight;
  const double spread = weighted_sum([&](double x, double) { return (x - mean_x) * (x - mean_x); });
  const double slope =
      weighted_sum([&](double x, double y) { return (x - mean_x) * (y - mean_y); }) / spread;
  const double misfit = weighted_sum(
      [&](double x, double y) { return std::pow(y - mean_y - slope * (x - mean_x), 2); });
  dimension.value = 2 - slope;
  // Where the points stray from a line by more than chance explains, the error grows with them.
  dimension.error =
      std::sqrt(std::max(misfit / static_cast<double>(points.size() - 2), 1.0) / spread);
}

constexpr double kMostPairs = 0x1p18;
constexpr int kDistances = 5;

Size grid_of_pairs(Size size) {
  const double pairs =
      std::clamp(64 * static_cast<double>(size.area()), kMostPairs / 8, kMostPairs);
  const double aspect = std::clamp(size.width / (size.height + 0.0), 0.25, 4.0);
  const double across = std::sqrt(pairs * aspect);
  return {static_cast<int>(across), static_cast<int>(pairs / across)};
}

DecimalComplex step_of(const View& view, std::complex<double> share_of_width) {
  return {view.width * Decimal(share_of_width.real()), view.width * Decimal(share_of_width.imag())};
}

}  // namespace

double orbits_for_dimension(Size size) {
  return static_cast<double>(grid_of_pairs(size).area()) * (kDistances + 1);
}

Dimension measure_dimension(Backend& backend, Planner& planner, Scene scene,
                            const FrameProgress& progress) {
  const std::stop_token& stop = progress.stop;
  int frames_done = 0;
  scene.size = grid_of_pairs(scene.size);
  scene.grid = Grid::kCentres;
  // Tilted so that each row and column drifts by one spacing: a straight boundary would else slip
  // between all the starts, or hold a whole row of them.
  const double tilt = 1.0 / std::min(scene.size.width, scene.size.height);
  const DecimalComplex centre =
      scene.view.center +
      step_of(scene.view, std::complex(0.2137, 0.1319) / (scene.size.width + 0.0));
  std::optional<LimitLabels> labels;
  const auto results_at = [&](std::complex<double> shift) {
    scene.view.center = centre + step_of(scene.view, shift);
    const FramePlan plan = planner.plan_orbits(scene, stop, tilt);
    if (!labels) {
      labels.emplace(plan.key);
    }
    constexpr double kShare = 1.0 / (kDistances + 1);
    std::vector<kernel::RawResult> results =
        trace_raw_frame(backend, plan, *labels, progress.part(kShare * frames_done++, kShare));
    labels->reduce_to_basins(results, stop);
    return results;
  };

  const std::vector<kernel::RawResult> firsts = results_at(0);
  Dimension dimension{.pairs = firsts.size()};
  constexpr double kAskew = 1;
  // Fewer pairs lie closer in their distances, so that the shortest still finds uncertain ones.
  const double ratio = static_cast<double>(firsts.size()) > 0.9 * kMostPairs ? 10 : 4;
  for (int index = 0; index < kDistances; ++index) {
    const double distance = 5e-3 / std::pow(ratio, index);
    const std::vector<kernel::RawResult> seconds = results_at(std::polar(distance, kAskew));
    UncertainPairs& point = dimension.plot.emplace_back(distance);
    for (std::size_t k = 0; k < firsts.size(); ++k) {
      point.uncertain += firsts[k].root != seconds[k].root ? 1 : 0;
    }
  }
  fit(dimension);
  return dimension;
}

}  // namespace basins
