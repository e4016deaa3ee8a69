// The renderer in a hidden window, with back ends that misbehave.

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <iostream>
#include <system_error>
#include <thread>

#include "app/ui/toolkit/window.h"
#include "base/errors.h"
#include "compute/backends/gl/driver_faults_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/plans/planner/planner.h"
#include "render/renderer.h"
#include "tests/window_display.h"

#if BASINS_CUDA
#include "compute/backends/cuda/nvrtc.h"
#include "compute/backends/cuda/resources.h"
#endif

namespace basins {
namespace {

constexpr Size kSize{121, 75};

/// The CPU under a false name. It claims to be slow, and fails after some slices.
class FailingBackend final : public Backend {
 public:
  explicit FailingBackend(int good_slices) : good_slices_(good_slices) {}

  [[nodiscard]] std::string name() const override { return "failing"; }
  [[nodiscard]] double work_per_second(const FramePlan& plan) const override {
    return plan.work_per_sample * static_cast<double>(kSize.area());
  }
  [[nodiscard]] bool can_run(const FramePlan& plan) const override { return !plan.is_piecewise(); }
  bool ready(const FramePlan& /*plan*/, Quality /*quality*/) override { return is_compiled; }
  double for_each_tile(const FramePlan& plan, const Region& region, int unit,
                       const TileWork& work) override {
    if (good_slices_-- == 0 || plan.is_piecewise()) {
      throw DeviceError("the launch timed out");
    }
    return cpu_->for_each_tile(plan, region, unit, work);
  }

  std::atomic<bool> is_compiled = true;

 private:
  std::unique_ptr<Backend> cpu_ = open_cpu();
  int good_slices_;
};

class WindowRenderer : public testing::Test {
 protected:
  void SetUp() override {
    try {
      display_.emplace();
    } catch (const std::system_error& error) {
      GTEST_SKIP() << "The window tests need Xvfb and xdotool: " << error.what();
    }
    setenv("DISPLAY", display_->name().c_str(), 1);
    setenv("XDG_SESSION_TYPE", "x11", 1);
    window_.emplace(kSize);
  }

 private:
  std::optional<TestDisplay> display_;
  std::optional<Window> window_;
};

void finish(Renderer& renderer, const Scene& scene) {
  renderer.show({Planner().plan(scene), scene});
  ASSERT_TRUE(wait_until([&] {
    renderer.update();
    return renderer.progress().pass == Pass::kDone;
  }));
}

std::vector<Rgba8> opaque(std::vector<Rgba8> pixels) {
  for (Rgba8& pixel : pixels) {
    pixel |= 0xFF000000U;
  }
  return pixels;
}

std::vector<Rgba8> drawn(const Renderer& renderer, const Viewport& seen_from) {
  const OffscreenTarget target(kSize);
  renderer.draw(seen_from);
  std::vector<Rgba8> pixels(kSize.area());
  for (int y = 0; y < kSize.height; ++y) {
    glReadPixels(0, kSize.height - 1 - y, kSize.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 &pixels[static_cast<std::size_t>(y) * kSize.width]);
  }
  return opaque(pixels);
}

std::vector<Rgba8> true_picture(const Scene& scene) {
  return opaque(paint_frame(*open_cpu(), Planner().plan(scene)).image.pixels);
}

TEST_F(WindowRenderer, TheCpuFinishesThePictureWhenTheDeviceFails) {
  const Scene scene{.size = kSize};
  for (const int good_slices : {0, 1, 2}) {
    Renderer renderer({.device = DeviceChoice::kCpu});
    renderer.use_backend(std::make_unique<FailingBackend>(good_slices), {Path::kNativeCopy});
    finish(renderer, scene);
    EXPECT_EQ(renderer.path().path, Path::kCpu);
    EXPECT_TRUE(renderer.path().reason.ends_with("the launch timed out"));
    EXPECT_TRUE(drawn(renderer, scene.viewport()) == true_picture(scene));
  }
}

TEST_F(WindowRenderer, TheCpuDrawsAllButTheLastPassWhileACardCompiles) {
  const Scene scene{.size = kSize};
  // It shows that it was used by failing.
  const auto card = std::make_shared<FailingBackend>(0);
  card->is_compiled = false;
  Renderer renderer({.device = DeviceChoice::kCpu});
  renderer.use_backend(card, {Path::kNativeCopy});
  renderer.show({Planner().plan(scene), scene});
  const auto reaches = [&](Pass pass) {
    return wait_until([&] {
      renderer.update();
      return renderer.progress().pass == pass;
    });
  };
  EXPECT_TRUE(reaches(Pass::kRefine));
  EXPECT_EQ(renderer.path().path, Path::kNativeCopy);
  card->is_compiled = true;
  EXPECT_TRUE(reaches(Pass::kDone));
  EXPECT_EQ(renderer.path().path, Path::kCpu);
}

#if BASINS_CUDA
/// An error that sticks to the card until the process ends.
void poison_card() {
  const std::vector<char> image = compile_for_card(
      R"(extern "C" __global__ void poison() { *(volatile int*)8 = 0; })", /*architecture=*/0);
  cudaLibrary_t library = nullptr;
  cudaKernel_t kernel = nullptr;
  cudaLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0);
  cudaLibraryGetKernel(&kernel, library, "poison");
  cudaLaunchKernel(kernel, 1, 1, nullptr, 0, nullptr);
  cudaDeviceSynchronize();
}

void take_all_card_memory() {
  void* never_freed = nullptr;
  for (std::size_t bytes = std::size_t{1} << 36U; bytes > 0;) {
    bytes /= cudaMalloc(&never_freed, bytes) == cudaSuccess ? 1 : 2;
  }
  cudaGetLastError();
}

/// Ends the process, with 0 if the CPU has finished the picture.
[[noreturn]] void paint_through(void (*fault)()) {
  Renderer renderer({.device = DeviceChoice::kNative});
  finish(renderer, {.size = kSize, .samples = 1});
  fault();
  const Scene scene{.formula = "sin(z)", .size = kSize};
  finish(renderer, scene);
  std::cerr << renderer.path().reason;
  const bool is_right = drawn(renderer, scene.viewport()) == true_picture(scene);
  std::_Exit(is_right && renderer.path().path == Path::kCpu ? 0 : 1);
}

TEST_F(WindowRenderer, TheCpuTakesOverFromARealCardThatFails) {
  try {
    open_native();
  } catch (const DeviceError& error) {
    GTEST_SKIP() << error.what();
  }
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(paint_through(poison_card), testing::ExitedWithCode(0), "The GPU failed.*error 700");
  EXPECT_EXIT(paint_through(take_all_card_memory), testing::ExitedWithCode(0),
              "The GPU failed.*out of memory");
}
#endif

TEST_F(WindowRenderer, TheCpuStandsInForAViewInPieces) {
  const Scene plain{.size = kSize};
  const Scene cut{.formula = "z^(4+3i)-1",
                  .view = {DecimalComplex::parse("-1+1e-32i"), Decimal(1e-30)},
                  .size = kSize,
                  .samples = 1};
  Renderer renderer({.device = DeviceChoice::kCpu});
  renderer.use_backend(std::make_unique<FailingBackend>(-1), {Path::kNativeCopy});
  for (const Scene& scene : {cut, plain, cut}) {
    renderer.show({Planner().plan(plain), plain});
    finish(renderer, scene);
    EXPECT_TRUE(drawn(renderer, scene.viewport()) == true_picture(scene));
    EXPECT_EQ(renderer.path().path, Path::kNativeCopy);
  }
}

TEST_F(WindowRenderer, TheCardTakesOverOnceAFormulaIsCompiled) {
  Renderer renderer({.share_context = Window::share_context});
  renderer.wait_for_gpu();
  if (renderer.path().path != Path::kInterop) {
    GTEST_SKIP() << renderer.path().reason;
  }
  const Scene scene{.formula = "sin(z) - z/2", .size = kSize};
  renderer.show({Planner().plan(scene), scene});
  ASSERT_TRUE(wait_until([&] {
    renderer.update();
    return !renderer.needs_frames();
  }));
  // The card has taken over, and finished the same picture.
  EXPECT_EQ(renderer.progress().pass, Pass::kDone);
  EXPECT_TRUE(drawn(renderer, scene.viewport()) ==
              opaque(paint_frame(*open_native(), Planner().plan(scene)).image.pixels));
}

TEST_F(WindowRenderer, ComputeShadersPaintTheTextureAndTheCpuStandsInForOneThatFails) {
  Renderer renderer({.device = DeviceChoice::kGl, .share_context = Window::share_context});
  renderer.wait_for_gpu();
  const auto settle = [&](const Scene& scene) {
    renderer.show({Planner().plan(scene), scene});
    ASSERT_TRUE(wait_until([&] {
      renderer.update();
      return !renderer.needs_frames() && renderer.progress().pass == Pass::kDone;
    }));
  };
  for (const char* formula : {"z^3 - 2z + 2", "sin(z) - z/2"}) {
    const Scene scene{.formula = formula, .size = kSize};
    settle(scene);
    EXPECT_EQ(renderer.path().path, Path::kGl);
    EXPECT_TRUE(
        drawn(renderer, scene.viewport()) ==
        opaque(paint_frame(*open_backend(DeviceChoice::kGl), Planner().plan(scene)).image.pixels));
  }

  const ChangedShaders refused("precise", "imprecise");
  const Scene scene{.formula = "cos(z) - z", .size = kSize};
  settle(scene);
  EXPECT_EQ(renderer.path().path, Path::kCpu);
  EXPECT_TRUE(renderer.path().deserves_notice);
  EXPECT_TRUE(drawn(renderer, scene.viewport()) == true_picture(scene));
}

TEST_F(WindowRenderer, AChangeOfColourOrAPanShowsAtFullResolutionAtOnce) {
  for (const DeviceChoice device : {DeviceChoice::kCpu, DeviceChoice::kAuto, DeviceChoice::kGl}) {
    // Every picture is heavy for so short a frame, and every other preview is as coarse as can be.
    Renderer renderer(
        {.device = device, .share_context = Window::share_context, .frame_seconds = 1e-12});
    renderer.wait_for_gpu();
    Scene scene{.formula = "z^4 - z + 1", .size = kSize, .samples = 1};
    const auto share_right_at_first = [&] {
      renderer.show({Planner().plan(scene), scene});
      EXPECT_TRUE(wait_until([&] {
        renderer.update();
        return renderer.progress().pass != Pass::kPreview;
      }));
      const std::vector<Rgba8> shown = drawn(renderer, scene.viewport());
      const std::vector<Rgba8> wanted = true_picture(scene);
      double right = 0;
      for (std::size_t k = 0; k < shown.size(); ++k) {
        right += difference(shown[k], wanted[k]) <= 2 ? 1 : 0;
      }
      return right / static_cast<double>(shown.size());
    };
    const auto settle = [&] {
      EXPECT_TRUE(wait_until([&] {
        renderer.update();
        return !renderer.needs_frames() && renderer.progress().pass == Pass::kDone;
      }));
    };
    share_right_at_first();
    settle();
    scene.colouring.base().contrast = 2;
    scene.colouring.palette.name = "ember";
    EXPECT_GT(share_right_at_first(), 0.98);
    EXPECT_EQ(renderer.progress().preview_coarseness, 1);
    scene.view = scene.viewport().panned(-6, 0);
    EXPECT_GT(share_right_at_first(), 0.93);
    settle();
    scene.formula = "z^4 - z - 1";
    share_right_at_first();
    EXPECT_GT(renderer.progress().preview_coarseness, 1);
  }
}

TEST_F(WindowRenderer, TheLastPictureFollowsTheView) {
  const Scene scene{.formula = "z^3 - i", .size = kSize};
  Renderer renderer({.device = DeviceChoice::kCpu});
  finish(renderer, scene);

  constexpr int kRight = 7;
  constexpr int kDown = 12;
  const std::vector<Rgba8> before = true_picture(scene);
  const std::vector<Rgba8> after = drawn(renderer, {scene.viewport().panned(kRight, kDown), kSize});
  int differing = 0;
  for (int y = kDown; y < kSize.height; ++y) {
    for (int x = kRight; x < kSize.width; ++x) {
      const Rgba8 moved = before[((y - kDown) * kSize.width) + x - kRight];
      differing += after[(y * kSize.width) + x] != moved ? 1 : 0;
    }
  }
  EXPECT_EQ(differing, 0);
}

TEST_F(WindowRenderer, ANewPictureDoesNotWaitForEndlessOrbits) {
  Renderer renderer({.share_context = Window::share_context});
  renderer.wait_for_gpu();
  const Scene endless{.formula = "z^1000-3z^7+z-1",
                      .method = "relaxed",
                      .parameters = {{"a", DecimalComplex::parse("0.00001")}},
                      .size = kSize,
                      .max_steps = 1'000'000};
  FramePlan plan = Planner().plan_orbits(endless);
  // So that the preview has all the pixels, and would take hours on a CPU.
  plan.work_per_sample = 1;
  renderer.show({plan, endless});
  for (int frame = 0; frame < 100; ++frame) {
    renderer.update();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_EQ(renderer.progress().pass, Pass::kPreview);
  finish(renderer, {.size = kSize});
  EXPECT_EQ(renderer.progress().pass, Pass::kDone);
}

TEST_F(WindowRenderer, ASecondTryThatTakesManyLaunchesLeavesTheWindowsThread) {
  const Scene scene{.formula = "z^3 - 2z + 2", .size = kSize};
  PlanSpec plan = Planner().plan(scene).spec();
  // The cycles' retry is then resumed after each burst.
  plan.retry.work_per_step = 1e7;
  for (const DeviceChoice device : {DeviceChoice::kAuto, DeviceChoice::kGl}) {
    Renderer renderer({.device = device, .share_context = Window::share_context});
    renderer.wait_for_gpu();
    const Path path = renderer.path().path;
    renderer.show({FramePlan(plan), scene});
    EXPECT_TRUE(wait_until([&] {
      renderer.update();
      return !renderer.needs_frames() && renderer.progress().pass == Pass::kDone;
    }));
    EXPECT_EQ(renderer.path().path, path);
    EXPECT_EQ(renderer.failure(), std::nullopt);
  }
}

}  // namespace
}  // namespace basins
