#pragma once

#include "compute/kernel/sample.h"

// What one CUDA thread does in a SampleJob.

namespace basins::kernel {

// A warp waits for its slowest thread, and a compact patch has the most alike orbits.
inline constexpr int kWarpWidth = 8;
inline constexpr int kWarpHeight = 4;
/// A block is kWarpWidth x kWarpHeight x kWarpsPerBlock threads; its warps lie side by side.
inline constexpr int kWarpsPerBlock = 4;
inline constexpr int kThreadsPerBlock = kWarpWidth * kWarpHeight * kWarpsPerBlock;

/// Counts rare events on the card.
struct Tally {
  unsigned* count;
  /// In the host's memory, which so learns that there were none without a copy.
  volatile unsigned* any;
};

#ifdef __CUDACC__

/// Returns the count before this event.
__device__ __forceinline__ unsigned count_one(const Tally& tally) {
  const unsigned before = atomicAdd(tally.count, 1U);
  if (before == 0) {
    *tally.any = 1;
  }
  return before;
}

template <class Scalar, class Stepper>
__device__ __forceinline__ void sample_in_thread(const Program<Scalar>& program, Stepper& stepper,
                                                 const SampleJob& job, const Tally& undecided) {
  const int x = (blockIdx.x * kWarpsPerBlock + threadIdx.z) * kWarpWidth + threadIdx.x;
  const int y = blockIdx.y * kWarpHeight + threadIdx.y;
  SamplePlace place{static_cast<float>(x), static_cast<float>(y),
                    static_cast<unsigned>(y * job.stride + x)};
  if (job.listed != nullptr) {
    const unsigned warp = blockIdx.x * kWarpsPerBlock + threadIdx.z;
    const unsigned n = (warp * kWarpHeight + threadIdx.y) * kWarpWidth + threadIdx.x;
    if (n >= job.listed_count * job.samples) {
      return;
    }
    place = listed_sample(job, n);
  } else if (x >= job.width || y >= job.height) {
    return;
  }

  const Sample<Scalar> sample = take_sample<Scalar>(program, stepper, job, place.x, place.y);
  if (job.results != nullptr) {
    const Orbit<Scalar>& orbit = sample.orbit;
    job.results[place.result_index] = raw_result(sample.root, orbit.steps, orbit.skipped, orbit.z);
  } else {
    const unsigned colour = __ldg(program.shading.ramps + static_cast<int>(sample.colour_index));
    if (job.colours != nullptr) {
      job.colours[place.result_index] = colour;
    } else {
      surf2Dwrite(colour, job.surface, (job.surface_x + x) * static_cast<int>(sizeof(unsigned)),
                  job.surface_y + y);
    }
  }

  if (sample.root == kUndecided && reports_undecided(job, place.result_index)) {
    const unsigned slot = count_one(undecided);
    if (job.undecided != nullptr) {
      job.undecided[slot] = place.result_index;
    }
  }
}

#endif

}  // namespace basins::kernel
