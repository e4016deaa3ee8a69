#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/bench/painter.h"
#include "app/bench/tables.h"
#include "app/bench/textbook.h"
#include "app/bench/timing.h"
#include "base/formatted.h"
#include "compute/backends/device/device.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/formulas/formula/polynomial_text.h"
#include "compute/plans/dive/dive.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins::bench {
namespace {

/// The per cent of the baseline's converged pixels on which we name the same root.
double agreement(std::span<const int> baseline, const TracedFrame& ours) {
  double converged = 0;
  double same = 0;
  for (std::size_t k = 0; k < baseline.size(); ++k) {
    if (baseline[k] >= 0) {
      converged += 1;
      same += ours.results[k].root == baseline[k] ? 1 : 0;
    }
  }
  return 100 * same / converged;
}

double time_textbook(const Backend& backend, const FramePlan& plan, std::span<int> found) {
  const SolvedPolynomial& solved = plan.formula->solved.value();
  std::vector<std::complex<double>> coefficients;
  std::vector<std::complex<double>> roots;
  for (const Ball& coefficient : solved.polynomial.coefficients(128)) {
    coefficients.push_back(coefficient.to_complex());
  }
  roots.reserve(solved.roots.size());
  for (const Zero& root : solved.roots) {
    roots.push_back(root.value.to_complex());
  }
  const HostProblem problem{coefficients.data(), roots.data(), solved.polynomial.degree(),
                            plan.size};
  return is_card(backend) ? card_parts().time_textbook(problem, found)
                          : time_textbook_on_cpu(problem, found);
}

double mean_steps(const TracedFrame& frame) {
  double sum = 0;
  for (const PixelResult& result : frame.results) {
    sum += result.steps;
  }
  return sum / static_cast<double>(frame.results.size());
}

/// A frame in which one root has moved: new text, new plan, new picture.
double time_dragging(Backend& backend, int degree) {
  Scene scene = standard_scene(spiral(degree), standard_size(backend));
  Planner planner;
  Painter painter(backend, scene.size);
  std::vector<WrittenRoot> roots = written_roots(read_formula(scene)->solved.value());
  return median_milliseconds([&] {
    roots.back().value.re = roots.back().value.re + Decimal(0.001);
    scene.formula = formula_with_roots(roots);
    painter.paint(planner.plan(scene));
  });
}

/// From nothing: the dive, the plan and the finished picture.
double time_split_view(Backend& backend) {
  return median_milliseconds([&] {
    Scene scene{.formula = "z^8-1", .method = "laguerre", .size = k4K, .samples = 1};
    scene.view = framing_view(*read_formula(scene), scene.size);
    scene.view = Diver().dive(scene, width_after_dive(30));
    paint_frame(backend, Planner().plan(scene));
  });
}

/// Every orbit takes all of 50,000 costly steps.
Row long_orbits_row() {
  const Scene scene{.formula = "z^1000 - 3z^7 + z - 1",
                    .method = "relaxed",
                    .parameters = {{"a", DecimalComplex::parse("0.00001")}},
                    .view = {{}, Decimal(1.0)},
                    .size = {64, 64},
                    .max_steps = 50'000};
  const FramePlan plan = Planner().plan_orbits(scene);
  const std::unique_ptr<Backend> card = open_native();
  std::vector<Rgba8> pixels(scene.size.area());
  const SliceReport report = card->paint(plan, {{0, 0, 64, 64}}, pixels);
  return {"long orbits",
          {static_cast<double>(pixels.size()) / 1e6, 1e3 * report.seconds, kNone,
           1e3 * card_parts().longest_launch(*card)}};
}

}  // namespace

std::vector<std::pair<std::string, std::string>> standard_polynomials() {
  return {{"z^3-1", "z^3-1"},
          {"z^8-1", "z^8-1"},
          {"spiral 7", spiral(7)},
          {"spiral 12", spiral(12)},
          {"spiral 32", spiral(32)}};
}

Table against_textbook(Backend& backend) {
  const auto scenes = standard_polynomials();
  Table table{
      "Newton against the textbook loop: " + setting(backend),
      {"textbook ms", "every pixel ms", "basins ms", "speed-up", "by cells", "same root %"}};
  Painter painter(backend, standard_size(backend));
  double over_textbook = 1;
  double over_every_pixel = 1;
  for (const auto& [name, formula] : scenes) {
    const Scene scene = standard_scene(formula, standard_size(backend));
    const FramePlan plan = Planner().plan(scene);
    std::vector<int> found(plan.size.area());
    const double baseline = time_textbook(backend, plan, found);
    const double unfilled = painter.milliseconds(plan_for_every_pixel(scene));
    const double ours = painter.milliseconds(plan);
    const double same = agreement(found, trace_frame(backend, plan));
    table.rows.push_back(
        {name, {baseline, unfilled, ours, baseline / ours, unfilled / ours, same}});
    over_textbook *= baseline / ours;
    over_every_pixel *= unfilled / ours;
  }
  const auto mean = [&](double product) {
    return std::pow(product, 1 / static_cast<double>(scenes.size()));
  };
  table.rows.push_back(
      {"geometric mean", {kNone, kNone, kNone, mean(over_textbook), mean(over_every_pixel)}});
  return table;
}

Table looks(Backend& backend) {
  Painter painter(backend, k4K);
  Table table{formatted("The looks of z^3-1: {}, 3840x2160", backend.name()),
              {"1 sample ms", "every pixel ms", "16 samples ms", "every pixel ms"}};
  std::vector<std::vector<Look>> stacks(look_names().size());
  for (std::size_t look = 0; look < stacks.size(); ++look) {
    stacks[look] = {static_cast<Look>(look)};
  }
  using enum Look;
  stacks.insert(stacks.end(), {{kRoots, kSteps, kRelief, kLines},
                               {kRelief, kStripes, kTraps, kLines},
                               {kRelief, kStripes, kTriangle, kCurvature}});
  for (const std::vector<Look>& stack : stacks) {
    Scene scene{.size = k4K, .colouring = {.layers = {}}};
    Row row;
    for (const Look look : stack) {
      scene.colouring.layers.push_back({.look = look, .blend = Blend::kSoftLight});
      row.name += formatted("{}{}", row.name.empty() ? "" : ", ",
                            look_names()[static_cast<std::size_t>(look)]);
    }
    for (const Quality quality : {Quality::kQuick, Quality::kFinal}) {
      row.values.push_back(painter.milliseconds(Planner().plan(scene), quality));
      row.values.push_back(painter.milliseconds(plan_for_every_pixel(scene), quality));
    }
    table.rows.push_back(row);
  }
  return table;
}

Table heavy_frames(Backend& backend) {
  const Size size = standard_size(backend);
  Painter painter(backend, size);
  Table table{"Heavier frames: " + setting(backend), {"ms"}};

  const FramePlan unity = Planner().plan(standard_scene("z^64-1", size));
  table.rows.push_back({"z^64-1", {painter.milliseconds(unity, Quality::kFinal)}});
  table.rows.push_back({"dragging a root of spiral 100", {time_dragging(backend, 100)}});
  if (!is_card(backend)) {
    table.rows.push_back(
        {"a dive to 1e-30 that cuts split, 3840x2160", {time_split_view(backend)}});
  }
  return table;
}

Table growth(Backend& backend) {
  Table table{"Growth with pixels and degree: " + backend.name(),
              {"megapixels", "ms", "ps per pixel, step and degree", "longest launch ms"}};
  const Size usual = standard_size(backend);
  const auto scaled = [&](double factor) {
    return Size{static_cast<int>(usual.width * std::sqrt(factor)),
                static_cast<int>(usual.height * std::sqrt(factor))};
  };
  const std::vector<std::pair<int, Size>> cases{
      {10, usual}, {10, scaled(10)}, {100, scaled(0.1)}, {1000, scaled(0.01)}};
  for (const auto& [degree, size] : cases) {
    const FramePlan plan = Planner().plan(standard_scene(spiral(degree), size));
    const FramePlan sparse = Planner().plan(standard_scene(spiral(degree), {160, 90}));
    const double milliseconds = Painter(backend, size).milliseconds(plan);
    const auto pixels = static_cast<double>(size.area());
    const double units = pixels * mean_steps(trace_frame(backend, sparse)) * degree;
    table.rows.push_back({formatted("spiral {}", degree),
                          {pixels / 1e6, milliseconds, 1e9 * milliseconds / units, kNone}});
  }
  if (is_card(backend)) {
    const std::unique_ptr<Backend> fresh = open_native();
    const FramePlan plan = Planner().plan(standard_scene(spiral(1000), usual));
    const double milliseconds = median_milliseconds([&] { paint_frame(*fresh, plan); });
    table.rows.push_back({"spiral 1000 in slices",
                          {static_cast<double>(usual.area()) / 1e6, milliseconds, kNone,
                           1e3 * card_parts().longest_launch(*fresh)}});
    table.rows.push_back(long_orbits_row());
  }
  return table;
}

Table thread_scaling(Backend& backend) {
  Table table{"Threads: spiral 12, 3840x2160", {"ms", "speed-up"}};
  if (is_card(backend)) {
    return table;
  }
  const FramePlan plan = Planner().plan(standard_scene(spiral(12), k4K));
  Painter painter(backend, k4K);
  for (int threads = 1; threads <= tbb::this_task_arena::max_concurrency(); threads *= 2) {
    const double time =
        tbb::task_arena(threads).execute([&] { return painter.milliseconds(plan); });
    const double alone = table.rows.empty() ? time : table.rows.front().values.front();
    table.rows.push_back({std::to_string(threads), {time, alone / time}});
  }
  return table;
}

}  // namespace basins::bench
