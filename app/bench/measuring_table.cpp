#include <array>
#include <vector>

#include "app/bench/painter.h"
#include "app/bench/tables.h"
#include "app/bench/timing.h"
#include "compute/measures/statistics/statistics.h"
#include "compute/scenes/scene/gallery.h"

namespace basins::bench {
namespace {

constexpr std::array kMethods{"newton", "schroeder", "halley",  "chebyshev",  "super-halley",
                              "traub",  "ostrowski", "jarratt", "steffensen", "king"};

/// As comparisons in print have it.
Scene published_scene(const char* method, int side) {
  Scene scene;
  scene.method = method;
  scene.parameters["b"] = {Decimal(1.0)};
  scene.size = {side, side};
  scene.grid = Grid::kEdges;
  scene.stop = StopRule::kDistance;
  scene.tolerance = 1e-8;
  scene.max_steps = 40;
  return scene;
}

/// Planning included.
double milliseconds_to_measure(Backend& backend, const std::vector<Scene>& scenes,
                               const StatisticsOptions& options) {
  const auto measure_all = [&] {
    for (const Scene& scene : scenes) {
      Planner planner;
      measure(backend, planner, plan_measurement(planner, scene), options);
    }
  };
  if (is_card(backend)) {
    measure_all();  // To compile.
  }
  return median_milliseconds(measure_all);
}

}  // namespace

Table measuring(Backend& backend) {
  constexpr int kSide = 1024;
  constexpr StatisticsOptions kCounts{.with_dimension = false};
  std::vector<Scene> ten;
  ten.reserve(kMethods.size());
  for (const char* method : kMethods) {
    ten.push_back(published_scene(method, kSide));
  }
  return {"Measuring z^3-1, once compiled: " + backend.name(),
          {"ms"},
          {{"Newton, 1024x1024", {milliseconds_to_measure(backend, {ten.front()}, kCounts)}},
           {"the same with its dimension", {milliseconds_to_measure(backend, {ten.front()}, {})}},
           {"ten methods, 1024x1024", {milliseconds_to_measure(backend, ten, kCounts)}},
           {"Newton, 10240x10240",
            {milliseconds_to_measure(backend, {published_scene("newton", 10 * kSide)}, kCounts)}}}};
}

Table planes(Backend& backend) {
  Painter painter(backend, standard_size(backend));
  Table table{"A moving frame of a parameter plane: " + setting(backend), {"every pixel ms", "ms"}};
  for (const char* name : {"mandelbrot", "mandelbrot-set"}) {
    Scene scene = gallery_scene(name);
    scene.size = standard_size(backend);
    table.rows.push_back({name,
                          {painter.milliseconds(plan_for_every_pixel(scene)),
                           painter.milliseconds(Planner().plan(scene))}});
  }
  return table;
}

}  // namespace basins::bench
