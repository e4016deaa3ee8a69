#include "compute/measures/statistics/dots.h"

#include <algorithm>
#include <cmath>

#include "compute/measures/analysis/traced_orbit.h"
#include "compute/measures/analysis/zero_search.h"
#include "compute/plans/scalar/host_sample.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

constexpr int kDots = 900;
constexpr int kMostSteps = 40;
constexpr double kShareAtRest = 0.97;

int steps_to_rest(const std::vector<Ball>& path, const View& view) {
  constexpr double kBitsBelowWidth = 9;
  const double unseen = view.width.log10_abs() * std::log2(10) - kBitsBelowWidth;
  const auto at_rest = std::ranges::find_if(path, [&](const Ball& z) {
    return subtract(z, path.back(), FLINT_BITS).log2_abs() < unseen;
  });
  return static_cast<int>(at_rest - path.begin());
}

}  // namespace

Dots follow_dots(Planner& planner, Scene scene, const std::stop_token& stop) {
  scene.colouring.base().look = Look::kNearest;
  const FramePlan plan = planner.plan(scene, stop);
  HostSampler sampler(plan, plan.retry, stop);
  const Iteration iteration = iteration_of(scene, plan.formula);
  const Viewport viewport = scene.viewport();

  Dots result;
  std::vector<int> steps;
  for (const DecimalComplex& start : lattice_over(viewport, kDots)) {
    const PixelPosition place = viewport.position_of(start);
    const std::complex<double> from_centre(place.x - scene.size.width / 2.0,
                                           scene.size.height / 2.0 - place.y);
    result.dots.push_back({trace_orbit(iteration, scene, start, kMostSteps, stop).iterates,
                           sampler.take(from_centre).colour});
    steps.push_back(steps_to_rest(result.dots.back().path, scene.view));
  }
  std::ranges::sort(steps);
  result.steps = steps[static_cast<std::size_t>(kShareAtRest * static_cast<double>(steps.size()))];
  return result;
}

}  // namespace basins
