// Two real equations, and steps that are not analytic.

#include "compute/backends/device/truth_test.h"
#include "compute/formulas/limit/prover.h"
#include "compute/formulas/tape/ball_orbit.h"
#include "compute/measures/analysis/view_roots.h"
#include "compute/scenes/scene/gallery.h"
#include "tests/expect.h"

namespace basins {
namespace {

class Systems : public TruthTest {};
INSTANTIATE_TEST_SUITE_P(On, Systems, EveryBackend::each_device(), EveryBackend::name_of);

TEST(System, TakesNewtonsStepWithTheExactJacobian) {
  // At (1, 2): F = -1 and G = 7, with the Jacobian [[3, -1], [-1, 12]].
  const auto step = [](const char* formula, const char* method) {
    const BallOrbit orbit(iteration_of({.method = method}, read_formula(formula)), 128);
    return orbit.step({Ball({1, 2})}).front().to_complex();
  };
  EXPECT_NEAR(std::abs(step("x^3 - y; y^3 - x", "newton") - std::complex(8.0, 10.0) / 7.0), 0,
              1e-15);
  EXPECT_NEAR(
      std::abs(step("F(x,y) = x^3 - y; y^3 = x;", "newton") - std::complex(8.0, 10.0) / 7.0), 0,
      1e-15);
  // The parts of an analytic function give its own step.
  EXPECT_NEAR(std::abs(step("x^2 - y^2 - 1; 2xy", "newton") - step("z^2 - 1", "newton")), 0, 1e-15);
  EXPECT_NEAR(std::abs(step("log(|z|) + i arg(z) - 1", "newton") - step("log(z) - 1", "newton")), 0,
              1e-15);
  EXPECT_NEAR(std::abs(step("conj(sin(re(z) - i im(z)))", "newton") - step("sin(z)", "newton")), 0,
              1e-15);
  // A real square root of a negative number has no value.
  EXPECT_FALSE(std::isfinite(std::abs(step("sqrt(x - 3) + y; x - y", "newton"))));
}

TEST(System, RefusesWhatHasNoMeaning) {
  for (const char* formula :
       {"|z| - 1", "re(z^2) - 1", "x + y; 2x + 2y - 1", "arg(z) - 1", "x - 1; 0", "z(|z| - 1)",
        "x(x^2 + y^2 - 1); (y - 3)(x^2 + y^2 - 1)"}) {
    EXPECT_REFUSED(read_formula(formula), "not isolated");
  }
  for (const char* method : {"halley", "secant", "steffensen", "king"}) {
    EXPECT_REFUSED(iteration_of({.method = method}, read_formula("z^2 - conj(z)")),
                   "no meaning for a system");
  }
  EXPECT_REFUSED(read_formula("x - a; y", {{"a", DecimalComplex::parse("i")}}), "are real");
  EXPECT_REFUSED(read_formula("x; y; x"), "two equations");
  EXPECT_REFUSED(Planner().plan(scene_of("z^2 - conj(z)", "1", "1e-20", {64, 64})),
                 "too deep for double");
  for (const char* isolated :
       {"x^2; y - x", "x^9; y^9", "|z| z", "exp(x); exp(y)", "1e-60 (x - 1); 1e-60 y"}) {
    EXPECT_TRUE(read_formula(isolated)->is_system);
  }
  EXPECT_TRUE(read_formula("z^3 - |3+4i| + 2im")->solved);
}

TEST(System, HasItsRootsProved) {
  const auto roots_of = [](const Scene& scene) {
    return roots_in_view(read_formula(scene), scene.viewport(), 100);
  };
  // Nine would solve it in complex numbers.
  const ViewRoots cubes = roots_of(scene_of("x^3 - y; y^3 - x", "0", "5", {100, 100}));
  ASSERT_EQ(cubes.roots.size(), 3);
  EXPECT_EQ(cubes.roots.back().value.to_complex(), std::complex(1.0, 1.0));
  EXPECT_EQ(cubes.doubt, "");

  // L4 makes an equilateral triangle with the two bodies.
  const ViewRoots points = roots_of(gallery_scene("libration"));
  ASSERT_EQ(points.roots.size(), 5);
  EXPECT_NEAR(std::abs(points.roots[2].value.to_complex() - std::complex(0.2, std::sqrt(0.75))), 0,
              1e-15);
}

TEST_P(Systems, AreTrueAgainstMultiPrecision) {
  for (const char* formula :
       {"x^3 - y; y^3 - x", "z^3 - conj(z) - 0.3", "x^2 + y^2 = 4; exp(x) + y = 1"}) {
    for (const auto& [centre, width] :
         {std::pair{"0.013+0.007i", "5"}, {"0.57735027+0.57735i", "1e-5"}}) {
      expect_true_pixels(scene_of(formula, centre, width, {640, 360}), 40);
    }
  }
  Scene relaxed = scene_of("x^2 - y; y^2 - x", "0.01", "4", {640, 360});
  relaxed.method = "relaxed";
  relaxed.parameters["a"] = {Decimal(0.7)};
  expect_true_pixels(relaxed, 40);
}

TEST_P(Systems, AMethodMayChooseItsStep) {
  Scene scene = scene_of("z^3 - 1", "0.01", "4", {640, 360});
  scene.method_text = "u = f(z)/f'(z)\nnext = z - if(|u| < 1, u, u/|u|)";
  expect_true_pixels(scene, 60);
}

TEST(System, HasRootsOnAKinkAndWhereCurvesTouch) {
  const auto root_near = [](const char* formula, std::complex<double> z) {
    return Prover(iteration_of({}, read_formula(formula))).root_near(z).value();
  };
  EXPECT_EQ(root_near("[x^2 + y|y| - 1; x y]", {1.01, 0.01}).place.to_complex(), 1.0);
  const ProvedRoot touch = root_near("x^2 + y^2 = 1; y = 1", {0.001, 1});
  EXPECT_EQ(touch.place.to_complex(), std::complex(0.0, 1.0));
  EXPECT_GT(touch.radius, 0.01);
  EXPECT_FALSE(Prover(iteration_of({}, read_formula("x^2 + 1e-30; y"))).root_near({0.001, 0}));
  EXPECT_REFUSED(iteration_of({.method_text = "next = z - if(|f(z)| < 100, 1, 0.1) f(z)/f'(z)"},
                              read_formula("x; y")),
                 "no meaning");
}

}  // namespace
}  // namespace basins
