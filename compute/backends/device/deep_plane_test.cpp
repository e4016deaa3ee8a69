// Deep parameter planes, against a plain multi-precision loop.

#include <random>

#include "base/formatted.h"
#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/formulas/tape/plane_starts.h"
#include "compute/kernel/perturbation.h"
#include "compute/plans/dive/find_copy.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "tests/expect.h"
#include "tests/support.h"

namespace basins {
namespace {

Scene family(std::string formula, std::string start, std::string_view center,
             std::string_view width, std::string method = "newton") {
  Scene scene = scene_of(std::move(formula), center, width, {1920, 1080});
  scene.plane = "c";
  scene.start = std::move(start);
  scene.method = std::move(method);
  return picture_alone(scene);
}

Scene cubics(std::string_view center = "0.3+1.62i", std::string_view width = "0.01") {
  return family("z^3 + (c-1)z - c", "0", center, width);
}

Scene map_family(std::string map, std::string_view center, std::string_view width) {
  Scene scene = family(std::move(map), "0", center, width);
  make_map(scene);
  return scene;
}

Scene dived_to(Scene scene, int digits) {
  scene.view = Diver().dive(scene, width_after_dive(digits));
  return scene;
}

/// With the copy in the middle, and this many times as wide as its frame.
Scene around_copy(Scene scene, double widths) {
  scene.view = find_copy(scene, scene.view.center).frame;
  scene.view.width = scene.view.width * Decimal(widths);
  return scene;
}

/// Where an orbit's steps first fall below 1e-6, or where it passes 1e6 for a map.
struct PlainEnd {
  int steps = -1;
  std::complex<double> z;
  /// Whether another orbit of the same pixel takes about as long.
  bool is_tied = false;

  [[nodiscard]] bool is_like(const PlainEnd& other) const {
    return steps == other.steps &&
           (steps < 0 || is_tied || std::abs(z) > 1e6 || std::abs(z - other.z) < 1e-2);
  }
};

class DeepPlane : public EveryBackend {
 protected:
  static constexpr int kMostSteps = 6000;

  /// Of the plane's slowest orbit.
  static PlainEnd plain_end(const Scene& scene, const Iteration& iteration, PixelPosition pixel) {
    const auto bits = static_cast<slong>(128 - 3.4 * scene.view.width.log10_abs());
    const std::vector<Ball> slots = iteration.slots(bits);
    const Ball c = midpoint(scene.viewport().point_at(pixel).to_ball(bits));
    std::vector<PlainEnd> ends;
    for (const Ball& start : starts_at(iteration, slots, c, bits)) {
      std::vector<Ball> state =
          evaluate(iteration.code->start, *iteration.formula, slots, std::array{start, c}, bits);
      state.pop_back();
      state.insert(state.begin(), start);
      std::ranges::transform(state, state.begin(), midpoint);
      ends.push_back(plain_end(scene, iteration, slots, state, bits));
    }
    std::ranges::sort(ends, std::greater(),
                      [](const PlainEnd& end) { return static_cast<unsigned>(end.steps); });
    ends.front().is_tied = ends.size() > 1 && ends[1].steps + 2 >= ends[0].steps;
    return ends.front();
  }

  static PlainEnd plain_end(const Scene& scene, const Iteration& iteration,
                            std::span<const Ball> slots, std::vector<Ball> state, slong bits) {
    for (int steps = 1; steps <= kMostSteps; ++steps) {
      const std::vector<Ball> outputs =
          evaluate(iteration.code->step, *iteration.formula, slots, state, bits);
      const Ball& z = outputs[IterationCode::kFirstStateOutput];
      if (scene.is_map ? z.log2_abs() > std::log2(1e6)
                       : subtract(z, state[0], bits).log2_abs() < std::log2(1e-6)) {
        return {steps, z.to_complex()};
      }
      std::transform(&z, &z + state.size(), state.begin(), midpoint);
    }
    return {};
  }

  /// Checks the counts under a rule, which run in double, and the fates without one. A pixel may
  /// differ only if the truth changes within 1/32 pixel. Returns the plan without a rule.
  FramePlan expect_true(const Scene& scene, int count = 10) {
    Scene ruled = scene;
    ruled.max_steps = kMostSteps;
    (scene.is_map ? ruled.escape : ruled.tolerance) = scene.is_map ? 1e6 : 1e-6;
    const FramePlan counting = Planner().plan(ruled);
    FramePlan plan = Planner().plan(scene);
    const Iteration iteration = plane_iteration_of(scene, read_formula(scene));
    int firm = 0;
    for (int k = 0; k < count; ++k) {
      const auto x = static_cast<int>(random_() % scene.size.width);
      const auto y = static_cast<int>(random_() % scene.size.height);
      const auto truth_at = [&](double right, double down) {
        return plain_end(scene, iteration, {x + 0.5 + right / 32, y + 0.5 + down / 32});
      };
      const PlainEnd truth = truth_at(0, 0);
      if (!truth.is_like(truth_at(1, 0)) || !truth.is_like(truth_at(-0.5, 0.9)) ||
          !truth.is_like(truth_at(-0.5, -0.9))) {
        continue;
      }
      ++firm;
      SCOPED_TRACE(formatted("{} by {} at {}, {} of {} about {}", scene.formula, scene.method, x, y,
                             scene.view.width.to_string(), scene.view.center.to_string()));
      const kernel::RawResult counted = raw_at(counting, x, y);
      EXPECT_EQ(counted.steps + counting.key.skipped, truth.steps < 0 ? kMostSteps : truth.steps);
      const kernel::RawResult found = raw_at(plan, x, y);
      if (truth.steps >= 0) {
        EXPECT_TRUE(scene.is_map ? found.root == kernel::kEscaped
                                 : found.root >= kernel::kFixedPoint &&
                                       (truth.is_tied ||
                                        std::abs(to_standard(found.limit) - truth.z) < 1e-2))
            << found.root;
        // A fixed point may attract slowly, so there the count hangs on the rule.
        if (found.root != kernel::kFixedPoint) {
          EXPECT_NEAR(static_cast<double>(found.steps + plan.key.skipped), truth.steps, 12);
        }
      }
    }
    EXPECT_GE(firm, count / 4) << scene.formula;
    return plan;
  }

  kernel::RawResult raw_at(const FramePlan& plan, int x, int y) {
    kernel::RawResult result{};
    backend_for(plan).trace(plan, {x, y, 1, 1}, {&result, 1}, {});
    return result;
  }

 private:
  std::mt19937 random_{3};
};
INSTANTIATE_TEST_SUITE_P(On, DeepPlane, EveryBackend::each_device(), EveryBackend::name_of);

bool has_reference(const FramePlan& plan) {
  return plan.first_try.spec().reference != nullptr;
}

TEST_P(DeepPlane, IsTrueOnBothSidesOfEachHandOver) {
  Scene scene = dived_to(cubics(), 12);
  for (const auto& [width, in_double, by_reference] : {std::tuple{0.3, false, false},
                                                       {0.01, true, false},
                                                       {1.7e-7, true, false},
                                                       {1.6e-7, false, true}}) {
    scene.view.width = Decimal(width);
    const FramePlan plan = expect_true(scene);
    EXPECT_EQ(plan.in_double(), in_double) << width;
    EXPECT_EQ(has_reference(plan), by_reference) << width;
  }
}

TEST_P(DeepPlane, KeepsItsColoursAtTheHandOver) {
  Scene scene = around_copy(dived_to(cubics(), 4), 1);
  scene.size = {320, 180};
  scene.samples = 1;
  const double width = 1e-7 * std::abs(scene.view.center.to_complex());
  for (const Look look : {Look::kRoots, Look::kRelief, Look::kTraps}) {
    scene.colouring.base().look = look;
    const auto colours = [&](double factor) {
      scene.view.width = Decimal(width * factor);
      const FramePlan plan = Planner().plan(scene);
      EXPECT_EQ(has_reference(plan), factor < 1);
      return paint_frame(backend(), plan).image.pixels;
    };
    const std::vector<Rgba8> wider = colours(1 + 1e-7);
    const std::vector<Rgba8> narrower = colours(1 - 1e-7);
    std::size_t unlike = 0;
    for (std::size_t k = 0; k < wider.size(); ++k) {
      unlike += difference(wider[k], narrower[k]) > 6 ? 1 : 0;
    }
    EXPECT_LT(unlike, wider.size() / 25) << static_cast<int>(look);
  }
}

TEST_P(DeepPlane, IsTrueAroundCopiesOfManyFamilies) {
  for (const Scene& surface :
       {cubics(), family("z^3 - 1", "1", "-0.37+0.29i", "0.1", "nova"),
        family("(z - c)(z^3 - 1)", "", "0.4+2i", "1"),
        family("sin(z) - c z + 1", "0", "0.5+i", "1"), map_family("z^3 + c", "0.4+0.8i", "0.3")}) {
    const Scene scene = dived_to(surface, 12);
    EXPECT_TRUE(has_reference(expect_true(scene, 6))) << surface.formula;
    EXPECT_TRUE(has_reference(expect_true(around_copy(scene, 30), 8))) << surface.formula;
  }
}

TEST_P(DeepPlane, ReachesAThousandDigits) {
  const FramePlan plan = expect_true(map_family("z^2 + c", "i", "1e-1000"), 3);
  EXPECT_TRUE(has_reference(plan));
  EXPECT_FALSE(plan.in_double());
}

TEST_P(DeepPlane, KnowsTheInsideOfACopy) {
  const Scene near = dived_to(cubics(), 20);
  const FoundCopy copy = find_copy(near, near.view.center);
  Scene scene = near;
  // The last view lies wholly inside.
  for (const double widths : {1.0, 1e-2, 1e-30}) {
    scene.view = {copy.centre, copy.frame.width * Decimal(widths)};
    const kernel::RawResult inside = raw_at(Planner().plan(scene), 970, 531);
    EXPECT_EQ(inside.root, kernel::kCycle) << widths;
    EXPECT_LT(inside.steps, 8 * copy.period) << widths;
  }
}

TEST_P(DeepPlane, IsTrueWhereTheReferenceEndsEarly) {
  // The middle of the first lies within a basin, and all of the second does.
  Scene scene = dived_to(cubics(), 25);
  scene.view.center = scene.viewport().point_at({1500, 300});
  expect_true(scene);
  scene.view.width = Decimal(1e-60);
  const FramePlan plan = expect_true(scene, 3);
  EXPECT_TRUE(has_reference(plan));
  EXPECT_EQ(kernel::reference_orbit(plan.retry.on_host<double>(), 0).comes_back, 0);
}

TEST_P(DeepPlane, IsTrueWhereTheReferencePassesAPole) {
  // The first step leads to c / (c - 1), which is a pole if 3c^2 + (c - 1)^3 = 0, as c^3 + 3c - 1
  // is.
  const Ball pole = read_formula("z^3 + 3z - 1")->solved.value().roots.front().value;
  Ball c = midpoint(pole);
  const Polynomial cubic = read_formula("z^3 + 3z - 1")->solved.value().polynomial;
  for (int step = 0; step < 5; ++step) {
    const auto [f, derivative] = cubic.evaluate(c, 400);
    c = midpoint(subtract(c, divide(f, derivative, 400), 400));
  }
  Scene scene = cubics();
  scene.view = {DecimalComplex::from_ball(c, -60), Decimal(1e-9)};
  EXPECT_TRUE(expect_true(scene).in_double());
  scene.view.width = Decimal(1e-20);
  EXPECT_FALSE(has_reference(expect_true(scene)));
  // Beside the pole, the whole view passes it together.
  EXPECT_TRUE(has_reference(expect_true(dived_to(scene, 36))));
  // Here the parameter itself puts the start on a pole.
  expect_true(cubics("1", "1e-20"), 4);
}

TEST_P(DeepPlane, FollowsEachOfSeveralCriticalPoints) {
  // In the first, one of the two orbits is soon at a root. In the second they mirror each other.
  for (const Scene& surface : {family("z^4 + c z^2 + z/2 - 1", "", "1+2i", "1"),
                               family("z^3 + (c-1)z - c", "", "1+2i", "1", "halley")}) {
    const Scene scene = dived_to(surface, 20);
    EXPECT_TRUE(has_reference(expect_true(scene, 6)));
    EXPECT_TRUE(has_reference(expect_true(around_copy(dived_to(surface, 6), 3), 6)));
  }
}

TEST_P(DeepPlane, IsTrueWhereOneOfSeveralReferencesPassesAPole) {
  // At c = -3/2 the critical point 1/2 is also a zero of f'.
  const FramePlan plan = expect_true(family("z^4 + c z^2 + z - 1", "", "-1.5", "1e-20"), 6);
  EXPECT_EQ(plan.piecewise.size(), 2);
}

TEST_P(DeepPlane, IsTrueWhereCriticalPointsMeet) {
  // They are the cube roots of -c/10. The second view lies beside that branch point.
  for (const char* center : {"0", "2e-20"}) {
    EXPECT_FALSE(has_reference(expect_true(family("z^5 + c z^2 + 1", "", center, "1e-20"), 6)));
  }
  expect_true(family("z^5 + c z^2 + 1", "(-c/10)^(1/3)", "0", "1e-12"), 6);
}

TEST_P(DeepPlane, ServesAMethodWithMemory) {
  EXPECT_FALSE(has_reference(
      expect_true(dived_to(family("z^3 + (c-1)z - c", "0.3", "0.3+1.6i", "1", "secant"), 20))));
}

TEST(FindCopy, KnowsTheCopiesOnTheRealAxis) {
  const Scene scene = map_family("z^2 + c", "-1.76", "0.5");
  // At the centre, in the bulb of period 6, and beside it.
  for (const char* near : {"-1.755", "-1.773", "-1.75+0.006i"}) {
    const FoundCopy copy = find_copy(scene, DecimalComplex::parse(near));
    EXPECT_EQ(copy.period, 3) << near;
    EXPECT_NEAR(copy.centre.re.to_double(), -1.7548776662, 1e-7);
    EXPECT_NEAR(copy.frame.width.to_double(), 0.115, 0.005);
  }
}

TEST(FindCopy, WorksAfterADiveFromFarAway) {
  // Over the whole set, deep inside it, far outside, and among fixed points.
  for (const Scene& surface :
       {map_family("z^2 + c", "-0.5", "3"), map_family("z^2 + c", "-0.1", "0.01"),
        map_family("z^5 + c", "0.5+i", "1"), map_family("c cos(z)", "0", "10"),
        family("z^3 - 1", "1", "0", "3", "nova")}) {
    const Scene scene = dived_to(surface, 8);
    const DecimalComplex way = find_copy(scene, scene.view.center).centre - scene.view.center;
    EXPECT_LT(std::abs(way.to_complex()), 1e-8) << surface.formula;
  }
}

TEST(FindCopy, SaysWhyThereIsNone) {
  const auto find = [](const Scene& scene) { return find_copy(scene, scene.view.center); };
  EXPECT_REFUSED(find(Scene()), "lie in a parameter plane");
  EXPECT_REFUSED(find(family("z^3 + (c-1)z - c", "0.3", "i", "1")), "a critical point");
  EXPECT_REFUSED(find(family("z^3 + (c-1)z - c", "0", "i", "1", "secant")), "with memory");
}

}  // namespace
}  // namespace basins
