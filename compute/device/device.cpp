#include "compute/device/device.h"

#include "compute/backend/whole_frame.h"
#include "compute/base/errors.h"
#include "compute/base/formatted.h"
#include "compute/cpu/cpu_backend.h"
#include "compute/cuda/cuda_backend.h"
#include "compute/plan/planner.h"

namespace basins {
namespace {

/// Creating a CUDA context and tearing it down again.
constexpr double kCudaStartSeconds = 0.5;

/// Code that was built for the wrong card can run without an error and return garbage.
void compare_with_cpu(CudaBackend& cuda) {
  // The orbits from this view all keep well away from a boundary.
  Scene scene{.formula = "(z - 1)(z + 1)(z - 0.1 - 3i)", .size = {8, 4}};
  scene.view = {{Decimal(0.0), Decimal(-1.0)}, Decimal(4.0)};
  const FramePlan plan = Planner().plan(scene);
  const TracedFrame expected = trace_frame(*open_cpu(), plan);
  const TracedFrame found = trace_frame(cuda, plan);
  for (std::size_t k = 0; k < expected.results.size(); ++k) {
    const PixelResult& ours = found.results[k];
    const bool near = std::abs(ours.z - expected.results[k].z) < 1e-3;
    if (!near || ours.root != expected.results[k].root) {
      throw DeviceError(formatted("the {} gives other results than the CPU", cuda.name()));
    }
  }
}

}  // namespace

std::unique_ptr<Backend> open_cpu() {
  return std::make_unique<CpuBackend>();
}

std::unique_ptr<CudaBackend> open_cuda(int device) {
  auto cuda = std::make_unique<CudaBackend>(device);
  compare_with_cpu(*cuda);
  return cuda;
}

std::unique_ptr<Backend> open_backend(DeviceChoice choice, const FramePlan& plan) {
  std::unique_ptr<Backend> cpu = open_cpu();
  if (choice == DeviceChoice::kCuda) {
    std::unique_ptr<Backend> cuda = open_cuda();
    return std::move(plan.piecewise ? cpu : cuda);
  }
  // About one pixel in eight lies on an edge and gets all the samples.
  const double samples = static_cast<double>(plan.size.area()) * (1 + (plan.samples - 1) / 8.0);
  const double cpu_seconds = samples * plan.work_per_sample / cpu->work_per_second(plan);
  if (choice == DeviceChoice::kCpu || plan.piecewise || cpu_seconds < kCudaStartSeconds) {
    return cpu;
  }
  try {
    return open_cuda();
  } catch (const DeviceError&) {
    return cpu;
  }
}

Backend& Backends::for_plan(const FramePlan& plan) {
  if (plan.piecewise && !cpu_) {
    cpu_ = open_cpu();
  }
  return plan.piecewise ? *cpu_ : usual_;
}

void with_backend(DeviceChoice choice, const FramePlan& plan,
                  const std::function<void(Backend&)>& use,
                  const std::function<void(const std::string&)>& on_failure) {
  try {
    use(*open_backend(choice, plan));
    return;
  } catch (const DeviceError& error) {
    if (choice != DeviceChoice::kAuto) {
      throw;
    }
    if (on_failure) {
      on_failure(error.what());
    }
  }
  use(*open_cpu());
}

}  // namespace basins
