// Parameter planes, and the colouring by the nearest root, against plain loops.

#include "compute/scenes/scene/plane.h"

#include <cmath>
#include <complex>
#include <functional>
#include <numbers>

#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/gallery.h"
#include "tests/expect.h"

namespace basins {
namespace {

using Number = std::complex<long double>;

Scene plane_of(std::string formula, std::string_view center, std::string_view width,
               std::string start = "") {
  Scene scene = scene_of(std::move(formula), center, width, {48, 36});
  scene.plane = "c";
  scene.start = std::move(start);
  return scene;
}

Number value_at(const Scene& scene, std::size_t pixel) {
  const auto [width, height] = scene.size;
  const std::size_t row = pixel / width;
  const Number offset(static_cast<double>(pixel % width) + 0.5 - width / 2.0,
                      height / 2.0 - static_cast<double>(row) - 0.5);
  const DecimalComplex& centre = scene.view.center;
  return Number(std::stold(centre.re.to_string()), std::stold(centre.im.to_string())) +
         offset * (std::stold(scene.view.width.to_string()) / width);
}

/// The root that Newton's method finds from 0 for z^3 + (c - 1)z - c.
std::optional<Number> root_of_cubic(Number c) {
  Number z = 0;
  for (int step = 0; step < 3000; ++step) {
    const Number correction = (z * z * z + (c - 1.0L) * z - c) / (3.0L * z * z + c - 1.0L);
    z -= correction;
    if (std::norm(correction) < 1e-20) {
      return z;
    }
  }
  return std::nullopt;
}

std::optional<Number> root_in_cat_set(Number a) {
  Number z = std::sqrt(a * (2.0L * a - 1.0L) / ((2.0L * a - 3.0L) * (a - 2.0L)));
  for (int step = 0; step < 1000 && std::norm(z) < 1e100; ++step) {
    const Number u = (z * z - 1.0L) / (2.0L * z);
    z -= u * (1.0L + u / z / (2.0L * (1.0L - a * u / z)));
    if (std::norm(z * z - 1.0L) < 1e-20) {
      return z;
    }
  }
  return std::nullopt;
}

class Plane : public EveryBackend {
 protected:
  std::vector<PixelResult> traced(const Scene& scene) {
    return trace_frame(backend(), Planner().plan_orbits(scene)).results;
  }

  /// Returns the number of pixels without a root.
  int expect_as_plain_loop(const Scene& scene,
                           const std::function<std::optional<Number>(Number)>& plain) {
    const std::vector<PixelResult> results = traced(scene);
    int wrong = 0;
    int rootless = 0;
    for (std::size_t k = 0; k < results.size(); ++k) {
      const std::optional<Number> root = plain(value_at(scene, k));
      rootless += root ? 0 : 1;
      const bool is_right =
          root ? results[k].root >= 0 && std::abs(Number(results[k].z) - *root) < 0.01
               : results[k].root < 0;
      wrong += is_right ? 0 : 1;
    }
    // Filaments are finer than any rounding error.
    EXPECT_LE(wrong, results.size() / 100)
        << scene.formula << " at a width of " << scene.view.width.to_string();
    return rootless;
  }
};
INSTANTIATE_TEST_SUITE_P(On, Plane, EveryBackend::each_device(), EveryBackend::name_of);

TEST_P(Plane, ShowsTheMandelbrotSetFromATypedStartAndFromTheCriticalPoint) {
  for (const char* start : {"0", ""}) {
    const Scene scene = plane_of("z^3 + (c-1)z - c", "0.305+1.64i", "0.16", start);
    EXPECT_FALSE(Planner().plan(scene).in_double());
    EXPECT_NEAR(expect_as_plain_loop(scene, root_of_cubic), 380, 60);
  }
}

TEST_P(Plane, ShowsTheCatSet) {
  Scene scene = gallery_scene("cat");
  scene.size = {48, 36};
  EXPECT_NEAR(expect_as_plain_loop(scene, root_in_cat_set), 190, 40);
}

TEST_P(Plane, IsTrueAtABoundaryThatFloatCannotResolve) {
  // By bisection, a point between two basins.
  Number left(0.24L, 1.6L);
  Number right(0.24L, 1.66L);
  const auto leads_left = [first = root_of_cubic(left).value()](Number c) {
    return std::abs(root_of_cubic(c).value_or(0) - first) < 0.3;
  };
  ASSERT_FALSE(leads_left(right));
  for (int halving = 0; halving < 50; ++halving) {
    const Number middle = (left + right) / 2.0L;
    (leads_left(middle) ? left : right) = middle;
  }
  Scene scene = plane_of("z^3 + (c-1)z - c", "0", "1e-10");
  scene.view.center = {Decimal(static_cast<double>(left.real())),
                       Decimal(static_cast<double>(left.imag()))};
  expect_as_plain_loop(scene, root_of_cubic);
  EXPECT_TRUE(Planner().plan(scene).notes.empty());
}

TEST_P(Plane, StartsAtAFreeCriticalPointOfAnyPolynomial) {
  using Bend = std::function<Number(Number z, Number c)>;
  const std::vector<std::pair<std::string, Bend>> families{
      {"(z - c)(z - 1)(z + 2i)", [](Number z, Number c) { return 3.0L * z - c - Number(1, -2); }},
      {"(z - c)(z^3 - 1)", [](Number z, Number c) { return 2.0L * z - c; }},
      {"z^5 + c z + 1", [](Number z, Number) { return z; }},
      // Here 0 is a pole.
      {"z^5 + c z^3 + 1", [](Number z, Number c) { return 10.0L * z * z + 3.0L * c; }},
      {"(z^7 - z^4 exp(c))/2 + z^2 - 1",
       [](Number z, Number c) {
         return 21.0L * std::pow(z, 5) - 6.0L * z * z * std::exp(c) + 2.0L;
       }},
      // And here 1 is a root.
      {"(z - 1)^4 (z - c)", [](Number z, Number c) { return 5.0L * z - 3.0L * c - 2.0L; }}};
  for (const auto& [formula, bend] : families) {
    Scene scene = plane_of(formula, "0.1", "4");
    scene.max_steps = 0;
    const std::vector<PixelResult> results = traced(scene);
    int wrong = 0;
    for (std::size_t k = 0; k < results.size(); ++k) {
      wrong += std::abs(bend(results[k].z, value_at(scene, k))) < 1e-8 ? 0 : 1;
    }
    EXPECT_EQ(wrong, 0) << formula;

    scene.parameters["c"] = DecimalComplex::parse("0.5-i");
    const auto starts = marked_starts(scene, read_formula(formula, scene.parameters));
    EXPECT_LT(std::abs(bend(starts.at(0).to_complex(), {0.5, -1})), 1e-12) << formula;
  }
}

TEST_P(Plane, ShowsTheJointFateOfSeveralCriticalPointsOrThatOfOne) {
  // For z^4 + c z^2 + z/2 - 1, f'' vanishes at the two square roots of -c/6.
  const auto roots_from_both = [](Number c) {
    std::array<std::optional<Number>, 2> roots;
    const Number first = std::sqrt(-c / 6.0L);
    const bool comes_first = 0.9375L * first.real() + 0.34375L * first.imag() < 0;
    for (int k = 0; k < 2; ++k) {
      Number z = comes_first == (k == 0) ? first : -first;
      for (int step = 0; step < 3000 && !roots.at(k); ++step) {
        const Number correction =
            (z * z * (z * z + c) + 0.5L * z - 1.0L) / (4.0L * z * z * z + 2.0L * c * z + 0.5L);
        z -= correction;
        roots.at(k) = std::norm(correction) < 1e-20 ? std::optional(z) : std::nullopt;
      }
    }
    return roots;
  };
  Scene scene = plane_of("z^4 + c z^2 + z/2 - 1", "0.01i", "7");
  for (const int k : {0, 1}) {
    scene.start = "critical" + std::to_string(k);
    expect_as_plain_loop(scene, [&](Number c) { return roots_from_both(c).at(k); });
  }
  scene.start.clear();
  for (const char* center : {"0.01i", "-1.27+1.58i"}) {
    scene.view.center = DecimalComplex::parse(center);
    const std::vector<PixelResult> results = traced(scene);
    int wrong = 0;
    for (std::size_t k = 0; k < results.size(); ++k) {
      const auto [first, second] = roots_from_both(value_at(scene, k));
      const Number z = results[k].z;
      const bool is_right =
          first && second
              ? results[k].root >= 0 && std::min(std::abs(z - *first), std::abs(z - *second)) < 0.01
              : results[k].root < 0;
      wrong += is_right ? 0 : 1;
    }
    EXPECT_LE(wrong, results.size() / 100);
  }
}

TEST_P(Plane, IsBoundedWhereEitherCriticalOrbitOfAMapIs) {
  Scene scene = plane_of("z^3 - 3c^2 z + 0.3", "0.01+0.02i", "2.4");
  make_map(scene);
  const std::vector<PixelResult> results = traced(scene);
  std::array<int, 3> by_bounded{};
  int wrong = 0;
  for (std::size_t k = 0; k < results.size(); ++k) {
    const Number c = value_at(scene, k);
    int bounded = 0;
    for (Number z : {c, -c}) {
      for (int step = 0; step < 5000 && std::norm(z) < 100; ++step) {
        z = z * (z * z - 3.0L * c * c) + 0.3L;
      }
      bounded += std::norm(z) < 100 ? 1 : 0;
    }
    ++by_bounded.at(bounded);
    wrong += (std::abs(results[k].z) > 10) == (bounded == 0) ? 0 : 1;
  }
  EXPECT_GT(std::ranges::min(by_bounded), 50);
  EXPECT_LE(wrong, 3);
}

TEST_P(Plane, LeavesOutOrbitsThatCreepForEveryValue) {
  // Infinity is a neutral fixed point of Steffensen's method, and draws in critical points.
  Scene scene = plane_of("z^2 + c", "-0.3+0.01i", "0.4");
  scene.method = "steffensen";
  scene.size = {8, 6};
  const FramePlan plan = Planner().plan(scene);
  EXPECT_LT(paint_frame(backend(), plan).undecided, 12);
  EXPECT_TRUE(plan.notes.at(0).starts_with("This plane leaves out ")) << plan.notes.at(0);
}

TEST_P(Plane, HasNoSeamWhereCriticalPointsTradePlaces) {
  // Round c = 0 the two square roots of -c/6 change places, and here they reach different roots.
  const auto greatest_jump = [&](const char* start) {
    Scene scene = plane_of("z^4 + c z^2 + z/2 - 1", "3+2.53i", "0.1", start);
    scene.samples = 1;
    const Image image = paint_frame(backend(), Planner().plan(scene)).image;
    int jump = 0;
    for (std::size_t k = scene.size.width; k < image.pixels.size(); ++k) {
      for (const unsigned shift : {0U, 8U, 16U}) {
        const auto level = [&](std::size_t at) {
          return static_cast<int>(image.pixels[at] >> shift & 255U);
        };
        jump = std::max(jump, std::abs(level(k) - level(k - scene.size.width)));
      }
    }
    return jump;
  };
  EXPECT_GT(greatest_jump("critical0"), 40);
  EXPECT_LT(greatest_jump(""), 10);
}

TEST_P(Plane, EachPixelEndsAsItsOwnDynamicalPlaneDoes) {
  for (const auto& [formula, method] : {std::pair{"(z - c)(z - 1)(z + 1)", "halley"},
                                        {"z^3 - c", "muller"},
                                        {"z^4 - z + c", "laguerre"},
                                        {"sin(z) - c z", "secant"}}) {
    Scene scene = plane_of(formula, "0.3+0.2i", "3", "0.7 + c/3");
    scene.method = method;
    scene.size = {4, 3};
    scene.max_steps = 2;
    const std::vector<PixelResult> results = traced(scene);
    for (std::size_t k = 0; k < results.size(); ++k) {
      const auto c = static_cast<std::complex<double>>(value_at(scene, k));
      Scene one = dynamical_scene(scene);
      one.parameters["c"] = {Decimal(c.real()), Decimal(c.imag())};
      one.view.center = {Decimal(0.7 + c.real() / 3), Decimal(c.imag() / 3)};
      one.size = {1, 1};
      EXPECT_LT(std::abs(traced(one).front().z - results[k].z), 1e-9) << method;
    }
  }
}

TEST_P(Plane, AMovingRootKeepsItsNumberAndTheMarkHasNoEffect) {
  Scene scene = plane_of("(z - c)(z - 1)(z + 1)", "0", "9");
  const std::vector<PixelResult> results = traced(scene);
  std::array<int, 3> counts{};
  for (std::size_t k = 0; k < results.size(); ++k) {
    if (const int root = results[k].root; root >= 0) {
      const std::array<Number, 3> roots{value_at(scene, k), 1, -1};
      ASSERT_LT(std::abs(Number(results[k].z) - roots.at(root)), 0.01);
      ++counts.at(root);
    }
  }
  EXPECT_GT(std::ranges::min(counts), 20);

  const Image before = paint_frame(backend(), Planner().plan(scene)).image;
  scene.parameters["c"] = DecimalComplex::parse("1");
  EXPECT_EQ(paint_frame(backend(), Planner().plan(scene)).image.pixels, before.pixels);
}

TEST_P(Plane, RootsKeepTheirNumbersUnderEveryStopRule) {
  for (const char* formula : {"(z - c)(z - 1)^3(z + 1)", "c(z^3 - 1)"}) {
    Scene scene = plane_of(formula, "0", "6", "c/3 + 0.1i");
    const std::vector<PixelResult> usual = traced(scene);
    EXPECT_EQ(std::ranges::max(usual, {}, &PixelResult::root).root, 2);
    for (const StopRule rule : {StopRule::kResidual, StopRule::kDistance, StopRule::kStep}) {
      scene.stop = rule;
      scene.tolerance = rule == StopRule::kResidual ? 1e-6 : 0.01;
      const std::vector<PixelResult> results = traced(scene);
      int differing = 0;
      for (std::size_t k = 0; k < results.size(); ++k) {
        differing += results[k].root != usual[k].root ? 1 : 0;
      }
      EXPECT_LT(differing, 10) << formula;
    }
  }
}

TEST_P(Plane, TheNearestLookGrowsOutOfTheVoronoiDiagram) {
  for (const char* method : {"newton", "relaxed"}) {
    for (const int steps : {0, 1, 3}) {
      Scene scene = scene_of("z^3 - 1", "0.01+0.02i", "4", {48, 36});
      scene.method = method;
      scene.colouring.base().look = Look::kNearest;
      scene.samples = 1;
      scene.max_steps = steps;
      const Image image = paint_frame(backend(), Planner().plan(scene)).image;
      std::map<long, std::set<Rgba8>> colours;
      for (std::size_t k = 0; k < image.pixels.size(); ++k) {
        Number z = value_at(scene, k);
        for (int step = 0; step < steps; ++step) {
          z -= (z * z * z - 1.0L) / (3.0L * z * z);
        }
        colours[std::lround(std::arg(z) * 1.5 / std::numbers::pi)].insert(image.pixels[k]);
      }
      EXPECT_EQ(colours[-1].size() * colours[0].size() * colours[1].size(), 1) << steps;
      EXPECT_TRUE(colours[-1] != colours[0] && colours[0] != colours[1]);
    }
  }
}

TEST(PlaneScene, TakesLongNamesAndKnowsAProductFromASum) {
  Scene scene = plane_of("z^3 - 1", "0", "4", "rootw/2");
  scene.method_text = "param rootw = 1/10^40\nnext = z - rootw f(z)/f'(z)";
  scene.plane = "rootw";
  EXPECT_FALSE(root_number(scene.plane));
  EXPECT_NEAR(marked_starts(scene, read_formula(scene.formula)).at(0).re.to_double(), 5e-41, 1e-55);

  EXPECT_TRUE(is_plane_of_root(plane_of("(z - c)^2z(z + 1e-5 - 2i)^3", "0", "4")));
  EXPECT_FALSE(is_plane_of_root(plane_of("(z - c)(z^2 - 1) + 1", "0", "4")));
}

TEST(PlaneScene, SaysWhatIsMissing) {
  const auto plan = [](const char* formula, const char* start, const char* method = "newton") {
    Scene scene = plane_of(formula, "0", "4", start);
    scene.method = method;
    Planner().plan(scene);
  };
  EXPECT_REFUSED(plan("z^3 - 1", "0", "relaxed"), "has a parameter 'c'; use a");
  EXPECT_REFUSED(plan("z^3 - c", ""), "no free critical point");
  EXPECT_REFUSED(plan("z^3 - c z + 1", "", "laguerre"), "rational function of z, so type a start");
  EXPECT_REFUSED(plan("z^3 - c z + 1", "", "secant"), "type a start");
  EXPECT_REFUSED(plan("z^3 - c z + 1", "critical1"),
                 "The last critical point of this plane is critical0");
  EXPECT_REFUSED(plan("(z - c)^30 + z", "", "kung-traub-8"), "too large");
  EXPECT_REFUSED(plan("sin(z) - c", ""), "type a start");
  EXPECT_REFUSED(plan("z^3 - c", "2z"), "the start: Neither");
}

}  // namespace
}  // namespace basins
