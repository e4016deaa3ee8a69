#include "compute/plans/planner/plane_planner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/formatted.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

/// Roots that move may come far closer to each other than those of the one member.
constexpr double kShareOfCloseness = 0x1p-6;
constexpr double kNearlyAll = 0.999;

bool coincide(std::complex<double> a, std::complex<double> b) {
  return std::abs(a - b) <= 1e-14 * std::abs(a);
}

/// From a second member of the family.
RootMotion motion_of_roots(const Scene& scene, const Formula& formula,
                           const std::stop_token& stop) {
  if (!formula.parameters.contains(scene.plane)) {
    return {};
  }
  Scene moved = scene;
  const DecimalComplex other_value{Decimal(-0.4375), Decimal(1.1875)};
  moved.parameters[scene.plane] = other_value;
  const std::shared_ptr<const Formula> other = read_formula(moved, stop);
  if (!formula.solved || !other->solved) {
    return {.any = true};
  }
  const auto other_has = [&](std::complex<double> root) {
    return std::ranges::any_of(other->solved->roots, [&](const Zero& twin) {
      return coincide(root, twin.value.to_complex());
    });
  };
  RootMotion motion;
  const std::vector<Zero>& roots = formula.solved->roots;
  for (std::size_t index = 0; index < roots.size(); ++index) {
    if (const std::complex<double> root = roots[index].value.to_complex(); !other_has(root)) {
      const bool is_pixel = !motion.any && other_has(other_value.to_complex()) &&
                            coincide(root, scene.parameters.at(scene.plane).to_complex());
      motion = {true, is_pixel ? std::optional(static_cast<int>(index)) : std::nullopt};
    }
  }
  return motion;
}

/// Towards the rim of a Mandelbrot set cycles attract ever more slowly, and in smaller copies they
/// are longer.
double limit_factor_at(const View& view) {
  return 4.2 + 2 * std::max(-view.width.log10_abs(), 0.0);
}

/// For a pixel's starts, in the unit of FramePlan::work_per_sample.
double work_of_search(const IterationCode& code) {
  constexpr double kUsualRounds = 15;
  const double of_turn = 4 * static_cast<double>(code.start.code.size()) + 12 * code.start_count;
  return code.start_rounds > 1 ? kUsualRounds * code.start_count * of_turn : 0;
}

Decimal widest_deep_view(const View& view) {
  constexpr double kShare = 1e-7;
  return Decimal(kShare * std::clamp(std::abs(view.center.to_complex()), 1.0, 1e200));
}

}  // namespace

PlanePlanner::PlanePlanner(const Scene& scene, const Iteration& member, const std::stop_token& stop)
    : iteration_(plane_iteration_of(scene, member.formula)),
      slots_(iteration_.slots(64)),
      motion_(motion_of_roots(scene, *member.formula, stop)),
      member_(member, motion_.any && member.formula->solved ? kShareOfCloseness : 1) {
  if (motion_.pixel_index) {
    const std::vector<int>& indices = *member_.root_indices();
    if (const auto found = std::ranges::find(indices, *motion_.pixel_index);
        found != indices.end()) {
      pixel_root_ = static_cast<int>(found - indices.begin());
    }
  }
  const Scene plain{.plane = scene.plane};
  for (;; ++endless_starts_) {
    throw_if_stopped(stop);
    const PlanSpec trial =
        plan_in(Precision::kDouble, plain, place_view(plain.viewport(), coordinates()));
    trial_ = follow_trial_orbits(trial.retry, trial_points(), roots_attract());
    if (trial_.share_endless < kNearlyAll || endless_starts_ + 1 == starts_followed()) {
      break;
    }
  }
}

const std::vector<int>* PlanePlanner::root_indices() const {
  return motion_.any && !pixel_root_ ? nullptr : member_.root_indices();
}

double PlanePlanner::shrinking_in_float(const Scene& scene) const {
  return member_.shrinking_in_float(scene);
}

void PlanePlanner::vary_by_pixel(ProgramSpec& spec, const Scene& scene,
                                 const PlacedView& view) const {
  kernel::Constants<double>& program = spec.constants;
  spec.code = iteration_.code_for(spec.numbers == Numbers::kWide);
  program.tape.slots = spec.add_table(as_table(slots_, spec.numbers));
  program.tape.first_start = iteration_.only_start.value_or(0);
  program.tape.starts_followed = starts_followed();
  program.tape.endless_starts = endless_starts_;
  set_depth_of_shading(trial_, program.shading);
  constexpr double kLapsToHalfway = 6;
  program.shading.steps_per_lap = program.shading.halfway / kLapsToHalfway;
  if (program.stop.escape_rule == kernel::EscapeRule::kProved) {
    // Only a superattracting infinity stays so for the other members. Its radius may grow with the
    // parameter or with its reciprocal.
    constexpr double kMostOctaves = 30;
    const AttractingInfinity& infinity = member_.infinity().value();
    const double octaves = std::clamp(std::abs(view.log2_farthest()) - 4, 0.0, kMostOctaves);
    const bool is_sure = infinity.is_superattracting && infinity.period == 1;
    program.tape.period_at_infinity = 1;
    spec.set_escape(member_.fleeing_radius() * std::exp2(octaves),
                    is_sure ? kernel::EscapeRule::kProved : kernel::EscapeRule::kFleeing);
  }
  // A fixed point may move right across the picture, which is not to become a rainbow.
  const double share = roots_attract() ? 1 : 0.3;
  program.hues = {to_kernel(share * kUsualTurnsByPlace / member_.length())};
  if (!program.stop.limit_is_users) {
    program.stop.limit *= limit_factor_at(scene.view);
  }
  // Orbits part at least as fast as their parameters, so only a tiny share of a pixel's values can
  // stay this near to a repelling cycle.
  constexpr double kShareOfPixel = 1e-3;
  const double pixel = scene.view.width.to_double() / scene.viewport().spacings_across();
  program.stop.return_norm =
      std::pow(kShareOfPixel * std::min(pixel, 1e-3) * std::min(member_.length(), 1.0), 2);
  if (pixel_root_) {
    spec.entries[program.roots.table.first + *pixel_root_].point = format_of(spec.numbers).nowhere;
    program.tape.pixel_is_root = true;
    program.tape.pixel_root = *pixel_root_;
  } else if (motion_.any) {
    program.roots.table = {};
  }
}

PlanSpec PlanePlanner::plan_in(Precision precision, Scene scene, const PlacedView& view) const {
  scene.precision = precision;
  PlanSpec plan = member_.plan(scene, view);
  vary_by_pixel(plan.first_try, scene, view);
  vary_by_pixel(plan.retry, scene, view);
  for (double* work : {&plan.work_per_sample, &plan.most_work_per_sample}) {
    *work =
        *work * limit_factor_at(scene.view) * starts_followed() + work_of_search(*iteration_.code);
  }
  if (iteration_.critical_points > kMaxStarts && iteration_.code->start_count == 1 &&
      iteration_.code->start_rounds > 1) {
    plan.notes.push_back(
        formatted("This plane has {} free critical points, and no more than {} can be followed. It "
                  "shows one, with seams where the choice changes.",
                  iteration_.critical_points, kMaxStarts));
  }
  if (endless_starts_ > 0) {
    plan.work_per_sample +=
        endless_starts_ * plan.first_try.constants.stop.limit * plan.first_try.work_per_step;
    plan.notes.push_back(
        formatted("This plane leaves out {} of its {} critical orbits, which settle for no value.",
                  endless_starts_, starts_followed()));
  }
  plan.key.critical_points = iteration_.critical_points;
  plan.key.is_plane = true;
  plan.key.roots_move = motion_.any;
  if (root_indices() == nullptr) {
    plan.key.root_indices = nullptr;
  }
  return plan;
}

bool PlanePlanner::float_serves(const Scene& scene, const PlacedView& view) const {
  if (shrinking_in_float(scene) == 0 || !view.is_resolved(kernel::Format<float>::kEpsilon) ||
      looks_at_last_steps(scene.colouring)) {
    return false;
  }
  return float_agrees(plan_in(Precision::kFloat, scene, view).first_try,
                      plan_in(Precision::kDouble, scene, view).first_try, view);
}

bool is_deep_plane(const Scene& scene) {
  return scene.has_plane() && scene.view.width < widest_deep_view(scene.view);
}

LoopModel PlanePlanner::loop_model(const Scene& scene) const {
  LoopModel loop = member_.loop_model(scene);
  const kernel::Termination<double> own = plan_deep(scene).retry.constants.stop;
  for (kernel::Termination<double>* stop :
       {&loop.stop, loop.stop_for_fate ? &*loop.stop_for_fate : &loop.stop}) {
    stop->escape = own.escape;
    stop->escape_rule = own.escape_rule;
  }
  loop.has_copies = iteration_.code->kept_values() == 0;
  if (motion_.any) {
    loop.roots.clear();
  }
  return loop;
}

PlanSpec PlanePlanner::plan_deep(Scene scene) const {
  // The larger a picture, the more digits its dc needs.
  constexpr int kLargestInFloat = 8192;
  // Off the reference, orbits are as far apart as those of a wide view.
  Scene wide = scene;
  wide.size = {1000, 1000};
  wide.view.width = widest_deep_view(scene.view) * Decimal(1e6);
  const bool in_float = scene.precision == Precision::kAuto &&
                        std::max(scene.size.width, scene.size.height) <= kLargestInFloat &&
                        float_serves(wide, place_view(wide.viewport(), coordinates()));
  // Its rules are those of the hand-over, so that nothing jumps there.
  scene.view.width = widest_deep_view(scene.view);
  return plan_with_retry(scene, place_view(scene.viewport(), coordinates()), in_float);
}

PlanSpec PlanePlanner::plan(const Scene& scene, const PlacedView& view) const {
  if (is_deep_plane(scene)) {
    return plan_deep(scene);
  }
  return plan_with_retry(scene, view,
                         scene.precision == Precision::kAuto && float_serves(scene, view));
}

PlanSpec PlanePlanner::plan_with_retry(const Scene& scene, const PlacedView& view,
                                       bool tries_float) const {
  PlanSpec plan = plan_in(
      scene.precision == Precision::kFloat ? Precision::kFloat : Precision::kDouble, scene, view);
  if (tries_float) {
    plan.first_try = plan_in(Precision::kFloat, scene, view).first_try;
  }
  if (!scene.max_steps) {
    // The orbits at the rim of a Mandelbrot set would take half of a moving frame's time.
    constexpr double kShareOfLimit = 1.0 / 12;
    plan.quick_limit = std::floor(kShareOfLimit * plan.first_try.constants.stop.limit);
  }
  return plan;
}

}  // namespace basins
