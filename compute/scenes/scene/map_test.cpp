#include <complex>

#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "compute/scenes/scene/scene_text.h"
#include "tests/expect.h"

namespace basins {
namespace {

Scene map_scene(const std::string& text, const char* c = "0.25+0.5i") {
  return {.formula = text, .is_map = true, .parameters = {{"c", DecimalComplex::parse(c)}}};
}

/// f, f' and the next iterate.
std::vector<std::complex<double>> step_of_map(const Scene& scene, std::complex<double> z) {
  const Iteration iteration = iteration_of(scene, read_formula(scene));
  const std::vector<Ball> state{Ball(z)};
  std::vector<std::complex<double>> outputs;
  for (const Ball& output :
       evaluate(iteration.code->step, *iteration.formula, iteration.slots(128), state, 128)) {
    outputs.push_back(output.to_complex());
  }
  return outputs;
}

std::complex<double> start_in_plane_of_c(const std::string& text) {
  Scene scene = map_scene(text, "3");
  scene.plane = "c";
  return marked_starts(scene, read_formula(scene)).at(0).to_complex();
}

TEST(Maps, StepToTheirOwnValueAndHaveNoRoot) {
  const std::vector<std::complex<double>> expected{1, 1, {-2.75, 4.5}};
  for (const char* text : {"z^2 + c", "z -> z^2 + c", "z = z^2 + c", "w = w*w + c;",
                           "f(x) = x² + c", "next = z^2 + c", "lambda z: z**2 + c"}) {
    EXPECT_EQ(step_of_map(map_scene(text), {1, 2}), expected) << text;
    EXPECT_FALSE(read_formula(map_scene(text))->solved) << text;
  }
  EXPECT_EQ(step_of_map(map_scene("z^2"), 0).front(), 1.0);
  EXPECT_EQ(step_of_map(map_scene("z"), 7).back(), 7.0);
  EXPECT_EQ(step_of_map(map_scene("c z (1 - z)", "0"), 7).back(), 0.0);
  EXPECT_EQ(step_of_map(map_scene("z^5000 + c", "2"), -1).back(), 3.0);
  EXPECT_EQ(step_of_map(map_scene("sqrt(z) + c", "2"), 0).back(), 2.0);
}

TEST(Maps, TakeNoDerivative) {
  const Scene scene = map_scene("z^8 + c");
  const Iteration iteration = iteration_of(scene, read_formula(scene));
  EXPECT_EQ(std::ranges::count(iteration.code->step.code, TapeOp::kMultiply, &Instruction::op), 3);
  EXPECT_FALSE(iteration.is_newton);
}

TEST(Maps, AreRefusedWithTheCause) {
  EXPECT_REFUSED(read_map("2 + i"), "This map does not depend on z");
  EXPECT_REFUSED(read_map("z^2 + 1 = 0"), "A map is no equation");
  EXPECT_REFUSED(read_map("z = z^2 = 1"), "A map is no equation");
  EXPECT_REFUSED(read_map("z^2 + c"), "the parameter 'c' has no value");
  EXPECT_REFUSED(read_map("z/0"), "divides by zero");
  EXPECT_REFUSED(read_map("z^1000001"), "at most 1000000");
}

TEST(Maps, StartTheirPlanesAtACriticalPoint) {
  EXPECT_EQ(start_in_plane_of_c("z^2 + c"), 0.0);
  EXPECT_EQ(start_in_plane_of_c("c z (1 - z)"), 0.5);
  EXPECT_EQ(start_in_plane_of_c("z^2 (z - c)"), 2.0);
  EXPECT_NEAR(std::abs(start_in_plane_of_c("z^3 - c z + 1").real()), 1, 1e-12);
  EXPECT_REFUSED(start_in_plane_of_c("c exp(z)"), "type a start");
  EXPECT_REFUSED(start_in_plane_of_c("c z + 1"), "has no free critical point");
}

TEST(Maps, AreStoredInPlaceOfFormulaAndMethod) {
  const Scene scene = map_scene("z^2 + c");
  const std::string text = scene_to_text(scene);
  EXPECT_TRUE(text.starts_with("version = 2\nmap = \"z^2 + c\"\ncenter")) << text;
  EXPECT_EQ(scene_from_text(text), scene);
  EXPECT_FALSE(is_reading_of(*read_formula(scene.formula, scene.parameters), scene));
}

TEST(Maps, AreOfferedForTheMultibrotFamilyAlone) {
  for (const char* text : {"z^2+c", "c + z^3", "z*z + c", "f(x) = x^n + c", "z^2.5 + c"}) {
    EXPECT_EQ(multibrot_parameter(text), "c") << text;
  }
  for (const char* text : {"z^2 + 1", "z^2 - c", "z^3 + z + c", "z + c", "sin(z) + c", "z^z + c",
                           "z^2 + z", "c", "2"}) {
    EXPECT_EQ(multibrot_parameter(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace basins
