#include "compute/backends/cuda/nvrtc.h"

#include <gtest/gtest.h>

#include "base/errors.h"
#include "base/parallel.h"
#include "compute/backends/cuda/tape_source.h"
#include "compute/formulas/method/method.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

void expect_compiles(const Scene& scene, KernelKind kind) {
  constexpr int kOldestArchitecture = 75;
  const Iteration iteration = iteration_of(scene, read_formula(scene.formula));
  const std::vector<char> image =
      compile_for_card(kernel_source(body_source(*iteration.code), kind), kOldestArchitecture);
  EXPECT_EQ(std::string_view(image.data() + 1, 3), "ELF") << scene.method;
}

TEST(Nvrtc, CompilesEveryBuiltInMethod) {
  const std::vector<std::string_view> names = built_in_method_names();
  parallel_for_each(names.size(), [&](std::size_t k) {
    expect_compiles({.method = std::string(names[k])}, {.automatic = true});
  });
}

TEST(Nvrtc, CompilesStyledKernels) {
  expect_compiles({.method = "muller"}, {.numbers = Numbers::kWide, .styled = true});
  expect_compiles({.method = "halley"}, {.automatic = true, .styled = true});
}

TEST(Nvrtc, CompilesKernelsForCorners) {
  expect_compiles({.formula = "atan(z) + sqrt(z)", .method = "secant"}, {.corners = true});
}

TEST(Nvrtc, CompilesKernelsForDeepPlanes) {
  expect_compiles({.method = "nova"}, {.perturbed = true, .styled = true, .follows_cycles = true});
  expect_compiles({.method = "nova"},
                  {.numbers = Numbers::kWide, .perturbed = true, .resumable = true});
}

TEST(Nvrtc, CompilesKernelsThatResume) {
  expect_compiles({.method = "kung-traub-8"}, {.numbers = Numbers::kWide, .resumable = true});
}

TEST(Nvrtc, ReportsSourceThatIsWrong) {
  EXPECT_THROW(compile_for_card("this is not CUDA", 75), DeviceError);
}

}  // namespace
}  // namespace basins
