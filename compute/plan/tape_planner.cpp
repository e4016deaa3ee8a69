#include "compute/plan/tape_planner.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "compute/base/errors.h"
#include "compute/plan/host_tape.h"

namespace basins {
namespace {

using kernel::Format;

// Products of a few constants, or powers of a start, must stay within the range of numbers.
constexpr double kLog2RangeOfFloat = 24;
constexpr double kLog2RangeOfDouble = 200;
constexpr double kLog2FarthestStart = 480;
/// The share of the formula's length within which an iterate is close to a root.
constexpr double kCloseShare = 0x1p-10;
/// Wide numbers are seldom needed, and cost this many times as much; they get more steps, too.
constexpr double kWideWork = 4;
constexpr int kWidePatience = 4;

double work_of(const Instruction& instruction, std::size_t polynomial_terms) {
  const double cost = info_of(instruction.op).cost;
  return instruction.op == TapeOp::kPolynomial
             ? cost * static_cast<double>(polynomial_terms + 1) * instruction.result_count()
             : cost;
}

}  // namespace

std::pair<std::complex<double>, double> as_constant(const Ball& value, bool wide) {
  const double exponent = wide && acb_is_zero(value.get()) == 0 ? std::floor(value.log2_abs()) : 0;
  const double finite = std::isfinite(exponent) ? exponent : 0;
  return {times_power_of_two(value, -static_cast<slong>(finite)).to_complex(), finite};
}

TapePlanner::TapePlanner(Iteration iteration, double closeness_share)
    : iteration_(std::move(iteration)), slots_(iteration_.slots(64)) {
  if (const auto& solved = iteration_.formula->solved) {
    layout_ = lay_out_roots(*solved);
    discs_ = certain_discs(*layout_);
    polynomial_ = polynomial_terms(solved->polynomial, *layout_);
    root_lines_ = std::make_shared<const std::vector<int>>(layout_->root_lines);
    const WorkingFrame& frame = layout_->frame;
    if (std::max(frame.origin.log2_abs(), std::abs(frame.scale.log2_abs())) >
        2 * kLog2RangeOfDouble) {
      throw InputError("roots beyond 1e120, or closer than 1e-120, work with Newton's method only");
    }
  }
  for (const std::vector<Ball>* constants : {&slots_, &polynomial_.factors}) {
    for (const Ball& constant : *constants) {
      const double size = std::abs(constant.log2_abs());
      log2_range_ = std::max(log2_range_, std::isfinite(size) ? size : 0);
    }
  }
  in_float_ = link<float>(false);
  in_double_ = link<double>(false);
  in_wide_ = link<double>(true);
  learn_scales();
  closeness_ *= closeness_share;
  trial_steps_ = count_trial_steps(complete(in_wide_, Scene()),
                                   layout_ ? layout_->frame.origin.to_complex() : 0,
                                   layout_ ? layout_->frame.scale.to_complex() : survey_.length);
}

template <class Scalar>
LinkedProgram<Scalar> TapePlanner::link(bool wide) const {
  const auto constant = [wide](const Ball& value) { return as_constant(value, wide); };
  const auto tables = std::make_shared<Tables<Scalar>>();
  const auto slots = tables->add(slots_, constant);
  const auto factors = tables->add(polynomial_.factors, constant);
  const auto terms = tables->add(polynomial_.terms);
  kernel::Program<Scalar> program{};
  if (layout_) {
    const auto roots = tables->add(layout_->roots, as_table_entry);
    program.roots.table = (*tables)[roots];
    program.tape.polynomial = {
        .origin = narrow<Scalar>(layout_->frame.origin.to_complex()),
        .inverse_scale = narrow<Scalar>(1.0 / layout_->frame.scale.to_complex()),
        .by_horner = polynomial_.by_horner,
        .terms = (*tables)[terms],
        .factors = (*tables)[factors],
    };
  }
  program.tape.slots = (*tables)[slots];
  return {program, tables, iteration_.code, wide};
}

void TapePlanner::learn_scales() {
  if (layout_) {
    const double scale = std::abs(layout_->frame.scale.to_complex());
    survey_.length = 4 * discs_.step * scale;
    closeness_ = survey_.length / 64;
    farthest_root_ = std::abs(layout_->frame.origin.to_complex()) + scale;
    return;
  }
  survey_ = survey_formula(in_wide_);
  closeness_ = kCloseShare * survey_.length;
  for (const std::complex<double> root : survey_.roots) {
    farthest_root_ = std::max(farthest_root_, std::abs(root));
  }
}

int TapePlanner::step_limit() const {
  return 1000 + (layout_ ? 50 * layout_->degree : 0);
}

double TapePlanner::length() const {
  return std::max(survey_.length, layout_ ? farthest_root_ : 0);
}

double TapePlanner::escape_distance() const {
  constexpr double kEscapeFactor = 1e6;
  return kEscapeFactor * std::max(farthest_root_, survey_.length);
}

Pattern TapePlanner::pattern() const {
  if (!layout_) {
    return {0, 1 / survey_.length, 0.7 * survey_.length};
  }
  const double scale = std::abs(layout_->frame.scale.to_complex());
  return {layout_->frame.origin.to_complex(), 1 / scale, scale * usual_feature(*layout_)};
}

Course TapePlanner::course(const Scene& scene) const {
  Course course = course_by_rule(scene, *iteration_.formula, rule_of(scene, StopRule::kAuto),
                                 log2_tolerance(scene));
  course.log2_extent = std::log2(length());
  course.log2_length = course.log2_extent;
  if (layout_) {
    const double cluster = layout_->frame.scale.log2_abs() + std::log2(length_at_origin(*layout_));
    course.log2_length = std::max(cluster, layout_->frame.origin.log2_abs());
  }
  course.log2_range = kLog2FarthestStart;
  course.log2_escape = scene.max_steps ? kLog2OfInfinity : std::log2(escape_distance());
  course.patience = step_limit() * kWidePatience;
  return course;
}

double TapePlanner::log2_tolerance(const Scene& scene) const {
  if (scene.tolerance) {
    return std::log2(*scene.tolerance);
  }
  if (scene.stop != StopRule::kResidual) {
    return std::log2(closeness_);
  }
  if (layout_) {
    return log2_certain_residual(*layout_, discs_) + polynomial_.factors.front().log2_abs();
  }
  const std::complex<double> near = survey_.roots.empty() ? 1 : survey_.roots.front() + closeness_;
  return std::log2(closeness_) +
         newton_data(in_wide_, near).log_derivative.real() / std::numbers::ln2;
}

template <class Scalar>
LinkedProgram<Scalar> TapePlanner::complete(LinkedProgram<Scalar> linked,
                                            const Scene& scene) const {
  // No usual lattice of roots turns by a whole number from one to the next.
  constexpr std::complex<double> kTurnsOfHue{0.382, 0.231};
  const auto squared = [](double x) { return static_cast<Scalar>(x * x); };
  kernel::Program<Scalar>& program = linked.program;
  const StopRule rule = rule_of(scene, StopRule::kAuto);
  const double tolerance = log2_tolerance(scene);
  program.stop = {
      .rule = rule,
      .log2_tolerance = static_cast<Scalar>(2 * tolerance),
      .small_step = rule == StopRule::kStep ? squared(std::exp2(tolerance)) : 0,
      .burst = 1,
      .limit = static_cast<Scalar>(
          scene.max_steps.value_or(step_limit() * (linked.wide ? kWidePatience : 1))),
      .limit_is_users = scene.max_steps.has_value(),
  };
  program.tape.close = squared(closeness_);
  program.tape.length_squared = squared(survey_.length);
  program.stop.escape = squared(escape_distance());
  program.tape.turns_of_hue = narrow<Scalar>(kTurnsOfHue / survey_.length);
  program.shading = shading_for<Scalar>(trial_steps_);
  return linked;
}

double TapePlanner::shrinking_in_float(const Scene& scene) const {
  const bool cancels_at_poles =
      layout_ && !polynomial_.by_horner &&
      std::ranges::any_of(layout_->poles, [](const PlacedZero& p) { return p.multiplicity > 1; });
  if (counts_must_be_exact(scene) || survey_.has_multiple_root || cancels_at_poles ||
      std::max(log2_range_, -std::log2(closeness_)) > kLog2RangeOfFloat) {
    return 0;
  }
  return layout_ ? shrinking_by_close_roots(*layout_) : 1;
}

bool TapePlanner::float_serves(const Scene& scene, const PlacedView& view) const {
  constexpr double kEpsilon = Format<float>::kEpsilon;
  // Discovered roots tend to lie in the view.
  const double size_of_roots = std::max(length(), layout_ ? 0 : std::exp2(view.log2_reach()));
  const double shrinking = shrinking_in_float(scene);
  if (shrinking == 0 || view.log2_reach() > kLog2RangeOfFloat ||
      closeness_ < kErrorsPerSpacing * kEpsilon * size_of_roots ||
      !view.is_resolved(kEpsilon, length(), shrinking)) {
    return false;
  }

  // A formula can cancel in ways that nothing above foresees, so float is put to the test.
  const auto strays = [&](std::complex<double> z, double shift) {
    const std::complex<double> exact = newton_data(in_wide_, z).correction;
    const double allowed = shift + std::abs(newton_data(in_wide_, z + shift).correction - exact);
    return std::abs(newton_data(in_float_, z).correction - exact) > allowed;
  };
  const double spacing =
      std::max(std::exp2(view.log2_spacing()), kErrorsPerSpacing * kEpsilon * size_of_roots);
  const auto strays_in_view = [&](std::complex<double> point) {
    return strays(view.state.front().at(0.3 * point), spacing / 16);
  };
  const auto strays_at_root = [&](std::complex<double> root) {
    return strays(root + closeness_, closeness_ / 8);
  };
  return std::ranges::count_if(trial_points(), strays_in_view) <= 1 &&
         std::ranges::count_if(survey_.roots, strays_at_root) <= 1;
}

FramePlan TapePlanner::plan(const Scene& scene, const PlacedView& view) const {
  if (view.skipped == 0 && view.log2_reach() > kLog2FarthestStart) {
    throw InputError("views beyond 1e144 work with Newton's method on a polynomial only");
  }
  FramePlan plan{.formula = iteration_.formula, .size = scene.size, .samples = scene.samples};
  const bool by_choice = scene.precision != Precision::kAuto;
  const bool wide = std::max(log2_range_, view.log2_reach()) > kLog2RangeOfDouble;
  if (by_choice ? scene.precision == Precision::kDouble : !float_serves(scene, view)) {
    plan.quick = complete(wide ? in_wide_ : in_double_, scene);
  } else {
    plan.quick = complete(in_float_, scene);
  }
  const bool stays_in_float = scene.precision == Precision::kFloat;
  plan.patient = stays_in_float ? plan.quick : complete(in_wide_, scene);

  plan.key = {.origin = 0, .scale = 1, .root_lines = root_lines_, .closeness = closeness_};
  double work_per_step = 60;
  for (const Instruction& instruction : iteration_.code->step.code) {
    work_per_step += work_of(instruction, polynomial_.terms.size());
  }
  const double limit = scene.max_steps.value_or(step_limit() * kWidePatience);
  // Lanes wait for each other, and a higher limit prolongs the orbits that never end.
  const double mean_steps = trial_steps_.mean + trial_steps_.share_endless * step_limit();
  const double steps = 2 * mean_steps * std::max(limit / (kWidePatience * step_limit()), 1.0);
  plan.work_per_sample = 100 + work_per_step * std::min(limit, steps);
  plan.most_work_per_sample = 100 + kWideWork * work_per_step * limit;

  if (layout_) {
    add_notes(iteration_.formula->solved.value(), *layout_, plan.notes);
  }
  return plan;
}

}  // namespace basins
