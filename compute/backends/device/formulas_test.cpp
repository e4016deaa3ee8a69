// Formulas and methods other than Newton on a polynomial, through both back ends.

#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <set>

#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/gallery.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

using Point = std::complex<double>;

class Formulas : public EveryBackend {
 protected:
  std::vector<PixelResult> trace(const Scene& scene) {
    return trace_frame(backend(), Planner().plan(scene)).results;
  }

  static Scene scene_with(const char* formula, const char* method, const char* width = "4") {
    Scene scene = scene_of(formula, "0.013+0.007i", width, {48, 27});
    scene.method = method;
    return scene;
  }

  static double share_with_root(const std::vector<PixelResult>& results) {
    const auto count = std::ranges::count_if(results, [](const auto& r) { return r.root >= 0; });
    return static_cast<double>(count) / static_cast<double>(results.size());
  }

  /// The iterate after the scene's max_steps from `start`, in multi-precision.
  static Point exact_iterate(const Scene& scene, Point start) {
    constexpr slong kBits = 512;
    const Iteration iteration = iteration_of(scene, read_formula(scene.formula, scene.parameters));
    const IterationCode& code = *iteration.code;
    const std::vector<Ball> slots = iteration.slots(kBits);
    std::vector<Ball> state{Ball(start)};
    for (const Ball& kept : evaluate(code.start, *iteration.formula, slots, state, kBits)) {
      state.push_back(kept);
    }
    for (int step = 0; step < scene.max_steps.value(); ++step) {
      const std::vector<Ball> outputs =
          evaluate(code.step, *iteration.formula, slots, state, kBits);
      std::copy_n(outputs.begin() + IterationCode::kFirstStateOutput, state.size(), state.begin());
    }
    return state.front().to_complex();
  }

  /// On a grid whose starts are exact in float, and lie on both axes too.
  void expect_exact_steps(const Scene& scene, const FramePlan& plan, double tolerance) {
    const std::vector<PixelResult> results = trace_frame(backend(), plan).results;
    const double spacing = scene.view.width.to_double() / scene.size.width;
    for (int k = 0; std::cmp_less(k, results.size()); ++k) {
      const int row = k / scene.size.width;
      const Point start = scene.view.center.to_complex() +
                          spacing * Point(k % scene.size.width - (scene.size.width - 1) / 2.0,
                                          (scene.size.height - 1) / 2.0 - row);
      const Point exact = exact_iterate(scene, start);
      if (std::isfinite(std::abs(exact)) && results[k].steps == scene.max_steps) {
        ASSERT_LT(std::abs(results[k].z - exact), tolerance * (1 + std::abs(exact)))
            << scene.formula << " by " << scene.method << " from " << start;
        ++compared_;
      }
    }
  }

  [[nodiscard]] int compared() const { return compared_; }

 private:
  int compared_ = 0;
};
INSTANTIATE_TEST_SUITE_P(On, Formulas, EveryBackend::all(), EveryBackend::name_of);

TEST_P(Formulas, EveryOperationAgreesWithMultiPrecision) {
  int cases = 0;
  std::set<TapeOp> reached;
  for (const char* formula :
       {"exp(z) + 3", "log(z) + 9", "sqrt(z) + 3", "sin(z) + 30", "tanh(z) + 9", "asin(z) + 9",
        "asinh(z) + 9", "acosh(z) + 9", "atan(z) + 9", "atanh(z) + 9", "sinc(z) + 9",
        "-z^(0.5+i) - 90/z", "z^3 - 2z + 90"}) {
    Scene scene = scene_of(formula, "0", "5.625", {9, 9});
    scene.method_text =
        "next = f(z) + f'(z)/2 + f''(z)/3 + f'''(z)/5 + iszero(z + 7) + if(im(z) < 0.3, conj(z), "
        "2)";
    scene.max_steps = 1;
    const Iteration iteration = iteration_of(scene, read_formula(formula));
    for (const Instruction& instruction : iteration.code->step.code) {
      reached.insert(instruction.op);
    }
    for (const Precision precision : {Precision::kFloat, Precision::kDouble}) {
      scene.precision = precision;
      FramePlan plan = Planner().plan(scene);
      expect_exact_steps(scene, plan, precision == Precision::kFloat ? 2e-5 : 1e-13);
      ++cases;
      if (precision == Precision::kDouble) {
        plan.first_try = plan.retry;
        expect_exact_steps(scene, plan, 1e-13);
        ++cases;
      }
    }
  }
  EXPECT_GT(compared(), 75 * cases);
  for (const TapeOpInfo& row : kTapeOps) {
    EXPECT_TRUE(reached.contains(row.op)) << "no formula here needs " << row.name;
  }
}

TEST_P(Formulas, EveryMethodAgreesWithMultiPrecision) {
  const std::vector<std::string_view> names = built_in_method_names();
  for (const std::string_view name : names) {
    Scene scene = scene_of("z^4 + (1+i)z - 2", "0.3+0.1i", "3", {3, 3});
    scene.method = name;
    scene.max_steps = 2;
    scene.tolerance = 1e-300;
    expect_exact_steps(scene, Planner().plan(scene), 1e-7);
  }
  EXPECT_GT(compared(), 8 * names.size());
}

TEST_P(Formulas, APixelOnACriticalPointTakesThePublishedStep) {
  Scene scene = scene_of("z^2 + 1", "0", "3", {3, 3});
  for (const char* method : {"laguerre", "euler"}) {
    scene.method = method;
    const PixelResult middle = trace(scene)[4];
    EXPECT_EQ(middle.root, 0) << method;
    EXPECT_LT(std::abs(middle.z - Point(0, 1)), 1e-6) << method;
  }
}

TEST_P(Formulas, RepellingRootsAreNotReached) {
  Scene scene = scene_with("z^3-1", "relaxed");
  scene.parameters["a"] = DecimalComplex::parse("1+1.05i");
  EXPECT_EQ(share_with_root(trace(scene)), 0);
  scene.parameters["a"] = DecimalComplex::parse("1+0.9i");
  EXPECT_GT(share_with_root(trace(scene)), 0.99);
}

TEST_P(Formulas, FalseFixedPointsAreNotRoots) {
  Scene scene = scene_with("z^2-1", "chebyshev-halley", "8");
  scene.parameters["a"] = DecimalComplex::parse("3");
  for (const StopRule rule : {StopRule::kAuto, StopRule::kStep}) {
    scene.stop = rule;
    int trapped = 0;
    for (const PixelResult& result : trace(scene)) {
      const bool at_false_point = std::abs(result.z * result.z - 5.0) < 0.1;
      ASSERT_FALSE(at_false_point && result.root >= 0);
      trapped += at_false_point ? 1 : 0;
    }
    EXPECT_GT(trapped, 100);
  }
}

TEST_P(Formulas, PolesAndInfinityAreNotRoots) {
  // Schroeder's method is drawn to poles just as to roots.
  for (const PixelResult& result : trace(scene_with("(z-1)/(z+1)^2", "schroeder"))) {
    ASSERT_EQ(result.root >= 0, std::abs(result.z - 1.0) < 0.01) << result.z;
  }
  for (const char* formula : {"exp(z)", "1/z", "exp(-z^2)"}) {
    EXPECT_EQ(share_with_root(trace(scene_with(formula, "newton", "300"))), 0) << formula;
  }
}

TEST_P(Formulas, LandingOnARootInMidStepIsConvergence) {
  for (const char* method : {"ostrowski", "king", "steffensen", "secant", "kung-traub-8"}) {
    Scene scene = scene_with("2z - 1", method);
    EXPECT_EQ(share_with_root(trace(scene)), 1) << method;
    scene.tolerance = 1e-15;
    EXPECT_EQ(share_with_root(trace(scene)), 1) << method;
  }
}

TEST_P(Formulas, DiscoveredRootsOfAnySizeGetOneNumberEach) {
  for (const double unit : {1.0, 1e-9, 1e9}) {
    Scene scene = scene_of("sin(z/a)", "0", "1", {48, 27});
    scene.parameters["a"] = {Decimal(unit)};
    scene.view = {{Decimal(0.1 * unit)}, Decimal(12 * unit)};
    std::map<int, long> multiple_of_label;
    std::set<long> multiples;
    for (const PixelResult& result : trace(scene)) {
      ASSERT_GE(result.root, 0) << unit;
      const long multiple = std::lround(result.z.real() / unit / std::numbers::pi);
      ASSERT_LT(std::abs(std::sin(result.z / unit)), 1e-2) << unit;
      ASSERT_EQ(multiple_of_label.try_emplace(result.root, multiple).first->second, multiple);
      multiples.insert(multiple);
    }
    EXPECT_EQ(multiples.size(), multiple_of_label.size());
  }
}

TEST_P(Formulas, DiscoveredRootsAreNumberedRowByRowHoweverTheFrameIsSliced) {
  FramePlan plan = Planner().plan(scene_with("sin(z) - 2i", "newton", "40"));
  plan.work_per_sample = 1e12;
  int next = 0;
  for (const PixelResult& result : trace_frame(backend(), plan).results) {
    ASSERT_LE(result.root, next);
    next += result.root == next ? 1 : 0;
  }
  EXPECT_GT(next, 10);
}

TEST_P(Formulas, AMultipleRootIsOneRoot) {
  for (const char* formula : {"cosh(z) - 1", "sin(z) - z"}) {
    for (const PixelResult& result : trace(scene_with(formula, "newton", "1"))) {
      ASSERT_EQ(result.root, 0) << formula;
    }
  }
}

TEST_P(Formulas, OrbitsThatOverflowDoubleComeBack) {
  // The first step leads to about 800, and each further one goes back by 1.
  const std::vector<PixelResult> results = trace(scene_of("exp(z) - 1", "-6.7", "1", {1, 1}));
  EXPECT_EQ(results.front().root, 0);
  EXPECT_NEAR(results.front().steps, 810, 5);
}

TEST_P(Formulas, OrbitsBeyondThePrecisionAreUndecidedAndNeverRoots) {
  for (const char* centre : {"1e13", "3e14", "1e17", "-500"}) {
    const FramePlan plan = Planner().plan_orbits(scene_of("z exp(z) - 1", centre, "1", {1, 1}));
    const TracedFrame frame = trace_frame(backend_for(plan), plan);
    EXPECT_EQ(frame.results.front().root, -1) << centre;
    // From -500 the first step leaves the range of double, and that is escape.
    EXPECT_EQ(frame.undecided, *centre == '-' ? 0 : 1) << centre;
  }
}

TEST_P(Formulas, HardPolynomialsKeepTheirRootsUnderOtherMethods) {
  std::string wilkinson;
  for (int root = 1; root <= 20; ++root) {
    wilkinson += "(z-" + std::to_string(root) + ")";
  }
  Scene scene = scene_of(wilkinson + "+0z", "10.5+0.01i", "20", {20, 1});
  scene.method = "halley";
  std::set<int> roots;
  for (const PixelResult& result : trace(scene)) {
    roots.insert(result.root);
  }
  EXPECT_EQ(roots.size(), 20);
  EXPECT_EQ(share_with_root(trace(scene_with("z^3-1e-60", "halley", "4e-20"))), 1);
  EXPECT_GT(share_with_root(trace(scene_with("z^24-1", "halley", "2"))), 0.99);
}

// Lanes run in blocks, and long orbits are begun again in others.
TEST_P(Formulas, APixelDoesNotDependOnItsNeighbours) {
  for (const char* name : {"mandelbrot", "lambert", "nova-plane"}) {
    Scene scene = gallery_scene(name);
    scene.size = {45, 26};
    scene.samples = 1;
    const FramePlan plan = Planner().plan(scene);
    const PaintedFrame whole = paint_frame(backend(), plan);
    std::size_t undecided = 0;
    for (int x = 0; x < 45; ++x) {
      std::array<Rgba8, 26> column{};
      undecided += backend().paint(plan, {{x, 0, 1, 26}, Quality::kFinal}, column).undecided;
      for (int y = 0; y < 26; ++y) {
        ASSERT_EQ(column.at(y), whole.image.pixels[y * 45 + x]) << name << " at " << x << ", " << y;
      }
    }
    EXPECT_EQ(undecided, whole.undecided) << name;
  }
}

TEST_P(Formulas, ARootsColourDoesNotDependOnTheView) {
  const auto centre_of = [&](const char* width, Precision precision) {
    Scene scene = scene_of("sin(z)", "6.3+0.1i", width, {3, 3});
    scene.precision = precision;
    scene.samples = 1;
    return paint_frame(backend(), Planner().plan(scene)).image.pixels[4];
  };
  EXPECT_EQ(centre_of("40", Precision::kFloat), centre_of("0.01", Precision::kDouble));
}

TEST(Plan, OrdinaryFormulasRunInFloatAndOnesThatCancelInDouble) {
  const auto in_double = [](const char* formula) {
    return Planner().plan(scene_of(formula, "0", "4", {3840, 2160})).in_double();
  };
  for (const char* formula : {"sin(z) - z/2", "z exp(z) - 1", "(z^3 - 1)/(z^2 + 2)", "log(z)"}) {
    EXPECT_FALSE(in_double(formula)) << formula;
  }
  EXPECT_TRUE(in_double("cosh(z) - 1"));
  EXPECT_TRUE(in_double("exp(z/100000) - 1.00001"));
}

}  // namespace
}  // namespace basins
