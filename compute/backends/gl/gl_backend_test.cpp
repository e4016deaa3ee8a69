// What only the OpenGL back end has. Other cards are imitated by changing what it knows of this
// one, and faulty drivers by replacing one of OpenGL's functions.

#include "compute/backends/cpu/recolour.h"
#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/gl/driver_faults_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/plans/planner/planner.h"
#include "tests/expect.h"
#include "tests/support.h"

namespace basins {
namespace {

class OpenGl : public testing::Test {
 protected:
  void SetUp() override {
    try {
      gl = open_gl(true);
    } catch (const DeviceAbsent& error) {
      GTEST_SKIP() << error.what();
    }
  }

  /// The share of the pixels that differ from the CPU's by more than rounding does.
  double share_unlike_cpu(const Scene& scene) {
    const FramePlan plan = Planner().plan(scene);
    const PaintedFrame found = paint_frame(*gl, plan);
    const PaintedFrame expected = paint_frame(*open_cpu(), plan);
    EXPECT_LE(found.undecided, expected.undecided + expected.undecided / 50);
    double unlike = 0;
    for (std::size_t k = 0; k < plan.size.area(); ++k) {
      unlike += difference(found.image.pixels[k], expected.image.pixels[k]) > 2 ? 1 : 0;
    }
    return unlike / static_cast<double>(plan.size.area());
  }

  static std::string why_it_does_not_open() {
    try {
      open_gl(true);
    } catch (const DeviceError& error) {
      return error.what();
    }
    return "it opens";
  }

  std::shared_ptr<GlBackend> gl;
};

TEST_F(OpenGl, ATextureGetsTheSamePixelsAsMemory) {
  const FramePlan plan = Planner().plan(scene_of("z^3-2z+2", "0", "4", {67, 45}));
  for (const Quality quality : {Quality::kQuick, Quality::kFinal}) {
    std::vector<Rgba8> expected(plan.size.area());
    const std::size_t undecided = gl->paint(plan, {{0, 0, 67, 45}, quality}, expected).undecided;
    std::vector<Rgba8> found(expected.size());
    gl->for_each_tile(plan, {0, 0, 1, 1}, 1, [&](Sampler& sampler, const Region& /*tile*/) {
      auto& writer = dynamic_cast<GlSampler&>(sampler);
      const GlName texture = make_texture(plan.size);
      std::size_t sum = 0;
      for (const Region region : {Region{0, 0, 67, 20}, {0, 20, 30, 25}, {30, 20, 37, 25}}) {
        sum += writer.paint_texture(plan, {region, quality}, texture.get());
      }
      EXPECT_EQ(sum, quality == Quality::kFinal ? undecided : 0);
      glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, found.data());
    });
    EXPECT_EQ(found, expected);
  }
}

TEST_F(OpenGl, MovingAndChangingNumbersDoNotRecompile) {
  const auto compilations_for = [&](const std::vector<Scene>& scenes) {
    const std::size_t before = gl->shaders().compilations();
    Planner planner;
    for (Scene scene : scenes) {
      scene.precision = Precision::kFloat;
      std::vector<Rgba8> pixels(scene.size.area());
      gl->paint(planner.plan(scene), {{0, 0, scene.size.width, scene.size.height}}, pixels);
    }
    return gl->shaders().compilations() - before;
  };
  std::vector<Scene> typed;
  std::vector<Scene> dragged;
  for (const std::string number : {"2", "0.5", "1", "3"}) {
    typed.push_back(scene_of(number + " sin(z) + 2 - a z", number, "1", {4, 4}));
    typed.back().parameters["a"] = DecimalComplex::parse(number + "-1i");
    typed.back().max_steps = 50 + static_cast<int>(typed.size());
    typed.back().colouring.base().contrast = static_cast<double>(typed.size());
    // One of them is z^4 - 1, whose step has a form of its own.
    dragged.push_back(scene_of("(z + 1)(z^2 + 1)(z - " + number + ")", number, "3", {4, 4}));
  }
  for (const char* width : {"1e-4", "1e-9", "1e-200", "1e6"}) {
    dragged.push_back(scene_of("z^4 - 1", "0", width, {9, 5}));
  }
  EXPECT_EQ(compilations_for(typed), 1);
  EXPECT_EQ(compilations_for(dragged), 1);
}

TEST_F(OpenGl, WithoutDoublesTheCpuTakesOnlyTheRetries) {
  gl->card().uses_doubles = false;
  // Each has orbits that float leaves open.
  for (const char* formula : {"z^3-2z+2.0157", "(z^3 - 1) exp(z)"}) {
    const GlSampler::Counts before = gl->counts();
    EXPECT_LT(share_unlike_cpu(scene_of(formula, "0.013+0.007i", "4", {96, 64})), 0.03) << formula;
    EXPECT_GT(gl->counts().samples_on_cpu, before.samples_on_cpu) << formula;
    EXPECT_GE(gl->counts().samples_on_card - before.samples_on_card, 96 * 64) << formula;
  }
  EXPECT_FALSE(gl->can_run(Planner().plan({.precision = Precision::kDouble})));
}

TEST_F(OpenGl, RetriesOnTheCpuGetTheirRecords) {
  gl->card().uses_doubles = false;
  Scene scene = scene_of("z^3 - 2z + 2", "0.013+0.007i", "2", {40, 30});
  scene.samples = 1;
  const FramePlan plan = Planner().plan(scene);
  const auto records = std::make_shared<FrameRecords>(scene.size);
  std::vector<Rgba8> painted(scene.size.area());
  gl->paint(plan, {{0, 0, 40, 30}, Quality::kFinal, 1, {}, records.get()}, painted);
  EXPECT_GT(gl->counts().samples_on_cpu, 0);
  std::vector<Rgba8> recoloured(painted.size());
  recolour(plan, {records}, recoloured);
  EXPECT_TRUE(std::ranges::equal(painted, recoloured,
                                 [](Rgba8 a, Rgba8 b) { return difference(a, b) <= 2; }));
}

TEST_F(OpenGl, ASlowCardGetsShortDispatchesAndGivesTheSamePicture) {
  Scene scene = scene_of("z^5 + z^2 - z + 1", "0.013+0.007i", "4", {96, 64});
  scene.colouring.base().look = Look::kRelief;
  const auto dispatches = [&] {
    const std::size_t before = gl->counts().dispatches;
    EXPECT_LT(share_unlike_cpu(scene), 0.02);
    return gl->counts().dispatches - before;
  };
  const std::size_t usual = dispatches();
  gl->card().float_work_per_second = gl->card().double_work_per_second = 1e6;
  EXPECT_GT(dispatches(), 10 * usual);
  // The budget is then too small for the longer orbits.
  EXPECT_GT(gl->counts().samples_on_cpu, 0);
}

TEST_F(OpenGl, ASmallCardGetsThePictureInTiles) {
  gl->card().largest_buffer = 1 << 16;
  EXPECT_LT(share_unlike_cpu(scene_of("z^3 - 2z + 2", "0.013+0.007i", "4", {200, 64})), 0.01);
}

// Mesa's software driver ends a loop after 65,535 rounds.
TEST_F(OpenGl, ALongOrbitIsNotCutShort) {
  Scene scene = scene_of("z^2 - 1", "3", "1", {2, 1});
  scene.method = "relaxed";
  scene.parameters["a"] = DecimalComplex::parse("0.00005");
  scene.stop = StopRule::kDistance;
  scene.max_steps = kMaxStepLimit;
  scene.precision = Precision::kDouble;
  const FramePlan plan = Planner().plan(scene);
  const PixelResult expected = trace_frame(*open_cpu(), plan).results.front();
  ASSERT_GT(expected.steps, 70'000);
  const PixelResult found = trace_frame(*gl, plan).results.front();
  EXPECT_EQ(found.root, expected.root);
  EXPECT_EQ(found.steps, expected.steps);
}

TEST_F(OpenGl, ADriverThatRefusesOrMiscompilesAShaderIsNotUsed) {
  {
    const ChangedShaders refused("precise", "imprecise");
    EXPECT_CONTAINS(why_it_does_not_open(), "the driver refused a shader");
  }
  // The second takes NaN for a small number.
  for (const auto& [right, wrong] : {std::pair(" = fma(-", " = fma("), {"&& !isnan", "|| isnan"}}) {
    const ChangedShaders miscompiled(right, wrong);
    EXPECT_CONTAINS(why_it_does_not_open(), "gives other results than the CPU") << wrong;
  }
  const ChangedShaders only_tapes("roundEven(", "(0.7 + ");
  EXPECT_CONTAINS(why_it_does_not_open(), "gives other colours than the CPU");
}

TEST_F(OpenGl, ACardWhoseDoublesAreMissingOrWrongStillDrawsInFloat) {
  for (const auto& [right, wrong] :
       {std::pair("dvec4\n", "unknown\n"), {"precise double v", "precise float v"}}) {
    const ChangedShaders changed(right, wrong);
    EXPECT_FALSE(open_gl(true)->card().uses_doubles) << wrong;
  }
}

TEST_F(OpenGl, AfterAResetTheCpuFinishesThePictureWithOneNotice) {
  const FramePlan plan = Planner().plan(scene_of("z^3-1", "0", "4", {64, 40}));
  std::vector<std::string> told;
  const auto backend =
      with_cpu_fallback(gl, true, [&](const std::string& cause) { told.push_back(cause); });
  const ResetCard reset;
  EXPECT_EQ(paint_frame(*backend, plan).image.pixels, paint_frame(*open_cpu(), plan).image.pixels);
  ASSERT_EQ(told.size(), 1);
  EXPECT_CONTAINS(told.front(), "the card was reset");
}

TEST_F(OpenGl, AutoTakesNoSoftwareDriver) {
  const bool is_software = gl->card().is_software;
  EXPECT_EQ(open_backend(DeviceChoice::kAuto)->name() == open_cpu()->name(), is_software);
}

}  // namespace
}  // namespace basins
