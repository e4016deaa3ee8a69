// Orbits that are too long for one launch, or for a window to wait for.

#include <thread>

#include "base/formatted.h"
#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/kernel/resumed_sample.h"
#include "compute/plans/planner/planner.h"
#include "compute/plans/scalar/host_tape.h"

namespace basins {
namespace {

/// Between them they run every loop: both tries at a root's distance, cycles, twins, memory,
/// and a plane's several orbits.
std::vector<Scene> scenes_with_every_loop(Size size) {
  std::vector<Scene> scenes;
  for (const auto& [formula, method] : {std::pair{"z^3 - 2z + 2", "newton"},
                                        {"z^3 - 2z + 2 + exp(z)/1000", "newton"},
                                        {"z^4 - z + 1", "secant"}}) {
    for (const StopRule rule : {StopRule::kAuto, StopRule::kDistance}) {
      Scene& scene = scenes.emplace_back(scene_of(formula, "0.01+0.003i", "1.5", size));
      scene.method = method;
      scene.stop = rule;
      scene.tolerance = rule == StopRule::kAuto ? std::nullopt : std::optional(1e-2);
      scene.colouring.base().look = rule == StopRule::kAuto ? Look::kRelief : Look::kTraps;
    }
  }
  Scene& plane = scenes.emplace_back(scene_of("z^3 - 1", "-0.3+0.01i", "1.5", size));
  plane.method = "nova";
  plane.plane = "c";
  plane.colouring.base().look = Look::kRelief;
  return scenes;
}

kernel::StyledSample<double> resume_sample(const PackedProgram& packed, double x, double y,
                                           kernel::StepBudget& budget) {
  const kernel::SampleJob job{.pixel_size = 1};
  const kernel::Program<double> program = packed.on_host<double>();
  if (!packed.spec().code) {
    return resume_newton_sample(program, job, x, y, budget);
  }
  return with_host_code(packed.spec(), program, [&](auto& code) {
    return resume_tape_sample(program, code, job, x, y, budget);
  });
}

TEST(Resumable, ASampleThatPausesAtEveryStepEndsAsAnUnbrokenOne) {
  constexpr unsigned kBytes = kernel::bytes_for_checkpoint(
      kMaxState + Interpreter<double, kernel::Wide<double>>::kMostOutputs);
  int most_loops = 0;
  for (const Scene& scene : scenes_with_every_loop({12, 8})) {
    const FramePlan plan = Planner().plan(scene);
    for (int pixel = 0; pixel < 96; ++pixel) {
      const auto [y, x] = std::div(pixel, 12);
      SCOPED_TRACE(formatted("{} {} at {}, {}", scene.formula, scene.method, x, y));
      kernel::StepBudget whole{.steps = 1'000'000};
      const auto expected = resume_sample(plan.retry, x - 6, y - 4, whole);
      ASSERT_FALSE(whole.has_paused);

      std::vector<kernel::Checkpoint> memory(kBytes / sizeof(kernel::Checkpoint) + 1);
      kernel::StepBudget budget{.has_paused = true};
      unsigned launches = 0;
      for (; budget.has_paused; ++launches) {
        budget = {.steps = 1, .checkpoint = memory.data()};
        if (const auto found = resume_sample(plan.retry, x - 6, y - 4, budget);
            !budget.has_paused) {
          EXPECT_EQ(std::tuple(found.root, found.orbit.steps, found.smooth_steps, found.limit.re,
                               found.light.green),
                    std::tuple(expected.root, expected.orbit.steps, expected.smooth_steps,
                               expected.limit.re, expected.light.green));
        }
      }
      EXPECT_EQ(launches, 1'000'000 - whole.steps);
      most_loops = std::max(most_loops, memory.front().loops_ended);
    }
  }
  EXPECT_EQ(most_loops, 4);
}

class LongOrbits : public EveryBackend {};
INSTANTIATE_TEST_SUITE_P(All, LongOrbits, EveryBackend::each_device(), EveryBackend::name_of);

TEST_P(LongOrbits, GiveTheSamePictureInShortLaunches) {
  for (const Scene& scene : scenes_with_every_loop({240, 160})) {
    const FramePlan plan = Planner().plan(scene);
    const PaintedFrame expected = paint_frame(backend(), plan);
    // A card then takes one step at a launch, or a few.
    PlanSpec costly = plan.spec();
    costly.first_try.work_per_step = costly.retry.work_per_step = 1e7;
    const PaintedFrame found = paint_frame(backend(), FramePlan(costly));
    std::size_t differing = 0;
    for (std::size_t k = 0; k < found.image.pixels.size(); ++k) {
      const auto green = [k](const PaintedFrame& frame) {
        return static_cast<int>(frame.image.pixels[k] >> 8U & 0xFFU);
      };
      differing += std::abs(green(found) - green(expected)) > 8 ? 1 : 0;
    }
    EXPECT_LT(differing, found.image.pixels.size() / 100) << scene.formula;
  }
}

TEST_P(LongOrbits, EndWhenTheyAreCancelledAndLeaveNothingBehind) {
  // This slice would take hours.
  Scene scene = scene_of("z^1000-3z^7+z-1", "2", "1", {2048, 2048});
  scene.method = "relaxed";
  scene.parameters["a"] = DecimalComplex::parse("0.00001");
  scene.max_steps = 1'000'000;
  const FramePlan plan = Planner().plan_orbits(scene);
  std::stop_source stop;
  const std::jthread timer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    stop.request_stop();
  });
  std::vector<Rgba8> pixels(scene.size.area());
  EXPECT_THROW(
      backend().paint(plan, {{0, 0, 2048, 2048}, Quality::kFinal, 1, stop.get_token()}, pixels),
      Cancelled);
  EXPECT_EQ(paint_frame(backend(), Planner().plan(scene_of("z^3-1", "0.01+0.02i", "3", {64, 64})))
                .undecided,
            0U);
}

}  // namespace
}  // namespace basins
