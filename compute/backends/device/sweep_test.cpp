// A seeded sweep: every built-in method on formulas of every kind, at the surface and in dives,
// against a plain loop in multi-precision. See docs/testing.md for a longer run.

#include <array>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <random>
#include <ranges>

#include "base/formatted.h"
#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/limit_labels.h"
#include "compute/formulas/limit/ball_sizes.h"
#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/plans/dive/dive.h"
#include "compute/plans/survey/formula_survey.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

constexpr auto kSweptFormulas = std::to_array<const char*>({
    "z^3 - 1",
    "z^5 + z^2 - z + 1",
    "z^3 - 2z + 2",
    "z^8 + 15z^4 - 16",
    "(z - 1)^3 (z + 1)(z - i)^2",
    "(z - 1)(z - 1.0001)(z + i)",
    "(z^3 - 1)/(z^2 + 0.5)",
    "(z^2 - 1.7)/(z + 5)",
    "(z - 1)(z + i)/(z - 1.01)",
    "(z^2 + 1)^2/(z - 2)",
    "1/z - 2",
    "sin(z)",
    "sin(z) - 0.5i",
    "cos(z) - z",
    "tan(z)",
    "z exp(z) - 1",
    "exp(z) - 1",
    "(z^3 - 1) exp(sin(z)/100)",
    "(z^3 - 1) exp(-z^2)",
    "sin(z)(z - 3.14)",
    "sin(z)^2",
    "cos(z) - 1 + z^2/2",
    "(z - 1)^4 exp(z)",
    "sin(z^2) - 0.3",
    "log(z) - 1",
    "z^(4 + 3i) - 1",
    "(z - 1)^(1 + i)(z^2 + z + 1)",
    "exp(exp(z))",
    "exp(1/z)",
});

constexpr auto kSweptSystems = std::to_array<const char*>({
    "x^3 - y; y^3 - x",
    "x^2 + y^2 = 4; exp(x) + y = 1",
    "sin(x) - y; x y - 1",
    "x^4 - 3x y + 0.2; y^3 - x^2 y - x + 0.1",
    "z^3 - conj(z) - 0.3",
    "z^2 |z| - z + 0.2i",
});

struct TrueFate {
  kernel::Outcome outcome = kernel::kUndecided;
  std::complex<double> limit;
  /// At which the scene's rule for the step was met, if it has one.
  int steps = -1;
  /// Whether it took so long, went so far out or lost so many bits, that double may have to give
  /// up.
  bool is_wild = false;

  [[nodiscard]] bool is_like(const TrueFate& other) const {
    const bool is_at_point = outcome == kernel::kRoot || outcome == kernel::kFixedPoint;
    return outcome == other.outcome && (!is_at_point || std::abs(limit - other.limit) < 1e-9);
  }
};

/// Shares nothing with the kernel, the series or the Prover. It runs until the steps are below
/// 2^-70, so that no tolerance of the product's plays a part.
class ReferenceLoop {
 public:
  ReferenceLoop(const Scene& scene, std::shared_ptr<const Formula> formula, int digits)
      : iteration_(iteration_of(scene, std::move(formula))),
        bits_(512 + 8 * digits),
        slots_(iteration_.slots(bits_)),
        usual_steps_(150 + 30 * digits),
        log2_tolerance_(std::log2(scene.tolerance.value_or(0))) {}

  [[nodiscard]] TrueFate from(const DecimalComplex& start) const {
    constexpr double kLog2Still = -70;
    std::vector<Ball> state{midpoint(start.to_ball(bits_))};
    std::ranges::move(evaluate(iteration_.code->start, *iteration_.formula, slots_, state, bits_),
                      std::back_inserter(state));
    TrueFate fate;
    std::vector<Ball> checkpoint = state;
    double step_before = 0;
    for (int k = 1; k <= usual_steps_ + 600; ++k) {
      const std::vector<Ball> given = state;
      const Ball& z = given[0];
      const std::vector<Ball> outputs = outputs_at(state);
      std::ranges::transform(
          std::span(outputs).subspan(IterationCode::kFirstStateOutput, state.size()), state.begin(),
          [](const Ball& value) { return midpoint(value); });
      const bool has_value = acb_is_finite(outputs[IterationCode::kFirstStateOutput].get()) != 0;
      const double step = has_value ? subtract(state[0], z, bits_).log2_abs() : kLog2OfZero;
      fate.steps = fate.steps < 0 && step < log2_tolerance_ ? k : fate.steps;
      // A method with memory may all but stand still after a jump, and then go on.
      const double correction = outputs[0].log2_abs() - outputs[1].log2_abs();
      const bool pauses = state.size() > 1 && step < correction - 14;
      fate.is_wild = fate.is_wild || reaches_far(z, outputs) || (k > usual_steps_ && step > -10) ||
                     (correction > -10 && (pauses || is_lost_in_double(given)));
      fate.limit = z.to_complex();
      if (!has_value || (step < kLog2Still && !pauses)) {
        // Steps that were never of a middling size, or that do not shrink, only creep.
        return at_rest(fate, z, has_value && step_before < -8 && step < step_before - 0.01);
      }
      if (state[0].log2_abs() > 600) {
        // Whether it would ever come back is more than this loop can tell.
        return {kernel::kEscaped, 0, -1, true};
      }
      const auto is_back = [&](const Ball& value, const Ball& before) {
        return subtract(value, before, bits_).log2_abs() < std::min(step, 0.0) + kLog2Still;
      };
      if (std::ranges::equal(state, checkpoint, is_back)) {
        return {kernel::kCycle, 0, -1, fate.is_wild || k > usual_steps_};
      }
      checkpoint = (k & (k - 1)) == 0 ? state : checkpoint;
      step_before = step;
    }
    return {kernel::kUndecided, fate.limit};
  }

 private:
  /// Whether the iterate or Newton's step from it is huge, or f is out of range, or is lost beside
  /// its other values.
  [[nodiscard]] bool reaches_far(const Ball& z, std::span<const Ball> outputs) const {
    constexpr double kLog2Far = 10;
    const double f = outputs[0].log2_abs();
    for (std::size_t k = iteration_.code->first_probe_output() + 1; k < outputs.size(); k += 2) {
      if (outputs[k].log2_abs() > f + 50) {
        return true;
      }
    }
    return std::max(z.log2_abs(), f - outputs[1].log2_abs()) > kLog2Far ||
           (std::isfinite(f) && std::abs(f) > 0x1p40);
  }

  /// Whether balls a little coarser than double cannot tell where the step leads.
  [[nodiscard]] bool is_lost_in_double(std::span<const Ball> state) const {
    constexpr slong kRoughBits = 44;
    const std::vector<Ball> outputs =
        evaluate(iteration_.code->step, *iteration_.formula, slots_, state, kRoughBits);
    return log2_radius(outputs[IterationCode::kFirstStateOutput]) > -3;
  }

  [[nodiscard]] TrueFate at_rest(TrueFate fate, const Ball& z, bool has_converged) const {
    if (is_root(z)) {
      fate.outcome = kernel::kRoot;
    } else if (has_converged && !fate.is_wild) {
      // The method need not be analytic at an essential singularity, so nothing can be proved
      // there.
      fate = {kernel::kFixedPoint, fate.limit, -1, !(std::abs(exponent_at(z, -34)) < 1e6)};
    }
    return fate;
  }

  [[nodiscard]] std::vector<Ball> outputs_at(std::span<const Ball> state) const {
    return evaluate(iteration_.code->step, *iteration_.formula, slots_, state, bits_);
  }

  /// The offset from z over f/f' there.
  [[nodiscard]] std::complex<double> exponent_at(const Ball& z, double log2_offset) const {
    const Ball offset = multiply(power_of_two(log2_offset), Ball({0.6, 0.8}), bits_);
    const std::vector<Ball> outputs =
        outputs_at(std::vector(iteration_.code->state_size, midpoint(add(z, offset, bits_))));
    return divide(multiply(offset, outputs[1], bits_), outputs[0], bits_).to_complex();
  }

  /// Beside a root that has a positive real part, and is the same at any small offset.
  [[nodiscard]] bool is_root(const Ball& z) const {
    const std::complex<double> m = exponent_at(z, -34);
    return m.real() > 0.01 && std::abs(m - exponent_at(z, -28)) < 1e-2;
  }

  Iteration iteration_;
  slong bits_;
  std::vector<Ball> slots_;
  int usual_steps_;
  double log2_tolerance_;
};

class Sweep : public EveryBackend {
 protected:
  /// Every third scene is a dive, and every third has a rule for the step.
  Scene random_scene(std::string_view method, int& digits) {
    std::uniform_real_distribution<double> around(-1, 1);
    Scene scene{.method = std::string(method)};
    do {
      scene.formula = kSweptFormulas.at(random_() % kSweptFormulas.size());
    } while (method_of(scene)->uses_degree && !read_formula(scene.formula)->solved);
    for (const Method::Parameter& parameter : method_of(scene)->parameters) {
      const DecimalComplex shift{Decimal(0.6 * around(random_)), Decimal(0.6 * around(random_))};
      scene.parameters[parameter.name] = parameter.default_value + shift;
    }
    scene.view = {{Decimal(around(random_)), Decimal(around(random_))},
                  Decimal(std::pow(5, 1 + around(random_))).rounded_to_digits(3)};
    digits = random_() % 3 == 0 ? 3 + static_cast<int>(random_() % 18) : 0;
    try {
      scene.view = digits > 0 ? Diver().dive(scene, width_after_dive(digits)) : scene.view;
    } catch (const InputError&) {
      digits = 0;  // It has no boundary.
    }
    if (random_() % 3 == 0) {
      scene.tolerance = std::pow(10.0, -2.0 - static_cast<double>(random_() % 7));
    }
    return scene;
  }

  /// As deep as double goes.
  Scene random_system(const char* formula, const char* method, int digits) {
    std::uniform_real_distribution<double> around(-1, 1);
    Scene scene{.formula = formula, .method = method};
    if (scene.method == "relaxed") {
      scene.parameters["a"] = {Decimal(1 + 0.6 * around(random_))};
    }
    scene.view = {{Decimal(around(random_)), Decimal(around(random_))}, Decimal(5.0)};
    scene.view = digits > 0 ? Diver().dive(scene, width_after_dive(digits)) : scene.view;
    return scene;
  }

  void check(const Scene& scene, int digits, int pixels) {
    const FramePlan plan = Planner().plan(scene);
    const ReferenceLoop loop(scene, plan.formula, digits);
    LimitLabels labels(plan.key);
    for (int k = 0; k < pixels; ++k) {
      const int x = static_cast<int>(random_() % scene.size.width);
      const int y = static_cast<int>(random_() % scene.size.height);
      const auto truth_at = [&](double right, double down) {
        return loop.from(scene.viewport().point_at({x + 0.5 + right, y + 0.5 + down}));
      };
      // The picture goes by the kernel's word, and tables by the host's.
      kernel::RawResult drawn{};
      backend_for(plan).trace(plan, {x, y, 1, 1}, {&drawn, 1}, {});
      kernel::RawResult listed = drawn;
      labels.confirm({&listed, 1}, {});
      labels.attractor_of(listed, {});

      const TrueFate truth = truth_at(0, 0);
      ++outcomes_.at(-truth.outcome);
      const std::string fault = fault_in(plan, drawn, listed, labels, truth);
      // A chaotic start has few fates to choose from, so a few neighbours may share its by chance.
      constexpr int kNeighbours = 32;
      const auto shares_fate = [&](int n) {
        const std::complex<double> shift =
            std::polar(std::sqrt(1 - n / double{kNeighbours}) / 32, kGoldenAngle * n);
        const TrueFate other = truth_at(shift.real(), shift.imag());
        return other.is_like(truth) && other.steps == truth.steps;
      };
      EXPECT_TRUE(fault.empty() ||
                  !std::ranges::all_of(std::views::iota(0, kNeighbours), shares_fate))
          << formatted("{}: outcome {} after {} steps, and truly {} at {:.6}{:+.6}i; start {} of\n",
                       fault, drawn.root, plan.key.skipped + drawn.steps, int{truth.outcome},
                       truth.limit.real(), truth.limit.imag(),
                       scene.viewport().point_at({x + 0.5, y + 0.5}).to_string())
          << options_for(scene);
    }
  }

  [[nodiscard]] int count_of(kernel::Outcome outcome) const { return outcomes_.at(-outcome); }

 private:
  static std::string options_for(const Scene& scene) {
    std::string text =
        formatted("--formula '{}' --method {} --center={} --width {}", scene.formula, scene.method,
                  scene.view.center.to_string(), scene.view.width.to_string());
    for (const auto& [name, value] : scene.parameters) {
      text += formatted(" --param {}={}", name, value.to_string());
    }
    return scene.tolerance ? text + formatted(" --tolerance {}", *scene.tolerance) : text;
  }

  /// Empty if there is none.
  static std::string fault_in(const FramePlan& plan, const kernel::RawResult& drawn,
                              const kernel::RawResult& listed, const LimitLabels& labels,
                              const TrueFate& truth) {
    const int outcome = std::min(listed.root, 0);
    // An orbit that swings about its fixed point may pass for a cycle, whose mean that point is.
    if (outcome != std::min(drawn.root, 0) &&
        (drawn.root != kernel::kCycle || outcome != kernel::kFixedPoint)) {
      return "the host does not confirm the picture";
    }
    const bool has_no_limit = outcome == kernel::kUndecided || outcome == kernel::kSingular;
    if (truth.outcome == kernel::kUndecided || (truth.is_wild && has_no_limit)) {
      // What the reference leaves open may be a slow cycle, a late escape, or a root that it nears.
      const bool is_near = std::abs(to_standard(listed.limit) - truth.limit) < plan.key.closeness;
      return outcome == kernel::kRoot && listed.steps < 150 && !is_near ? "a false root" : "";
    }
    if (outcome != truth.outcome && drawn.root != truth.outcome) {
      const bool passes_infinity = outcome == kernel::kCycle && plan.key.infinity;
      return truth.outcome == kernel::kEscaped && passes_infinity ? "" : "another outcome";
    }
    if (truth.outcome == kernel::kFixedPoint) {
      const double error = std::abs(to_standard(listed.limit) - truth.limit);
      return error < 4 * plan.key.closeness ? "" : "another fixed point";
    }
    return outcome == kernel::kRoot ? fault_in_root(plan, listed, labels, truth) : "";
  }

  static std::string fault_in_root(const FramePlan& plan, const kernel::RawResult& listed,
                                   const LimitLabels& labels, const TrueFate& truth) {
    const PixelResult result = user_result(plan.key, listed);
    const std::complex<double> root =
        plan.key.root_indices ? plan.formula->solved->roots[result.root].value.to_complex()
                              : labels.roots()[result.root];
    if (std::abs(root - truth.limit) > 1e-9 * (1 + std::abs(root))) {
      return "another root";
    }
    // At a multiple root that is lost in rounding, the last steps are those of a linear model. A
    // method with memory follows none.
    const ProgramSpec& program = plan.first_try.spec();
    const int with_model = program.code && program.code->has_memory() ? 1000 : 3;
    const int slack = program.constants.tape.root_models.count > 0 ? with_model : 0;
    return truth.steps >= 0 && std::abs(truth.steps - result.steps) > slack
               ? formatted("not {} steps", truth.steps)
               : "";
  }

  std::mt19937 random_{static_cast<unsigned>(number_from_environment("BASINS_SWEEP_SEED", 1))};
  std::array<int, kernel::kFailureCount + 1> outcomes_{};
};
INSTANTIATE_TEST_SUITE_P(On, Sweep, EveryBackend::each_device(), EveryBackend::name_of);

TEST_P(Sweep, EveryFirmStartHasItsTrueFate) {
  constexpr int kPixels = 12;
  for (int round = number_from_environment("BASINS_SWEEP_ROUNDS", 2); round > 0; --round) {
    for (const std::string_view method : built_in_method_names()) {
      int digits = 0;
      const Scene scene = random_scene(method, digits);
      check(scene, digits, kPixels);
    }
  }
  std::cout << formatted("Roots {}, fixed points {}, cycles {}, escapes {}, open {}\n",
                         count_of(kernel::kRoot), count_of(kernel::kFixedPoint),
                         count_of(kernel::kCycle), count_of(kernel::kEscaped),
                         count_of(kernel::kUndecided));
  EXPECT_GT(count_of(kernel::kRoot), count_of(kernel::kUndecided));
}

TEST_P(Sweep, EveryFirmStartOfASystemHasItsTrueFate) {
  constexpr int kPixels = 12;
  for (int round = number_from_environment("BASINS_SWEEP_ROUNDS", 1); round > 0; --round) {
    for (const char* formula : kSweptSystems) {
      for (const auto& [method, digits] : {std::pair{"newton", 0}, {"relaxed", 0}, {"newton", 7}}) {
        check(random_system(formula, method, digits), digits, kPixels);
      }
    }
  }
  EXPECT_GT(count_of(kernel::kRoot), 3 * count_of(kernel::kUndecided));
}

}  // namespace
}  // namespace basins
