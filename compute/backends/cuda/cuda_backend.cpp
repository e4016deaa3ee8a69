#include "compute/backends/cuda/cuda_backend.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "base/errors.h"
#include "base/formatted.h"
#include "base/invariant.h"
#include "base/stopwatch.h"
#include "compute/backends/cuda/nvrtc.h"

namespace basins {
namespace {

cudaDeviceProp properties_of(int device) {
  cudaDeviceProp properties{};
  check_cuda(cudaGetDeviceProperties(&properties, device), "asking about the card");
  return properties;
}

int count_cards() {
  constexpr int kOldestDriver = 13000;
  int driver = 0;
  check_cuda(cudaDriverGetVersion(&driver), "asking for the driver's version");
  if (driver == 0) {
    throw DeviceAbsent("no NVIDIA driver is installed");
  }
  if (driver < kOldestDriver) {
    throw DeviceError(
        formatted("the NVIDIA driver offers CUDA {}.{}, and CUDA 13 needs driver 580 or later",
                  driver / 1000, driver % 1000 / 10));
  }
  int count = 0;
  const cudaError_t found = cudaGetDeviceCount(&count);
  if (found == cudaErrorNoDevice) {
    static_cast<void>(cudaGetLastError());
    throw DeviceAbsent("the NVIDIA driver finds no card (is CUDA_VISIBLE_DEVICES set?)");
  }
  check_cuda(found, "looking for cards");
  return count;
}

/// By the number of their multiprocessors.
std::vector<int> usable_cards() {
  constexpr int kOldestArchitecture = 75;
  std::multimap<int, int, std::greater<>> by_size;
  std::string refusal;
  for (int device = count_cards() - 1; device >= 0; --device) {
    const cudaDeviceProp card = properties_of(device);
    if (10 * card.major + card.minor >= kOldestArchitecture) {
      by_size.emplace_hint(by_size.begin(), card.multiProcessorCount, device);
    } else {
      refusal = formatted("the {} has compute capability {}.{}, and CUDA 13 needs 7.5",
                          static_cast<const char*>(card.name), card.major, card.minor);
    }
  }
  if (by_size.empty()) {
    throw DeviceError(refusal);
  }
  const auto cards = by_size | std::views::values;
  return {cards.begin(), cards.end()};
}

/// Makes the card current, and returns its name.
std::string start_card(int device) {
  check_cuda(cudaSetDevice(device), "starting the card");
  return static_cast<const char*>(properties_of(device).name);
}

/// All but the retry.
std::array<PackedProgram, 3> first_programs(const FramePlan& plan) {
  return {plan.quick, plan.first_try, plan.cell_rule ? plan.corners : plan.quick};
}

kernel::SampleJob surface_job(Sampler& sampler, const FramePlan& plan, const Slice& slice,
                              cudaSurfaceObject_t surface) {
  kernel::SampleJob job = quick_job(sampler, plan, slice);
  job.surface = surface;
  job.surface_x = slice.region.x;
  job.surface_y = slice.region.y;
  return job;
}

}  // namespace

const NativeDriver& native_driver() {
  static constexpr NativeDriver kCuda{
      "CUDA", "NVRTC", usable_cards,
      [](int card) -> std::unique_ptr<Backend> { return std::make_unique<CudaBackend>(card); },
      why_no_compiler};
  return kCuda;
}

CudaBackend::CudaBackend(int device)
    : device_(device), name_(start_card(device)), sampler_(device) {}

CudaBackend::Event CudaBackend::make_event() {
  cudaEvent_t event = nullptr;
  check_cuda(cudaEventCreate(&event), "creating an event");
  return Event(event);
}

bool CudaBackend::can_run(const FramePlan& plan) const {
  return !plan.is_piecewise() && !(plan.has_code() && why_no_compiler());
}

bool CudaBackend::ready(const FramePlan& plan, Quality quality) {
  // Each is asked for, so that they compile side by side.
  const auto is_missing = [&](const PackedProgram& program) {
    return !sampler_.ready(program.spec());
  };
  return std::ranges::count_if(first_programs(plan), is_missing) == 0 &&
         (quality == Quality::kQuick || sampler_.ready(plan.retry.spec()));
}

void CudaBackend::prepare(const FramePlan& plan) {
  BASINS_INVARIANT(!plan.is_piecewise());
  // The current card belongs to the thread, and a back end may move between threads.
  check_cuda(cudaSetDevice(device_), "choosing the card");
  ready(plan, Quality::kQuick);
  for (const PackedProgram& program : first_programs(plan)) {
    sampler_.prepare(program.spec());
  }
}

double CudaBackend::for_each_tile(const FramePlan& plan, const Region& region, int /*unit*/,
                                  const TileWork& work) {
  prepare(plan);
  const Stopwatch stopwatch;
  work(sampler_, region);
  return stopwatch.seconds();
}

void CudaBackend::begin_quick(const FramePlan& plan, const Slice& slice,
                              cudaSurfaceObject_t surface) {
  prepare(plan);
  check_cuda(cudaEventRecord(began_.get(), sampler_.stream()), "timing a frame");
  sampler_.launch(plan, plan.quick, surface_job(sampler_, plan, slice, surface));
  check_cuda(cudaEventRecord(ended_.get(), sampler_.stream()), "timing a frame");
}

SliceReport CudaBackend::finish_quick() {
  const std::size_t undecided = sampler_.collect_tally().left;
  float milliseconds = 0;
  check_cuda(cudaEventElapsedTime(&milliseconds, began_.get(), ended_.get()), "timing a frame");
  return {milliseconds / 1e3, undecided};
}

SliceReport CudaBackend::paint_surface(const FramePlan& plan, const Slice& slice,
                                       cudaSurfaceObject_t surface) {
  prepare(plan);
  sampler_.heed(slice.stop);
  const Stopwatch stopwatch;
  if (slice.quality == Quality::kQuick) {
    const std::size_t undecided =
        sampler_.run(plan, plan.quick, surface_job(sampler_, plan, slice, surface)).left;
    return {stopwatch.seconds(), undecided};
  }
  const Region& region = slice.region;
  const RefinedPixels refined = paint_finally(sampler_, plan, slice);
  copy_to_surface_kernel().launch(grid_for(region.width, region.height), kFlatBlock,
                                  sampler_.stream(), refined.first, refined.stride, region,
                                  surface);
  check_cuda(cudaStreamSynchronize(sampler_.stream()), "waiting for the picture");
  return {stopwatch.seconds(), refined.undecided};
}

}  // namespace basins
