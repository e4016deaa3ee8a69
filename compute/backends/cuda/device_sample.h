#pragma once

#include "compute/kernel/resumable.h"
#include "compute/kernel/sample.h"

// What one CUDA thread does in a SampleJob.

namespace basins::kernel {

/// A warp waits for its slowest thread, so it takes two cells, which have the most alike orbits.
inline constexpr int kThreadsPerBlock = 128;

/// Counts rare events on the card.
struct Tally {
  Undecided* counts;
  /// In the host's memory, which so learns that there were none without a copy.
  volatile unsigned* any;
};

/// A launch that spends one StepBudget on some of a job's samples, a thread for each.
struct BoundedLaunch {
  /// By their numbers in the job; null stands for all.
  const unsigned* samples;
  unsigned count;
  unsigned steps;
  /// Either these, one for each thread, or else a list that receives the samples that pause.
  char* checkpoints;
  unsigned checkpoint_bytes;
  unsigned* paused;
  unsigned* paused_count;
};

#ifdef __CUDACC__

/// Returns the count before this event.
__device__ __forceinline__ unsigned count_one(const Tally& tally, unsigned* count) {
  const unsigned before = atomicAdd(count, 1U);
  if (before == 0) {
    *tally.any = 1;
  }
  return before;
}

__device__ __forceinline__ void deliver_colour(const SampleJob& job, unsigned colour,
                                               unsigned index, int x, int y) {
  if (job.surface == 0) {
    job.colours[index] = colour;
  } else {
    // What surf2Dwrite() does. NVRTC starts sooner without the header that declares it.
    asm volatile("sust.b.2d.b32.trap [%0, {%1, %2}], {%3};"
                 :
                 : "l"(job.surface), "r"((job.surface_x + x) * 4), "r"(job.surface_y + y),
                   "r"(colour));
  }
}

static __device__ __noinline__ void note_failure(const SampleJob& job, const Tally& tally,
                                                 int outcome, unsigned index) {
  if (gets_retry(job, outcome)) {
    job.undecided[count_one(tally, &tally.counts->listed)] = index;
  } else if (outcome <= kUndecided && is_own_pixel(job, index)) {
    count_one(tally, &tally.counts->left);
  }
}

/// `Taken` is a Fate, or a StyledSample.
template <class Scalar, class Taken>
__device__ __forceinline__ void deliver(const Program<Scalar>& program, const SampleJob& job,
                                        const Tally& undecided, const Taken& sample, unsigned index,
                                        int x, int y) {
  if (sample.root < Scalar(kRoot)) {
    note_failure(job, undecided, static_cast<int>(sample.root), index);
  }
  if (job.surface == 0 && job.colours == nullptr) {
    const Orbit<Scalar>& orbit = sample.orbit;
    job.results[index] = raw_result(sample.root, orbit.steps, orbit.skipped, orbit.z, sample.limit);
    return;
  }
  const auto from_ramps = [&]() BASINS_LAMBDA {
    return __ldg(program.buffers.ramps + static_cast<int>(colour_index(record_of(sample))));
  };
  unsigned colour = 0;
  if constexpr (requires { sample.light; }) {
    colour = program.shading.is_styled ? colour_from_code(sample.code, sample.root) : from_ramps();
    if (job.lights != nullptr) {
      job.lights[index] = in_floats(sample.light);
    }
  } else {
    colour = from_ramps();
  }
  deliver_colour(job, colour, index, x, y);
  if (job.records != nullptr) {
    store_record(job, program.shading.style, index, record_of(sample));
  }
}

/// For a grid with a thread for each column of pixels in each row of cells.
__device__ __forceinline__ void fill_column(const SampleJob& job) {
  const Cells& cells = job.cells;
  const unsigned column = blockIdx.x * kThreadsPerBlock + threadIdx.x;
  const int x = column - cells.x;
  const int top = blockIdx.y * kCellSide - cells.y;
  if (x < 0 || x >= job.width) {
    return;
  }
  const unsigned* const first = cells.corner_of(x, top);
  const unsigned corners[] = {first[0], first[1], first[cells.stride], first[cells.stride + 1]};
  if (is_filled(corners, 2)) {
    BASINS_UNROLL
    for (unsigned down = 0; down < kCellSide; ++down) {
      if (const int y = top + down; y >= 0 && y < job.height) {
        deliver_colour(job, colour_in_cell(corners, 2, column % kCellSide, down),
                       y * job.stride + x, x, y);
      }
    }
  }
}

/// Calls visit(place, x, y) for the samples of this thread. Of a list of pixels it takes one. Of a
/// rectangle, or of its cells that are not filled, it takes all that a grid of too few blocks
/// leaves to it, and so spreads the cost of its start.
template <class Visitor>
__device__ __forceinline__ void for_each_sample(const SampleJob& job, const Visitor& visit) {
  constexpr unsigned kCellArea = kCellSide * kCellSide;
  constexpr unsigned kCellsPerBlock = kThreadsPerBlock / kCellArea;
  const unsigned thread = blockIdx.x * kThreadsPerBlock + threadIdx.x;
  const unsigned* const followed = job.cells.followed;
  // What moves on is the row of a cell, or its place in the list.
  unsigned turn = blockIdx.y;
  unsigned stride = gridDim.y;
  unsigned end = (job.height + kCellSide - 1) / kCellSide;
  if (followed != nullptr) {
    turn = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x * kCellsPerBlock + thread / kCellArea;
    stride = gridDim.z * gridDim.y * gridDim.x * kCellsPerBlock;
    end = followed[0];
  } else if (job.listed != nullptr) {
    end = thread < job.sample_count() ? 1 : 0;
  }
  BASINS_KEEP_LOOP
  for (; turn < end; turn += stride) {
    const unsigned cell = followed != nullptr ? followed[1 + turn] : 0;
    const unsigned column = followed != nullptr ? cell & 0xffffU : thread / kCellArea;
    const unsigned row = followed != nullptr ? cell >> 16 : turn;
    const int x = column * kCellSide + thread % kCellSide - job.cells.x;
    const int y = row * kCellSide + thread / kCellSide % kCellSide - job.cells.y;
    SamplePlace place{static_cast<float>(x), static_cast<float>(y),
                      static_cast<unsigned>(y * job.stride + x)};
    if (job.listed != nullptr) {
      place = listed_sample(job, thread);
    } else if (unsigned(x) >= unsigned(job.width) || unsigned(y) >= unsigned(job.height)) {
      continue;
    }
    visit(place, x, y);
  }
}

/// take(x, y) gives the sample there. To fill cells is bound by memory, and to follow orbits by
/// arithmetic, so one launch does both.
template <class Scalar, class Take>
__device__ __forceinline__ void sample_in_thread(const Program<Scalar>& program,
                                                 const SampleJob& job, const Tally& undecided,
                                                 const Take& take) {
  if (job.cells.corners != nullptr && blockIdx.z == 0) {
    fill_column(job);
  }
  for_each_sample(job, [&](SamplePlace place, int x, int y) BASINS_LAMBDA {
    deliver(program, job, undecided, take(place.x, place.y), place.result_index, x, y);
  });
}

/// take(x, y, budget) gives the sample there, unless it pauses.
template <class Scalar, class Take>
__device__ __forceinline__ void resume_in_thread(const Program<Scalar>& program,
                                                 const SampleJob& job, const Tally& undecided,
                                                 const BoundedLaunch& bounded, const Take& take) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= bounded.count) {
    return;
  }
  StepBudget budget{bounded.steps, nullptr};
  if (bounded.checkpoints != nullptr) {
    budget.checkpoint = reinterpret_cast<Checkpoint*>(bounded.checkpoints +
                                                      1ULL * thread * bounded.checkpoint_bytes);
    if (budget.checkpoint->is_delivered) {
      return;
    }
  }
  const unsigned n = bounded.samples != nullptr ? bounded.samples[thread] : thread;
  const SamplePlace place = nth_sample(job, n);
  if (job.cells.fills(n % job.width, n / job.width)) {
    return;
  }
  const auto sample = take(place.x, place.y, budget);
  if (budget.has_paused) {
    const unsigned before = atomicAdd(bounded.paused_count, 1U);
    if (budget.checkpoint == nullptr) {
      bounded.paused[before] = n;
    }
    return;
  }
  if (budget.checkpoint != nullptr) {
    budget.checkpoint->is_delivered = true;
  }
  deliver(program, job, undecided, sample, place.result_index, n % job.width, n / job.width);
}

#endif

}  // namespace basins::kernel
