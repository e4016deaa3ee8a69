#include "compute/plans/planner/planner.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "base/formatted.h"
#include "compute/formulas/tape/plane_starts.h"
#include "compute/plans/deep/deep_view_cache.h"
#include "compute/plans/deep/orbit_start.h"
#include "compute/plans/perturbation/reference_cache.h"
#include "compute/plans/planner/newton_planner.h"
#include "compute/plans/planner/plane_planner.h"
#include "compute/plans/planner/projection.h"
#include "compute/plans/scalar/host_sample.h"
#include "compute/plans/shading/cell_rule.h"
#include "compute/plans/shading/shading_range.h"
#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

/// All of a scene that decides where an orbit goes.
struct Dynamics {
  std::shared_ptr<const Formula> formula;
  std::string method;
  std::string method_text;
  Parameters parameters;
  std::string plane;
  std::string start;
  /// Newton's fast path knows no escape.
  bool has_escape = false;

  bool operator==(const Dynamics&) const = default;
};

/// All that decides where it ends.
struct Rule {
  StopRule stop = StopRule::kAuto;
  std::optional<double> tolerance;
  std::optional<int> max_steps;
  std::optional<double> escape;
  Precision precision = Precision::kAuto;
  bool looks_at_last_steps = false;

  bool operator==(const Rule&) const = default;
};

Scene flattened(Scene scene) {
  scene.view = scene.view.flat();
  return scene;
}

/// From 0 for a view that shows the roots' whole pattern, to 1 for a close-up.
double close_up_share(const Viewport& viewport, const OrbitPlanner& orbits) {
  constexpr double kOctavesToCloseUp = 4;
  const PlacedView plain = place_view(viewport, orbits.coordinates());
  const double log2_width = plain.log2_spacing() + std::log2(viewport.spacings_across());
  const StartSeries& line = plain.state.front();
  const double log2_centre = line.exponent + std::log2(std::abs(line.terms.front()));
  const double octaves = std::max(std::log2(orbits.length()), log2_centre) - log2_width;
  const double share = std::clamp(octaves / kOctavesToCloseUp, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

void check_double_serves(const Viewport& viewport, const OrbitPlanner& orbits) {
  if (!place_view(viewport, orbits.coordinates())
           .is_resolved(kernel::Format<double>::kEpsilon, orbits.length())) {
    throw InputError(
        "That view is too deep for double, and a step that is not analytic has no series to go "
        "deeper by.");
  }
}

/// Whether few of a deep plane's samples leave its reference before their numbers tell them apart.
/// Float leaves some to the retry in any view.
bool follows_reference(ProgramSpec program, Size size, const std::stop_token& stop) {
  constexpr int kSamples = 32;
  constexpr double kMostSteps = 300;
  const int most_lost = program.numbers == Numbers::kFloat ? kSamples / 8 : 1;
  if (kernel::Termination<double>& rule = program.constants.stop; !rule.limit_is_users) {
    rule.limit = kMostSteps;
  }
  const PackedProgram packed(std::move(program));
  int lost = 0;
  for (int k = 0; k < kSamples; ++k) {
    const auto [x, y] = kernel::offset_in_pixel<float>(static_cast<float>(k), kSamples);
    const std::complex<double> place(1.0 * x * size.width, 1.0 * y * size.height);
    lost += sample_on_host(packed, place, stop).raw.root == kernel::kRetry ? 1 : 0;
  }
  return lost <= most_lost;
}

/// A sample must find its piece, whose series may have to be computed first.
void draw_in_pieces(PlanSpec& plan, std::span<const DeepView> views, std::complex<double> turn) {
  constexpr double kSlowness = 4;
  constexpr double kWorkForPiece = 1e5;
  for (const auto& [view, piecewise] : views) {
    plan.piecewise.push_back(
        piecewise ? *piecewise
                  : PiecewiseView{std::make_shared<const Pieces>(view), 0, 1 / view.radius});
    plan.piecewise.back().unit *= turn;
  }
  plan.work_per_sample = kSlowness * plan.work_per_sample + kWorkForPiece;
  plan.notes.emplace_back(
      "A branch cut or a pole splits this deep view, so it is drawn in pieces, slowly, on the "
      "CPU.");
}

}  // namespace

struct Planner::Prepared {
  Dynamics dynamics;
  Iteration iteration;
  std::unique_ptr<OrbitPlanner> orbits;

  /// Only for a parameter plane whose step is analytic and has no memory.
  std::optional<PlaneReferences> references;

  // These hold for one rule.
  Rule rule;
  /// One for each start, once it is needed.
  std::deque<DeepViewCache> deep_views;
  ShadingRangeEstimator estimator;
};

Planner::Planner(Renewal renewal) : renewal_(renewal) {}

Planner::~Planner() = default;

FramePlan Planner::plan(const Scene& scene, const std::stop_token& stop) {
  PlanSpec plan = plan_without_range(scene, 0, stop);
  plan.cell_rule = cell_rule_for(plan, scene);
  fit_shading(plan, flattened(scene), stop);
  return finished(std::move(plan), scene, 0);
}

FramePlan Planner::finished(PlanSpec plan, const Scene& scene, double tilt) const {
  if (scene.view.is_curved()) {
    project(plan, scene.viewport(), prepared_->orbits->coordinates(),
            scene.view.turn() * std::polar(1.0, tilt));
  }
  return FramePlan(std::move(plan));
}

void Planner::fit_shading(PlanSpec& plan, const Scene& scene, const std::stop_token& stop) {
  // In units of Shading::halfway.
  constexpr double kSoftness = 1.0 / 3;
  constexpr double kDepthOfQuickest = 0.65;
  // In a plane, that is at least this many times the usual excess over the quickest.
  constexpr double kStretch = 2.5;
  // Less than a shade. It keeps rounding errors in the estimate out of the picture.
  constexpr double kFinestStep = 1.0 / 256;

  const double close_up = close_up_share(scene.viewport(), *prepared_->orbits);
  if (close_up == 0 && plan.key.skipped == 0) {
    return;
  }
  const double at_surface = plan.first_try.constants.shading.lightest;
  double halfway = plan.first_try.constants.shading.halfway;
  const FramePlan unshaded(plan);
  const auto estimate = [&] {
    return prepared_->estimator.estimate(unshaded, scene.viewport(), kSoftness * halfway, stop);
  };
  ShadingRange range = estimate();
  if (scene.has_plane()) {
    // Around a copy of the Mandelbrot set, counts differ by multiples of its period.
    const double spread =
        kStretch * range.usual_excess / (halfway * scene.colouring.base().contrast);
    const double octaves = close_up * std::log2(std::max(spread, 1.0));
    const double stretch = std::exp2(kFinestStep * std::round(octaves / kFinestStep));
    for (ProgramSpec* program : plan.programs()) {
      program->constants.shading.halfway *= stretch;
      program->constants.shading.steps_per_lap *= stretch;
    }
    halfway *= stretch;
    range = estimate();
  }
  const auto skipped = static_cast<double>(plan.key.skipped);
  const double excess =
      range.fewest_steps.value_or(skipped) - kDepthOfQuickest * halfway - at_surface;
  const double step = std::exp2(std::floor(std::log2(kFinestStep * halfway)));
  const double shift = step * std::round(close_up * std::max(excess, 0.0) / step);
  for (ProgramSpec* program : plan.programs()) {
    program->skip_in_shading(skipped, at_surface + shift);
  }
  plan.is_flat = range.is_flat && close_up == 1 && !scene.has_plane();
}

FramePlan Planner::plan_orbits(Scene scene, const std::stop_token& stop, double tilt) {
  scene.colouring = {};
  return finished(plan_without_range(scene, tilt, stop), scene, tilt);
}

void Planner::forget_shading_range() {
  if (prepared_) {
    prepared_->estimator = {};
  }
}

PlanSpec Planner::plan_without_range(const Scene& scene, double tilt, const std::stop_token& stop) {
  prepare(scene.has_plane() ? picture_alone(scene) : scene, stop);
  const Scene flat = flattened(scene);
  const std::complex<double> turn = flat.view.turn() * std::polar(1.0, tilt);
  std::optional<PlanSpec> plan;
  const bool is_analytic = prepared_->iteration.code->is_analytic();
  if (!is_analytic) {
    check_double_serves(flat.viewport(), *prepared_->orbits);
  }
  if (scene.view.is_curved() || !is_analytic) {
    plan = plan_without_skipping(flat, turn);
  } else if (is_deep_plane(flat)) {
    plan = plan_by_reference(flat, turn, stop);
  }
  if (!plan) {
    plan = plan_by_series(flat, turn, stop);
  }
  if (scene.view.width <= Decimal::power_of_ten(kMinWidthExponent)) {
    plan->notes.push_back(
        formatted("This is the limit: a view is at least 1e{} wide.", kMinWidthExponent));
  }
  return std::move(*plan);
}

PlanSpec Planner::styled_plan(const Scene& scene, const PlacedView& view) {
  PlanSpec plan = prepared_->orbits->plan(scene, view);
  apply_style(plan, scene, prepared_->orbits->pattern(), ramps_for(scene));
  return plan;
}

PlanSpec Planner::plan_without_skipping(Scene scene, std::complex<double> turn) {
  PlacedView view = place_view(scene.viewport(), prepared_->orbits->coordinates());
  if (is_deep_plane(scene)) {
    scene.precision = Precision::kDouble;
  }
  PlanSpec plan = styled_plan(scene, view);
  view.turn(turn);
  set_start(plan.first_try, view);
  set_start(plan.retry, view);
  return plan;
}

std::optional<PlanSpec> Planner::plan_by_reference(Scene scene, std::complex<double> turn,
                                                   const std::stop_token& stop) {
  const Viewport viewport = scene.viewport();
  const PlacedView view = place_view(viewport, prepared_->orbits->coordinates());
  while (prepared_->references) {
    PlanSpec plan = styled_plan(scene, view);
    set_start(plan.first_try, view);
    set_start(plan.retry, view);
    if (!prepared_->references->add_to(plan, viewport, turn, stop)) {
      break;
    }
    if (scene.precision == Precision::kFloat ||
        follows_reference(plan.first_try, scene.size, stop)) {
      return plan;
    }
    if (plan.first_try.numbers != Numbers::kFloat) {
      break;
    }
    scene.precision = Precision::kDouble;
  }
  return std::nullopt;
}

PlanSpec Planner::plan_by_series(Scene scene, std::complex<double> turn,
                                 const std::stop_token& stop) {
  const OrbitPlanner& orbits = *prepared_->orbits;
  const Viewport viewport = scene.viewport();
  const PlacedView plain = place_view(viewport, orbits.coordinates());
  if (is_deep_plane(scene)) {
    scene.precision = Precision::kDouble;
  }

  // Traps and textures look back a dozen steps, more than the host would leave to float.
  const bool needs_double = scene.precision == Precision::kDouble ||
                            std::ranges::any_of(scene.colouring.layers, [](const Layer& layer) {
                              return layer.look == Look::kTraps || is_texture(layer.look);
                            });
  const TargetPrecision target{needs_double ? 0 : orbits.shrinking_in_float(scene),
                               orbits.length()};
  std::vector<DeepView> views;
  if ((!scene.has_plane() || is_deep_plane(scene)) &&
      !plain.is_resolved(kernel::Format<float>::kEpsilon, target.length,
                         target.shrinking_in_float > 0 ? target.shrinking_in_float : 1)) {
    if (prepared_->deep_views.empty()) {
      for (const Iteration& single : by_start(prepared_->iteration)) {
        prepared_->deep_views.emplace_back(
            std::make_shared<const SeriesApproximator>(single, orbits.loop_model(scene),
                                                       orbits.coordinates()),
            renewal_);
      }
    }
    for (DeepViewCache& cache : prepared_->deep_views) {
      views.push_back(cache.skip(viewport, plain, target, stop));
    }
  }

  DeepView deep = views.empty() ? DeepView{plain} : views.front();
  PlanSpec plan = styled_plan(scene, deep.view);
  // A program holds one series, so a sample with several orbits takes them one by one.
  const auto needs_piece = [&](const DeepView& one) {
    return one.piecewise || (views.size() > 1 && one.view.state.size() > 1);
  };
  if (std::ranges::any_of(views, needs_piece)) {
    draw_in_pieces(plan, views, turn);
  } else {
    deep.view.turn(turn);
    plan.key.skipped = deep.view.counted();
    set_start(plan.first_try, deep.view);
    set_start(plan.retry, deep.view);
  }
  return plan;
}

void Planner::prepare(const Scene& scene, const std::stop_token& stop) {
  Dynamics dynamics{read_formula(scene, stop), scene.method, scene.method_text,
                    scene.parameters,          scene.plane,  scene.start,
                    scene.escape.has_value()};
  if (!prepared_ || dynamics != prepared_->dynamics) {
    Iteration iteration = iteration_of(scene, dynamics.formula);
    // Back ends know code by its address, and need not look further if it stays the same.
    if (prepared_ && *prepared_->iteration.code == *iteration.code) {
      iteration.code = prepared_->iteration.code;
      iteration.ordinary_code = prepared_->iteration.ordinary_code;
    }
    std::unique_ptr<OrbitPlanner> orbits;
    if (scene.has_plane()) {
      auto plane = std::make_unique<PlanePlanner>(scene, iteration, stop);
      iteration = plane->iteration();
      orbits = std::move(plane);
    } else if (iteration.is_newton && iteration.formula->solved && !scene.escape) {
      orbits = std::make_unique<NewtonPlanner>(iteration);
    } else {
      orbits = std::make_unique<TapePlanner>(iteration);
    }
    prepared_ =
        std::make_unique<Prepared>(std::move(dynamics), std::move(iteration), std::move(orbits));
    if (scene.has_plane() && prepared_->iteration.code->kept_values() == 0 &&
        prepared_->iteration.code->is_analytic()) {
      prepared_->references.emplace(prepared_->iteration);
    }
  }
  const Rule rule{scene.stop,   scene.tolerance, scene.max_steps,
                  scene.escape, scene.precision, looks_at_last_steps(scene.colouring)};
  if (rule != prepared_->rule) {
    prepared_->rule = rule;
    prepared_->deep_views.clear();
    prepared_->estimator = {};
  }
}

std::shared_ptr<const Ramps> Planner::ramps_for(const Scene& scene) {
  const std::vector<int>* root_indices = prepared_->orbits->root_indices();
  std::vector<int> numbers;
  if (root_indices != nullptr) {
    const std::vector<int> by_index =
        root_colour_numbers(scene, prepared_->dynamics.formula->solved.value().roots.size());
    for (const int index : *root_indices) {
      numbers.push_back(by_index[index]);
    }
  }
  const LimitColours asked = scene.colouring.limit_colours;
  RampChoice choice{scene.colouring.palette, std::move(numbers),
                    asked == LimitColours::kAuto ? !prepared_->orbits->roots_attract()
                                                 : asked == LimitColours::kFull,
                    prepared_->iteration.code->start_count > 1};
  std::ranges::transform(scene.colouring.layers, std::back_inserter(choice.gradients),
                         &Layer::gradient);
  if (!ramps_ || choice != ramp_choice_) {
    ramps_ = std::make_shared<const Ramps>(make_ramps(choice));
    ramp_choice_ = std::move(choice);
  }
  return ramps_;
}

}  // namespace basins
