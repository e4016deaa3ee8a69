#include "compute/backends/device/device.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

#include "base/errors.h"
#include "base/formatted.h"
#include "compute/backends/cpu/cpu_backend.h"
#include "compute/backends/gl/gl_backend.h"
#include "compute/plans/planner/planner.h"

namespace basins {
namespace {

/// Creating a context on a card and tearing it down again.
constexpr double kGpuStartSeconds = 0.5;

std::atomic<std::weak_ptr<Backend>> shared_gl_backend;

/// Code that was built for the wrong card, or by a faulty driver, can run without an error and
/// return garbage.
void compare_with_cpu(Backend& gpu, Precision precision) {
  // The orbits from the first view all keep well away from a boundary. The second has the pole 0 at
  // its centre, where the step is NaN, and the third lies so near to it that the first step
  // overflows.
  const std::array scenes{Scene{.formula = "(z - 1)(z + 1)(z - 0.1 - 3i)",
                                .view = {{Decimal(0.0), Decimal(-1.0)}, Decimal(4.0)},
                                .size = {8, 4}},
                          Scene{.formula = "z^2 - 1", .view = {{}, Decimal(9.0)}, .size = {9, 1}},
                          Scene{.formula = "z^8 - 1",
                                .view = {{Decimal(1e-3), Decimal(0.0)}, Decimal(1e-3)},
                                .size = {2, 1}}};
  for (Scene scene : scenes) {
    scene.precision = precision;
    const FramePlan plan = Planner().plan_orbits(scene);
    const auto results_of = [&](Backend& backend) {
      std::vector<kernel::RawResult> results(scene.size.area());
      backend.trace(plan, {0, 0, scene.size.width, scene.size.height}, results, {});
      return results;
    };
    const auto agree = [](const kernel::RawResult& a, const kernel::RawResult& b) {
      return a.root == b.root && std::abs(a.steps - b.steps) <= 1 &&
             (a.root < 0 || a.steps != b.steps || norm(a.z - b.z) < 1e-6);
    };
    if (!std::ranges::equal(results_of(gpu), results_of(*open_cpu()), agree)) {
      throw DeviceError(formatted("the {} gives other results than the CPU", gpu.name()));
    }
  }
}

/// Each kind of shader is a program of its own. These draw, on the fast path and by a tape. The
/// tape has a pole in the middle pixel, and all other pixels lie near roots.
void compare_colours_with_cpu(Backend& gpu) {
  for (const char* formula : {"z^3 - z + 0.01", "sin(z) - 1/z"}) {
    const FramePlan plan = Planner().plan({.formula = formula,
                                           .view = {{}, Decimal(3.0)},
                                           .size = {3, 1},
                                           .precision = Precision::kFloat});
    std::array<Rgba8, 3> found{};
    std::array<Rgba8, 3> expected{};
    gpu.paint(plan, {{0, 0, 3, 1}}, found);
    open_cpu()->paint(plan, {{0, 0, 3, 1}}, expected);
    // The shade of an undecided pixel hangs on min() of NaN, which devices may take either way.
    const auto agree = [](Rgba8 a, Rgba8 b) {
      return ((a | b) & kernel::kOpaque) == 0 || !kernel::bends_visibly(a, b, a);
    };
    if (!std::ranges::equal(found, expected, agree)) {
      throw DeviceError(formatted("the {} gives other colours than the CPU", gpu.name()));
    }
  }
}

/// The first that `open` does not refuse; else the first refusal is thrown.
template <class Candidates, class Open>
auto first_that_opens(Candidates&& candidates, const Open& open) {
  std::exception_ptr refusal;
  for (auto&& candidate : candidates) {
    try {
      return open(candidate);
    } catch (const DeviceError&) {
      refusal = refusal ? refusal : std::current_exception();
    }
  }
  std::rethrow_exception(refusal);
}

class FallbackBackend final : public Backend {
 public:
  FallbackBackend(std::shared_ptr<Backend> gpu, bool recovers, OnFallback on_fallback)
      : gpu_(std::move(gpu)), recovers_(recovers), on_fallback_(std::move(on_fallback)) {}

  [[nodiscard]] std::string name() const override { return gpu_ ? gpu_->name() : cpu_->name(); }
  [[nodiscard]] double work_per_second(const FramePlan& plan) const override {
    return backend_for(plan).work_per_second(plan);
  }
  bool ready(const FramePlan& plan, Quality quality) override {
    return backend_for(plan).ready(plan, quality);
  }

  double for_each_tile(const FramePlan& plan, const Region& region, int unit,
                       const TileWork& work) override {
    if (gpu_ && gpu_->can_run(plan)) {
      try {
        return gpu_->for_each_tile(plan, region, unit, work);
      } catch (const DeviceError& error) {
        if (!recovers_) {
          throw;
        }
        tell(std::exchange(gpu_, nullptr)->api(), error.what());
      }
    } else if (gpu_ && plan.has_code() && gpu_->api() == native_driver().name &&
               native_driver().why_no_compiler() && !std::exchange(has_missed_compiler_, true)) {
      tell(gpu_->api(), native_driver().why_no_compiler().value_or(""));
    }
    return cpu_->for_each_tile(plan, region, unit, work);
  }

 private:
  [[nodiscard]] Backend& backend_for(const FramePlan& plan) const {
    return gpu_ && gpu_->can_run(plan) ? *gpu_ : *cpu_;
  }

  void tell(std::string_view api, const std::string& cause) const {
    if (on_fallback_) {
      on_fallback_(formatted("the CPU takes over, since {} failed: {}", api, cause));
    }
  }

  std::shared_ptr<Backend> gpu_;
  std::unique_ptr<Backend> cpu_ = open_cpu();
  bool recovers_;
  bool has_missed_compiler_ = false;
  OnFallback on_fallback_;
};

}  // namespace

std::unique_ptr<Backend> open_cpu() {
  return std::make_unique<CpuBackend>();
}

void check_against_cpu(Backend& gpu) {
  compare_with_cpu(gpu, Precision::kFloat);
}

void check_against_cpu(GlBackend& gpu) {
  compare_with_cpu(gpu, Precision::kFloat);
  compare_colours_with_cpu(gpu);
  try {
    compare_with_cpu(gpu, Precision::kDouble);
  } catch (const DeviceError&) {
    gpu.card().uses_doubles = false;
  }
}

std::unique_ptr<Backend> open_native(std::span<const int> cards) {
  return first_that_opens(cards, [](int card) {
    std::unique_ptr<Backend> gpu = native_driver().open(card);
    check_against_cpu(*gpu);
    return gpu;
  });
}

std::unique_ptr<GlBackend> open_gl(bool with_software) {
  std::vector<std::unique_ptr<GlBackend>> cards;
  std::exception_ptr refusal =
      std::make_exception_ptr(DeviceAbsent("OpenGL runs only in software"));
  for (const GlContexts& contexts : open_egl_devices(with_software)) {
    try {
      if (auto gpu = std::make_unique<GlBackend>(contexts);
          with_software || !gpu->card().is_software) {
        cards.push_back(std::move(gpu));
      }
    } catch (const DeviceError&) {
      refusal = std::current_exception();
    }
  }
  if (cards.empty()) {
    std::rethrow_exception(refusal);
  }
  std::ranges::sort(cards, std::greater(), [](const auto& gpu) {
    return std::pair(!gpu->card().is_software, gpu->card().float_work_per_second);
  });
  return first_that_opens(cards, [](std::unique_ptr<GlBackend>& gpu) {
    check_against_cpu(*gpu);
    return std::move(gpu);
  });
}

void share_gl(const std::shared_ptr<Backend>& gpu) {
  shared_gl_backend = gpu;
}

std::unique_ptr<Backend> with_cpu_fallback(std::shared_ptr<Backend> gpu, bool recovers,
                                           OnFallback on_fallback) {
  return std::make_unique<FallbackBackend>(std::move(gpu), recovers, std::move(on_fallback));
}

std::unique_ptr<Backend> open_backend(DeviceChoice choice, OnFallback on_fallback) {
  const auto open = [&](DeviceChoice kind) -> std::shared_ptr<Backend> {
    if (kind == DeviceChoice::kNative) {
      return open_native();
    }
    const std::shared_ptr<Backend> shared = shared_gl_backend.load().lock();
    return shared ? shared : open_gl(choice == DeviceChoice::kGl);
  };
  if (choice == DeviceChoice::kNative || choice == DeviceChoice::kGl) {
    return with_cpu_fallback(open(choice), false, std::move(on_fallback));
  }
  for (const DeviceChoice kind : {DeviceChoice::kNative, DeviceChoice::kGl}) {
    try {
      return choice == DeviceChoice::kCpu ? open_cpu()
                                          : with_cpu_fallback(open(kind), true, on_fallback);
    } catch (const DeviceAbsent&) {
      continue;
    } catch (const DeviceError& error) {
      if (on_fallback) {
        on_fallback(formatted("{} cannot run: {}",
                              kind == DeviceChoice::kGl ? "OpenGL" : native_driver().name,
                              error.what()));
      }
    }
  }
  return open_cpu();
}

std::unique_ptr<Backend> open_backend(DeviceChoice choice, const FramePlan& plan,
                                      OnFallback on_fallback) {
  // About one pixel in eight lies on an edge and gets all the samples.
  const double samples = static_cast<double>(plan.size.area()) * (1 + (plan.samples - 1) / 8.0);
  const double cpu_seconds = samples * plan.work_per_sample / open_cpu()->work_per_second(plan);
  const bool is_quicker =
      choice == DeviceChoice::kAuto && (plan.is_piecewise() || cpu_seconds < kGpuStartSeconds);
  return open_backend(is_quicker ? DeviceChoice::kCpu : choice, std::move(on_fallback));
}

}  // namespace basins
