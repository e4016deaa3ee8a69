#include "compute/plans/planner/tape_planner.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <set>
#include <utility>

#include "base/errors.h"
#include "base/formatted.h"
#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/lowering.h"
#include "compute/plans/scalar/host_tape.h"

namespace basins {
namespace {

using kernel::Format;

// Products of a few constants, or powers of a start, must stay within the range of numbers.
constexpr double kLog2RangeOfFloat = 24;
constexpr double kLog2RangeOfDouble = 200;
constexpr double kLog2FarthestStart = 480;
/// The share of the formula's length within which an iterate is close to a root.
constexpr double kCloseShare = 0x1p-10;
/// A proved escape radius is taken this many times as large, which makes counts smoother.
constexpr double kEscapeMargin = 32;
/// Wide numbers are seldom needed, and cost this many times as much; they get more steps, too.
constexpr double kWideWork = 4;
constexpr int kRetryLimitFactor = 4;

double work_of(const Instruction& instruction, std::size_t polynomial_terms) {
  const double cost = info_of(instruction.op).cost;
  return instruction.op == TapeOp::kPolynomial
             ? cost * static_cast<double>(polynomial_terms + 1) * instruction.result_count()
             : cost;
}

/// One of each multiplicity, and some more of the multiple ones.
std::vector<ProvedRoot> surveyed_roots(const SolvedPolynomial& solved, const Prover& prover) {
  std::vector<ProvedRoot> roots;
  for (std::set<int> seen; const Zero& zero : solved.roots) {
    if (seen.insert(zero.multiplicity).second ||
        (zero.multiplicity > 1 && roots.size() < kSurveyedRoots)) {
      if (std::optional<ProvedRoot> root = prover.root_near(zero.value)) {
        roots.push_back(std::move(*root));
      }
    }
  }
  return roots;
}

/// How many bits a step back from far out may cancel. A method's square root of what has cancelled
/// keeps only half of those that are left. A map such as c exp(z) or 1/z^2 comes back without a sum
/// that could cancel.
double spare_bits(const Iteration& iteration, bool in_float) {
  const Tape& step = iteration.code->step;
  const auto adds_iterate = [&](const Instruction& sum) {
    return (sum.op == TapeOp::kAdd || sum.op == TapeOp::kSubtract) &&
           (step.code[sum.left].op == TapeOp::kState || step.code[sum.right].op == TapeOp::kState);
  };
  if (iteration.formula->is_map && std::ranges::none_of(step.code, adds_iterate)) {
    return HUGE_VAL;
  }
  if (std::ranges::count(step.code, TapeOp::kSqrt, &Instruction::op) > 0) {
    return in_float ? 5 : 15;
  }
  return in_float ? 8 : 40;
}

bool builds_on_probes(const IterationCode& code) {
  const std::vector<ValueId>& outputs = code.step.outputs;
  const Instruction& last = code.step.code[outputs[IterationCode::kFirstStateOutput]];
  bool builds = false;
  for (std::size_t k = code.first_probe_output(); k < outputs.size(); k += 2) {
    builds = builds || last.left == outputs[k] || last.right == outputs[k];
  }
  return builds && (last.op == TapeOp::kAdd || last.op == TapeOp::kSubtract);
}

}  // namespace

std::vector<TableEntry> as_table(std::span<const Ball> constants, Numbers numbers) {
  std::vector<TableEntry> table;
  for (const Ball& value : constants) {
    const double size = numbers == Numbers::kWide ? std::floor(value.log2_abs()) : 0;
    const double exponent = std::isfinite(size) ? size : 0;
    table.push_back(
        {times_power_of_two(value, -static_cast<slong>(exponent)).to_complex(), exponent});
  }
  return table;
}

TapePlanner::TapePlanner(Iteration iteration, double closeness_share)
    : iteration_(std::move(iteration)),
      prover_(std::make_shared<const Prover>(iteration_)),
      slots_(iteration_.slots(64)) {
  if (const auto& solved = iteration_.formula->solved) {
    layout_ = lay_out_roots(*solved);
    discs_ = certain_discs(*layout_);
    polynomial_ = polynomial_terms(solved->polynomial, *layout_);
    root_indices_ = std::make_shared<const std::vector<int>>(layout_->root_indices);
    const WorkingCoordinates& coordinates = layout_->coordinates;
    if (std::max(coordinates.origin.log2_abs(), std::abs(coordinates.scale.log2_abs())) >
        2 * kLog2RangeOfDouble) {
      throw InputError("roots beyond 1e120, or closer than 1e-120, work with Newton's method only");
    }
  }
  // The factors of derivatives that are not taken must not rule float out.
  constexpr std::size_t kUsualResults = 5;
  const auto takes_more = [](const Instruction& one) {
    return std::cmp_greater_equal(one.result_count(), kUsualResults);
  };
  if (layout_ && std::ranges::none_of(iteration_.code->step.code, takes_more) &&
      std::ranges::none_of(iteration_.code->start.code, takes_more)) {
    polynomial_.factors.resize(kUsualResults);
  }
  for (const std::vector<Ball>* constants : {&slots_, &polynomial_.factors}) {
    for (const Ball& constant : *constants) {
      const double size = std::abs(constant.log2_abs());
      log2_range_ = std::max(log2_range_, std::isfinite(size) ? size : 0);
    }
  }
  in_double_ = PackedProgram(bare_program(Numbers::kDouble));
  in_wide_ = PackedProgram(bare_program(Numbers::kWide));
  learn_roots(closeness_share);
  learn_other_limits();
}

ProgramSpec TapePlanner::bare_program(Numbers numbers) const {
  const bool is_wide = numbers == Numbers::kWide;
  ProgramSpec program{
      .numbers = numbers, .code = iteration_.code_for(is_wide), .work_per_step = 60};
  for (const Instruction& instruction : iteration_.ordinary_code->step.code) {
    program.work_per_step += work_of(instruction, polynomial_.terms.size());
  }
  program.work_per_step *= is_wide ? kWideWork : 1;
  program.constants.tape.slots = program.add_table(as_table(slots_, numbers));
  if (layout_) {
    program.constants.roots.table = program.add_table(as_table(layout_->roots));
    program.constants.tape.polynomial = {
        .origin = to_kernel(layout_->coordinates.origin.to_complex()),
        .inverse_scale = to_kernel(1.0 / layout_->coordinates.scale.to_complex()),
        .by_horner = polynomial_.by_horner,
        .terms = program.add_table(polynomial_.terms),
        .factors = program.add_table(as_table(polynomial_.factors, numbers)),
    };
  }
  return program;
}

FormulaSurvey TapePlanner::survey_of_fixed_points(const Formula& map) {
  FormulaSurvey survey;
  try {
    const auto formula =
        read_formula(formatted("({}) - {}", map.reading, map.variable), map.parameters);
    const TapePlanner planner(lower(*built_in_method("newton"), formula));
    survey = {.length = planner.length(),
              .centre = planner.survey_.centre,
              .farthest_root = planner.survey_.farthest_root};
  } catch (const InputError&) {  // NOLINT(*-empty-catch): a shift has no fixed point, and no scale.
  }
  survey.length = survey.cluster = std::pow(16, std::trunc(std::log2(survey.length) / 4));
  return survey;
}

void TapePlanner::learn_roots(double closeness_share) {
  if (layout_) {
    const double scale = std::abs(layout_->coordinates.scale.to_complex());
    survey_.length = survey_.cluster = 4 * discs_.step * scale;
    survey_.farthest_root = std::abs(layout_->coordinates.origin.to_complex()) + scale;
    closeness_ = closeness_share * survey_.length / 64;
    const std::vector<ProvedRoot> roots = surveyed_roots(*iteration_.formula->solved, *prover_);
    dynamics_ = dynamics_at(roots, *prover_);
    root_models_ = root_models_at(roots, *prover_, in_double_, closeness_);
  } else if (iteration_.formula->is_map) {
    survey_ = survey_of_fixed_points(*iteration_.formula);
    dynamics_.keeps_roots = false;
  } else {
    survey_ = survey_formula(in_wide_, *prover_);
    dynamics_ = dynamics_at(survey_.roots, *prover_);
  }
  infinity_ = prover_->infinity(std::max(survey_.length, survey_.farthest_root));
  if (!layout_) {
    closeness_ = closeness_share * std::min(kCloseShare * survey_.length, survey_.cluster / 16);
    root_models_ = root_models_at(survey_.roots, *prover_, in_double_, closeness_);
  }
}

void TapePlanner::learn_other_limits() {
  std::vector<std::complex<double>> starts = trial_points();
  for (std::complex<double>& start : starts) {
    start = layout_ ? layout_->coordinates.origin.to_complex() +
                          layout_->coordinates.scale.to_complex() * start
                    : survey_.centre + survey_.length * start;
  }
  if (layout_ && !dynamics_.keeps_roots) {
    // The fixed points of a method like Nova lie near the roots.
    for (const Zero& root : iteration_.formula->solved->roots | std::views::take(kSurveyedRoots)) {
      starts.push_back(root.value.to_complex());
    }
  }
  trial_ = follow_trial_orbits(program(Numbers::kWide, Scene()), starts, dynamics_.attracts);

  std::vector<HueSite> sites;
  for (const ProvedRoot& root : survey_.roots) {
    if (dynamics_.attracts) {
      sites.push_back({root.place.to_complex(), std::min(root.radius / 4, survey_.length),
                       root.exponent != 1.0});
    }
  }
  const double blur = 8 * closeness_;
  for (const std::complex<double> limit : trial_.limits) {
    if (std::ranges::none_of(
            sites, [&](const HueSite& site) { return std::abs(site.place - limit) < blur; })) {
      sites.push_back({limit, blur, true});
    }
  }
  hues_ =
      choose_hues(std::move(sites), layout_ ? 1 / std::abs(pattern().to_pattern) : survey_.length);
}

int TapePlanner::step_limit() const {
  // A linear method needs this many factors of e to come close, from where most orbits start.
  constexpr double kWayIn = 16;
  const double rate = dynamics_.slowest_rate;
  return 1000 + (layout_ ? 50 * layout_->degree : 0) +
         (rate > 0.9 ? static_cast<int>(kWayIn / -std::log(rate)) : 0);
}

double TapePlanner::length() const {
  return std::max(survey_.length, layout_ ? survey_.farthest_root : 0);
}

double TapePlanner::fleeing_radius() const {
  constexpr double kEscapeFactor = 1e6;
  return kEscapeFactor * std::max(survey_.farthest_root, survey_.length);
}

Pattern TapePlanner::pattern() const {
  if (!layout_) {
    return {0, 1 / survey_.length, 0.7 * survey_.length};
  }
  const double scale = std::abs(layout_->coordinates.scale.to_complex());
  return {layout_->coordinates.origin.to_complex(), 1 / scale, scale * usual_feature(*layout_)};
}

LoopModel TapePlanner::loop_model(const Scene& scene) const {
  const kernel::Constants<double> constants = program(Numbers::kWide, scene).constants;
  LoopModel loop = loop_model_of(constants.stop, *iteration_.formula);
  if (constants.stop.rule != StopRule::kAuto) {
    loop.stop_for_fate = {.rule = StopRule::kAuto,
                          .log2_tolerance = constants.tape.log2_close,
                          .escape = constants.stop.escape,
                          .escape_rule = constants.stop.escape_rule};
  }
  loop.keeps_roots = constants.tape.keeps_roots;
  loop.log2_extent = std::log2(length());
  loop.log2_length = loop.log2_extent;
  if (layout_) {
    const double cluster =
        layout_->coordinates.scale.log2_abs() + std::log2(length_at_origin(*layout_));
    loop.log2_length = std::max(cluster, layout_->coordinates.origin.log2_abs());
  }
  loop.log2_range = kLog2FarthestStart;
  loop.idle_limit = step_limit() * kRetryLimitFactor;
  return loop;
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
  const std::complex<double> near =
      survey_.roots.empty() ? 1 : survey_.roots.front().place.to_complex() + closeness_;
  return std::log2(closeness_) +
         newton_data(in_wide_, near).log_derivative.real() / std::numbers::ln2;
}

ProgramSpec TapePlanner::program(Numbers numbers, const Scene& scene) const {
  const auto squared = [](double x) { return x * x; };
  const bool is_wide = numbers == Numbers::kWide;
  ProgramSpec spec = (is_wide ? in_wide_ : in_double_).spec();
  spec.numbers = numbers;
  kernel::Constants<double>& program = spec.constants;
  program.hues = {to_kernel(hues_.turns_by_place), hues_.crowding, spec.add_table(hues_.entries)};
  const StopRule rule = rule_of(scene, StopRule::kAuto);
  const double tolerance = log2_tolerance(scene);
  // Other limits than roots often attract weakly. A plane raises the limit itself.
  const bool gets_longer_limit = is_wide || (!dynamics_.keeps_roots && !scene.has_plane());
  const int own_limit = step_limit() * (gets_longer_limit ? kRetryLimitFactor : 1);
  program.stop = {
      .rule = rule,
      .log2_tolerance = 2 * tolerance,
      .small_step = rule == StopRule::kStep ? squared(std::exp2(tolerance)) : 0,
      .burst = 1,
      .limit = static_cast<double>(scene.max_steps.value_or(own_limit)),
      .limit_is_users = scene.max_steps.has_value(),
      .small_distance = squared(std::exp2(tolerance)),
  };
  kernel::TapeData<double>& tape = program.tape;
  tape.keeps_roots =
      dynamics_.keeps_roots && (dynamics_.may_attract || !layout_ || scene.has_plane());
  tape.has_memory = iteration_.code->has_memory();
  tape.has_several_roots = (layout_ ? layout_->roots.size() : survey_.roots.size()) > 1;
  tape.builds_on_probes = builds_on_probes(*iteration_.code);
  tape.close = squared(closeness_);
  tape.length_squared = squared(survey_.length);
  tape.extent_squared = squared(length());
  tape.log2_close = 2 * std::log2(closeness_);
  tape.log2_cluster = 2 * std::log2(survey_.cluster);
  tape.cancelling = squared(std::exp2(spare_bits(iteration_, numbers == Numbers::kFloat)));
  tape.doubtful = tape.cancelling;
  tape.fate_limit = step_limit();
  tape.period_at_infinity = 1;
  if (scene.escape) {
    spec.set_escape(*scene.escape, kernel::EscapeRule::kUsers);
  } else if (infinity_) {
    // A cycle through infinity must be seen before its step back cancels.
    spec.set_escape(infinity_->radius * (infinity_->period > 1 ? 2 : kEscapeMargin),
                    kernel::EscapeRule::kProved);
    tape.period_at_infinity = infinity_->period;
    tape.after_infinity = to_kernel(infinity_->image);
  } else {
    spec.set_escape(fleeing_radius(), kernel::EscapeRule::kFleeing);
  }
  program.shading.follows_cycles = is_wide || trial_.has_cycle || !dynamics_.attracts ||
                                   scene.has_plane() || scene.precision == Precision::kFloat ||
                                   scene.colouring.limit_colours == LimitColours::kFull;
  program.shading.short_lap = tape.close;
  set_depth_of_shading(trial_, program.shading);
  return spec;
}

double TapePlanner::shrinking_in_float(const Scene& scene) const {
  const bool cancels_at_poles =
      layout_ && !polynomial_.by_horner &&
      std::ranges::any_of(layout_->poles, [](const PlacedZero& p) { return p.multiplicity > 1; });
  // A method with memory divides differences of its iterates, which cancel half of float's bits.
  const bool has_memory =
      dynamics_.keeps_roots && iteration_.code->has_memory() && !scene.has_plane();
  if (counts_must_be_exact(scene) || has_memory || !survey_.has_only_simple_roots() ||
      cancels_at_poles ||
      std::max({log2_range_, -std::log2(closeness_), std::log2(scene.escape.value_or(1))}) >
          kLog2RangeOfFloat) {
    return 0;
  }
  return layout_ ? shrinking_by_close_roots(*layout_) : 1;
}

bool TapePlanner::float_serves(const Scene& scene, const PlacedView& view) const {
  constexpr double kEpsilon = Format<float>::kEpsilon;
  // Discovered roots tend to lie in the view.
  const double size_of_roots = std::max(length(), layout_ ? 0 : std::exp2(view.log2_farthest()));
  const double shrinking = shrinking_in_float(scene);
  if (shrinking == 0 || view.log2_farthest() > kLog2RangeOfFloat ||
      closeness_ < kErrorsPerSpacing * kEpsilon * size_of_roots ||
      !view.is_resolved(kEpsilon, length(), shrinking)) {
    return false;
  }

  return float_agrees(program(Numbers::kFloat, scene), program(Numbers::kDouble, scene), view);
}

void TapePlanner::fit_to_pixels(const PlacedView& view, PlanSpec& plan) const {
  const double spacing = std::exp2(view.log2_spacing());
  // Orbits part at least as fast as their starts, so only a tiny share of a pixel's starts can stay
  // this near to a repelling cycle. But an orbit that creeps to a neutral root would pass for a
  // cycle, and so would one that comes back with another memory.
  constexpr double kShareOfPixel = 1e-3;
  const bool may_round =
      (dynamics_.attracts || !dynamics_.keeps_roots) && iteration_.code->state_size == 1;
  const double bound = may_round ? kShareOfPixel * std::min(spacing, 1e-3 * survey_.length) : 0;
  // What a step cancels must leave an error well within a pixel, unless the view's orbits are alike
  // or it is drawn in pieces.
  const double spare =
      view.end != SeriesEnd::kGrown
          ? HUGE_VAL
          : std::max(spacing / (256 * Format<double>::kEpsilon * length()), 0x1p10);
  for (ProgramSpec* program : plan.programs()) {
    program->constants.stop.return_norm = bound * bound;
    if (double& cancelling = program->constants.tape.cancelling; std::isfinite(cancelling)) {
      cancelling = std::min(cancelling, spare * spare);
    }
  }
}

void TapePlanner::add_root_models(const PlacedView& view, PlanSpec& plan) const {
  // A formula with one multiple root may have more in the view, beyond the survey's.
  auto starts = layout_ ? std::vector<std::complex<double>>() : trial_points();
  for (std::complex<double>& start : starts) {
    start = view.state.front().at(0.3 * start);
  }
  std::vector<ProvedRoot> roots = survey_.roots;
  add_roots_from(starts, in_wide_, *prover_, roots);
  auto root_models = root_models_at(std::span(roots).subspan(survey_.roots.size()), *prover_,
                                    in_double_, closeness_);
  root_models.insert(root_models.end(), root_models_.begin(), root_models_.end());
  for (ProgramSpec* program : plan.programs()) {
    program->constants.tape.root_models = program->add_table(root_models);
  }
}

PlanSpec TapePlanner::plan(const Scene& scene, const PlacedView& view) const {
  if (view.skipped == 0 && view.log2_farthest() > kLog2FarthestStart) {
    throw InputError("views beyond 1e144 work with Newton's method on a polynomial only");
  }
  const bool in_float = scene.precision == Precision::kAuto ? float_serves(scene, view)
                                                            : scene.precision == Precision::kFloat;
  const bool needs_range = std::max(log2_range_, view.log2_farthest()) > kLog2RangeOfDouble;
  const Numbers finer = needs_range ? Numbers::kWide : Numbers::kDouble;
  PlanSpec plan{
      {.formula = iteration_.formula, .size = scene.size, .samples = scene.samples},
      program(in_float ? Numbers::kFloat : finer, scene),
      program(scene.precision == Precision::kFloat ? Numbers::kFloat : Numbers::kWide, scene)};
  fit_to_pixels(view, plan);
  if (!root_models_.empty() && !scene.has_plane()) {
    add_root_models(view, plan);
  }

  plan.key = {.scale = 1,
              .root_indices = root_indices_,
              .closeness = closeness_,
              .prover = prover_,
              .roots_attract = dynamics_.attracts,
              .infinity = infinity_};
  const double work_per_step = in_double_.spec().work_per_step;
  const double limit = scene.max_steps.value_or(step_limit() * kRetryLimitFactor);
  // Lanes wait for each other, and a higher limit prolongs the orbits that never end.
  const double mean_steps = trial_.mean_steps + trial_.share_endless * step_limit();
  const double steps = 2 * mean_steps * std::max(limit / (kRetryLimitFactor * step_limit()), 1.0);
  plan.work_per_sample = 100 + work_per_step * std::min(limit, steps);
  plan.most_work_per_sample = 100 + kWideWork * work_per_step * limit;

  if (layout_) {
    add_notes(iteration_.formula->solved.value(), *layout_, plan.notes);
  }
  return plan;
}

}  // namespace basins
