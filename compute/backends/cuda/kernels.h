#pragma once

#include <cuda_runtime_api.h>

#include <string_view>

#include "base/image.h"
#include "compute/backends/cuda/device_sample.h"
#include "compute/backends/cuda/resources.h"
#include "compute/kernel/census.h"

namespace basins {

/// A kernel with these parameters, by its host address or its handle in a loaded library.
template <class... Parameters>
struct Kernel {
  const void* function;
  std::string_view doing;

  void launch(dim3 grid, dim3 block, cudaStream_t stream, Parameters... parameters) const {
    void* arguments[] = {static_cast<void*>(&parameters)...};
    check_cuda(cudaLaunchKernel(function, grid, block, arguments, 0, stream), doing);
  }
};

template <class... Parameters>
Kernel<Parameters...> named_kernel(void (*function)(Parameters...), std::string_view doing) {
  return {reinterpret_cast<const void*>(function), doing};
}

inline unsigned blocks_for(std::size_t threads, unsigned per_block) {
  return static_cast<unsigned>((threads + per_block - 1) / per_block);
}

/// For a thread to each pixel of a rectangle.
inline constexpr dim3 kFlatBlock(32, 8);
inline dim3 grid_for(int width, int height) {
  return {blocks_for(width, kFlatBlock.x), blocks_for(height, kFlatBlock.y)};
}

template <class Scalar>
using SampleKernel = Kernel<kernel::Program<Scalar>, kernel::SampleJob, kernel::Tally>;

// These two take their samples as kernel::for_each_sample() says.
template <class Scalar>
SampleKernel<Scalar> newton_kernel(const kernel::Constants<double>& program);
Kernel<kernel::SampleJob, unsigned*, kernel::Tally> find_edges_kernel();

/// Takes blocks of kThreadsPerBlock threads in a row.
template <class Scalar>
using ResumableKernel =
    Kernel<kernel::Program<Scalar>, kernel::SampleJob, kernel::Tally, kernel::BoundedLaunch>;

template <class Scalar>
ResumableKernel<Scalar> resumable_newton_kernel();

// A thread for each pixel of the job, of its list, and of the region.
Kernel<kernel::SampleJob, kernel::CellRule<>, unsigned*, Size, unsigned*> keep_corners_kernel();
Kernel<kernel::SampleJob, const float*, kernel::Averages> average_kernel();
Kernel<const unsigned*, int, Region, cudaSurfaceObject_t> copy_to_surface_kernel();

/// See kernel::fill_column().
Kernel<kernel::SampleJob> fill_cells_kernel();

/// A thread for each result.
Kernel<const kernel::RawResult*, Size, int, kernel::Census*> census_kernel();

}  // namespace basins
