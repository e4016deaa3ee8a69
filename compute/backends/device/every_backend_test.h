#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <utility>

#include "base/errors.h"
#include "compute/backends/cpu/cpu_backend.h"
#include "compute/backends/device/device.h"
#include "compute/backends/gl/gl_backend.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

/// All the tests of a process share one, and with it the shaders that it has compiled.
inline std::shared_ptr<GlBackend> shared_gl() {
  class Kept final : public testing::EmptyTestEventListener {
   public:
    void OnTestProgramEnd(const testing::UnitTest& /*tests*/) override { backend.reset(); }
    std::shared_ptr<GlBackend> backend = open_gl(true);
  };
  static const Kept* const kKept = [] {
    auto* kept = new Kept();  // NOLINT(*-owning-memory): GoogleTest takes it.
    testing::UnitTest::GetInstance()->listeners().Append(kept);
    return kept;
  }();
  return kKept->backend;
}

/// Mesa's software driver takes about a second to compile a shader, and these need dozens.
inline bool is_slow_in_software() {
  constexpr std::array kSlow{
      "EveryFirmStart",      "EveryGalleryScene", "GiveTheSamePictureInShort",
      "TenMethodsGive",      "EveryMethodAgrees", "DoNotShowWhereTheHost",
      "DifferFromEachOther", "ASmallCorrection",  "GiveEveryLookIts",
      "AgreeWithEveryPixel", "HideNothingThatIs", "LeaveOtherOrbits",
      "IsTrueAroundCopies",  "KeepsItsColoursAt", "ServesAMethodWith"};
  const std::string_view name = testing::UnitTest::GetInstance()->current_test_info()->name();
  return std::getenv("BASINS_TEST_SLOW") == nullptr &&
         std::ranges::any_of(kSlow, [&](const char* start) { return name.starts_with(start); });
}

/// Runs a suite once on each back end. One that this machine lacks shows as skipped.
class EveryBackend : public testing::TestWithParam<std::string> {
 public:
  static auto all() { return testing::Values("SSE2", "AVX2", "AVX512", "CUDA", "OpenGL"); }
  /// For slow suites: the best SIMD target stands for the others.
  static auto each_device() { return testing::Values("CPU", "CUDA", "OpenGL"); }
  static std::string name_of(const testing::TestParamInfo<std::string>& info) { return info.param; }

 protected:
  void SetUp() override {
    if (GetParam() == "CUDA" || GetParam() == "OpenGL") {
      // A card that starts but then fails its comparison is a failure, not an absence.
      try {
        backend_ = GetParam() == "CUDA" ? std::shared_ptr(open_native()) : shared_gl();
      } catch (const DeviceAbsent& error) {
        GTEST_SKIP() << error.what();
      }
      if (GetParam() == "OpenGL" && shared_gl()->card().is_software && is_slow_in_software()) {
        GTEST_SKIP() << "In software it runs only with BASINS_TEST_SLOW";
      }
      return;
    }
    for (const SimdTarget* target : usable_simd_targets()) {
      std::string name = target->name;
      std::erase(name, '-');
      if (GetParam() == name || GetParam() == "CPU") {
        backend_ = std::make_unique<CpuBackend>(*target);
        return;
      }
    }
    GTEST_SKIP() << "this processor lacks " << GetParam();
  }

  Backend& backend() { return *backend_; }
  /// As in the program, the CPU stands in for a plan in pieces.
  Backend& backend_for(const FramePlan& plan) { return backend_->can_run(plan) ? *backend_ : cpu_; }

 private:
  CpuBackend cpu_;
  std::shared_ptr<Backend> backend_;
};

inline int number_from_environment(const char* name, int usual) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread sets any.
  return text != nullptr ? std::stoi(text) : usual;
}

inline Scene scene_of(std::string formula, std::string_view center, std::string_view width,
                      Size size) {
  return {.formula = std::move(formula),
          .view = {DecimalComplex::parse(center), Decimal::parse(width)},
          .size = size};
}

}  // namespace basins
