#include <algorithm>
#include <array>
#include <cmath>

#include "app/bench/mpfr_loop.h"
#include "app/bench/painter.h"
#include "app/bench/tables.h"
#include "app/bench/timing.h"
#include "base/formatted.h"
#include "base/stopwatch.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/plans/dive/find_copy.h"
#include "compute/scenes/scene/gallery.h"

namespace basins::bench {
namespace {

constexpr std::array kDeepFormulas{"z^3-1", "z^5+z^2-z+1"};
constexpr int kFrames = 60;

Scene default_scene(const char* formula) {
  return {.formula = formula, .size = k4K, .samples = 1};
}

Scene dived_scene(const char* formula, int digits) {
  Scene scene = default_scene(formula);
  scene.view = Diver().dive(scene, width_after_dive(digits));
  return scene;
}

/// A second of the flight with the right button, towards a point beside the centre.
View zoom_a_frame(const Viewport& viewport) {
  return viewport.zoomed(std::exp2(2.0 / kFrames),
                         {0.55 * viewport.size.width, 0.45 * viewport.size.height});
}

/// A second in which the picture moves by a quarter of its width.
View pan_a_frame(const Viewport& viewport) {
  return viewport.panned(0.25 * viewport.size.width / kFrames, 4);
}

struct Movement {
  /// Means over the frames.
  double milliseconds = 0;
  double planning_milliseconds = 0;
  /// The per cent of all pixels that run in double, at once or at a retry.
  double in_double = 0;
};

/// Only the first frame is known beforehand.
Movement time_once(Painter& painter, Scene scene, View (*move)(const Viewport&)) {
  Planner planner;
  painter.paint(planner.plan(scene));
  Movement movement;
  for (int frame = 0; frame < kFrames; ++frame) {
    scene.view = move(scene.viewport());
    const Stopwatch stopwatch;
    const FramePlan plan = planner.plan(scene);
    movement.planning_milliseconds += 1e3 * stopwatch.seconds() / kFrames;
    const auto undecided = static_cast<double>(painter.paint(plan).undecided);
    movement.milliseconds += 1e3 * stopwatch.seconds() / kFrames;
    const double share = plan.in_double() ? 1 : undecided / static_cast<double>(scene.size.area());
    movement.in_double += 100 * share / kFrames;
  }
  return movement;
}

/// The median of a few runs.
Movement time_movement(Backend& backend, const Scene& scene, View (*move)(const Viewport&)) {
  Painter painter(backend, scene.size);
  std::vector<Movement> runs(is_card(backend) ? 5 : 1);
  std::ranges::generate(runs, [&] { return time_once(painter, scene, move); });
  std::ranges::sort(runs, {}, &Movement::milliseconds);
  return runs[runs.size() / 2];
}

}  // namespace

Table deep_frames(Backend& backend) {
  Table table{formatted("Moving frames at depth, planning included: {}, 3840x2160", backend.name()),
              {"zoom ms", "pan ms", "of which planning", "over default", "% in double"}};
  for (const char* formula : kDeepFormulas) {
    const auto stay = [](const Viewport& viewport) { return viewport.view; };
    const Movement surface = time_movement(backend, default_scene(formula), stay);
    table.rows.push_back({formatted("{}, default view", formula),
                          {surface.milliseconds, surface.milliseconds,
                           surface.planning_milliseconds, 1, surface.in_double}});
    for (const int digits : {8, 13, 100, 1000}) {
      const Scene scene = dived_scene(formula, digits);
      const Movement zoom = time_movement(backend, scene, zoom_a_frame);
      const Movement pan = time_movement(backend, scene, pan_a_frame);
      const Movement& slower = zoom.milliseconds > pan.milliseconds ? zoom : pan;
      table.rows.push_back(
          {formatted("{} at 1e-{}", formula, digits),
           {zoom.milliseconds, pan.milliseconds, slower.planning_milliseconds,
            slower.milliseconds / surface.milliseconds, std::max(zoom.in_double, pan.in_double)}});
    }
  }
  return table;
}

Table first_deep_frames(Backend& backend) {
  Table table{formatted("A first frame at depth, from nothing: {}, 3840x2160", backend.name()),
              {"steps skipped", "planning ms", "frame ms", "MPFR loop s", "speed-up"}};
  Painter painter(backend, k4K);
  for (const char* formula : kDeepFormulas) {
    for (const int digits : {100, 1000}) {
      const Scene scene = dived_scene(formula, digits);
      const FramePlan plan = Planner().plan(scene);
      const double planning = median_milliseconds([&] { Planner().plan(scene); });
      const double frame = planning + painter.milliseconds(plan);
      const double baseline = digits == 100 ? seconds_by_mpfr(scene, *plan.formula) : kNone;
      table.rows.push_back({formatted("{} at 1e-{}", formula, digits),
                            {static_cast<double>(plan.key.skipped), planning, frame, baseline,
                             1e3 * baseline / frame}});
    }
  }
  return table;
}

Table deep_plane(Backend& backend) {
  // The plain loop cannot tell the inside of the copy, so it stops after this many laps.
  constexpr int kMostLaps = 30;
  Scene scene = gallery_scene("mandelbrot");
  scene.size = kFullHd;
  scene.view = Diver().dive(scene, width_after_dive(50));
  FoundCopy copy;
  const double finding = median_milliseconds([&] { copy = find_copy(scene, scene.view.center); });
  scene.view = copy.frame;
  const auto finished = [&](int samples) {
    scene.samples = samples;
    if (is_card(backend)) {
      paint_frame(backend, Planner().plan(scene));  // To compile.
    }
    return median_milliseconds([&] { paint_frame(backend, Planner().plan(scene)); });
  };
  Table table{formatted("The cubics around {}: {}, 1920x1080", copy.description(), backend.name()),
              {"ms", "of which planning", "% in double", "MPFR loop s", "speed-up"},
              {{"finding it, from a view 1e-50 wide", {finding}}}};
  if (is_card(backend)) {
    const Movement zoom = time_movement(backend, scene, zoom_a_frame);
    table.rows.push_back(
        {"a frame of a zoom", {zoom.milliseconds, zoom.planning_milliseconds, zoom.in_double}});
  }
  const double baseline = is_card(backend) ? kNone
                                           : seconds_for_cubics_by_mpfr(
                                                 scene, kMostLaps * static_cast<int>(copy.period));
  for (const int samples : {1, 16}) {
    const double frame = finished(samples);
    table.rows.push_back({formatted("the finished frame, from nothing, {} a pixel", samples),
                          {frame, kNone, kNone, baseline, 1e3 * baseline / frame}});
  }
  return table;
}

}  // namespace basins::bench
