#include <algorithm>

#include "compute/backends/cuda/kernels.h"
#include "compute/kernel/looks.h"
#include "compute/kernel/newton_derivatives.h"
#include "compute/kernel/newton_stepper.h"
#include "compute/kernel/resumed_sample.h"

namespace basins {
namespace {

using kernel::SampleJob;
using kernel::Tally;

/// Only the default rule gets a loop for each low degree; the others would not repay the build
/// time.
__global__ void __launch_bounds__(kernel::kThreadsPerBlock)
    sample_default_newton(const __grid_constant__ kernel::Program<float> program,
                          const __grid_constant__ SampleJob job,
                          const __grid_constant__ Tally undecided) {
  const kernel::Termination<float> stop = program.stop.as_default_rule();
  kernel::with_shape<8, 12>(program, [&]<class Shape>(Shape) BASINS_LAMBDA {
    kernel::NewtonStepper<float, Shape> stepper(program, stop, false);
    kernel::sample_in_thread(program, job, undecided, [&](float x, float y) BASINS_LAMBDA {
      return take_sample(stepper, job, x, y);
    });
  });
}

/// For the default rule, and any look that records what this one does.
template <kernel::Look kLook, bool kGivesCorners>
__global__ void __launch_bounds__(kernel::kThreadsPerBlock)
    sample_look(const __grid_constant__ kernel::Program<float> program,
                const __grid_constant__ SampleJob job, const __grid_constant__ Tally undecided) {
  const kernel::Termination<float> stop = program.stop.as_default_rule();
  kernel::NewtonDerivatives<float> derivatives(program);
  // Most frames need the corners of a plain look.
  constexpr bool kIsTuned = kGivesCorners && kLook == kernel::Look::kSteps;
  kernel::with_shape<(kIsTuned ? 8 : 0), (kIsTuned ? 1 : 0)>(program, [&]<class Shape>(
                                                                          Shape) BASINS_LAMBDA {
    kernel::NewtonStepper<float, Shape> stepper(program, stop, false);
    kernel::sample_in_thread(program, job, undecided, [&](float x, float y) BASINS_LAMBDA {
      return take_styled_sample(program, stepper, derivatives, job, x, y, {{kLook}, kGivesCorners});
    });
  });
}

/// The same for a texture, or for several layers. No look comes after `kLast`.
template <kernel::Look kLast, bool kGivesCorners>
__global__ void __launch_bounds__(kernel::kThreadsPerBlock)
    sample_layers(const __grid_constant__ kernel::Program<float> program,
                  const __grid_constant__ SampleJob job, const __grid_constant__ Tally undecided) {
  const kernel::Termination<float> stop = program.stop.as_default_rule();
  kernel::NewtonDerivatives<float> derivatives(program);
  kernel::NewtonStepper<float> stepper(program, stop, false);
  kernel::Recording wanted = kernel::Recording::of(program.shading);
  wanted.clearance = kGivesCorners;
  if constexpr (kLast == kernel::Look::kLines) {
    // So that the compiler leaves out what the others record.
    for (kernel::Look& look : wanted.looks) {
      look = needs_derivatives(look) ? kLast : kernel::Look::kRoots;
    }
  }
  kernel::sample_in_thread(program, job, undecided, [&](float x, float y) BASINS_LAMBDA {
    return take_styled_sample(program, stepper, derivatives, job, x, y, wanted);
  });
}

template <class Scalar, bool kRecords, bool kFollowsCycles = false>
__global__ void __launch_bounds__(kernel::kThreadsPerBlock)
    sample_newton(const __grid_constant__ kernel::Program<Scalar> program,
                  const __grid_constant__ SampleJob job, const __grid_constant__ Tally undecided) {
  kernel::NewtonStepper<Scalar> stepper(program, program.stop, kFollowsCycles);
  kernel::sample_in_thread(program, job, undecided, [&](Scalar x, Scalar y) BASINS_LAMBDA {
    if constexpr (kRecords) {
      kernel::NewtonDerivatives<Scalar> derivatives(program);
      return take_styled_sample(program, stepper, derivatives, job, x, y);
    } else {
      return take_sample(stepper, job, x, y);
    }
  });
}

template <class Scalar>
__global__ void __launch_bounds__(kernel::kThreadsPerBlock)
    resume_newton(const __grid_constant__ kernel::Program<Scalar> program,
                  const __grid_constant__ SampleJob job, const __grid_constant__ Tally undecided,
                  const __grid_constant__ kernel::BoundedLaunch bounded) {
  kernel::resume_in_thread(program, job, undecided, bounded,
                           [&](Scalar x, Scalar y, kernel::StepBudget& budget) BASINS_LAMBDA {
                             return resume_newton_sample(program, job, x, y, budget);
                           });
}

__device__ int thread_x() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}
__device__ int thread_y() {
  return blockIdx.y * blockDim.y + threadIdx.y;
}

/// Also lists the cells that are not filled, of so many. Blocks overlap by a thread, so that each
/// knows all four corners of its cells.
__global__ void keep_corners(SampleJob job, kernel::CellRule<> rule, unsigned* kept, Size cells,
                             unsigned* followed) {
  __shared__ unsigned corners[kFlatBlock.y * kFlatBlock.x];
  __shared__ unsigned count;
  __shared__ unsigned first;
  const int column = thread_x() - blockIdx.x;
  const int row = thread_y() - blockIdx.y;
  const int own = threadIdx.y * kFlatBlock.x + threadIdx.x;
  if (column <= cells.width && row <= cells.height) {
    const int index = (row + 1) * job.stride + column + 1;
    kept[index] = corners[own] = kept_corner(job, rule, index);
  }
  count = 0;
  __syncthreads();
  const bool is_followed = threadIdx.x + 1 < kFlatBlock.x && threadIdx.y + 1 < kFlatBlock.y &&
                           column < cells.width && row < cells.height &&
                           !kernel::is_filled(corners + own, kFlatBlock.x);
  const unsigned rank = is_followed ? atomicAdd(&count, 1U) : 0;
  __syncthreads();
  if (own == 0 && count > 0) {
    first = atomicAdd(followed, count);
  }
  __syncthreads();
  if (is_followed) {
    followed[1 + first + rank] = column + (row << 16);
  }
}

__global__ void fill_cells(SampleJob job) {
  kernel::fill_column(job);
}

__global__ void find_edges(SampleJob job, unsigned* list, Tally edges) {
  kernel::for_each_sample(job, [&](kernel::SamplePlace place, int x, int y) {
    if (min(x, y) >= job.margin && x < job.width - job.margin && y < job.height - job.margin &&
        kernel::on_edge(job.colours + place.result_index, job.stride)) {
      list[kernel::count_one(edges, &edges.counts->listed)] = place.result_index;
    }
  });
}

__global__ void average(SampleJob job, const float* linear, kernel::Averages averages) {
  const unsigned k = thread_x();
  if (k < job.listed_count) {
    average_pixel(job, k, linear, averages);
  }
}

__global__ void take_census(const kernel::RawResult* results, Size size, int box_side,
                            kernel::Census* census) {
  const auto add = [](kernel::Total& total, kernel::Total amount) { atomicAdd(&total, amount); };
  const int x = thread_x();
  const int y = thread_y();
  if (x < size.width && y < size.height) {
    count_result(results[y * size.width + x], *census, add);
  }
  // The first threads each take a box too.
  if (x < size.width / box_side && y < size.height / box_side) {
    count_box(results + (y * size.width + x) * box_side, size.width, box_side, census->boxes, add);
  }
}

__global__ void copy_to_surface(const unsigned* pixels, int stride, Region region,
                                cudaSurfaceObject_t surface) {
  const int x = thread_x();
  const int y = thread_y();
  if (x < region.width && y < region.height) {
    surf2Dwrite(pixels[y * stride + x], surface,
                (region.x + x) * static_cast<int>(sizeof(unsigned)), region.y + y);
  }
}

template <bool kGivesCorners>
auto kernel_of_look(const kernel::Style<double>& style) {
  using enum kernel::Look;
  const kernel::Look look = style.layers.at[0].look;
  if (style.layer_count > 1 || is_texture(look)) {
    const bool is_simple =
        std::ranges::max(style.layers.at, {}, &kernel::Layer<double>::look).look <= kLines;
    return is_simple ? &sample_layers<kLines, kGivesCorners>
                     : &sample_layers<kCurvature, kGivesCorners>;
  }
  if (needs_derivatives(look)) {
    return &sample_look<kRelief, kGivesCorners>;
  }
  return look == kTraps   ? &sample_look<kTraps, kGivesCorners>
         : look == kPhase ? &sample_look<kPhase, kGivesCorners>
                          : &sample_look<kSteps, kGivesCorners>;
}

template <class Scalar>
auto chosen_newton_kernel(const kernel::Constants<double>& program) {
  const kernel::Shading<double>& shading = program.shading;
  if constexpr (kernel::kIsFloat<Scalar>) {
    if (program.stop.is_default_rule()) {
      return shading.gives_corners ? kernel_of_look<true>(shading.style)
             : shading.is_styled   ? kernel_of_look<false>(shading.style)
                                   : &sample_default_newton;
    }
  } else if (shading.follows_cycles) {
    return &sample_newton<double, true, true>;
  }
  return shading.is_styled || shading.gives_corners ? &sample_newton<Scalar, true>
                                                    : &sample_newton<Scalar, false>;
}

}  // namespace

template <class Scalar>
SampleKernel<Scalar> newton_kernel(const kernel::Constants<double>& program) {
  return named_kernel(chosen_newton_kernel<Scalar>(program), "following Newton orbits");
}
template SampleKernel<float> newton_kernel(const kernel::Constants<double>&);
template SampleKernel<double> newton_kernel(const kernel::Constants<double>&);

template <class Scalar>
ResumableKernel<Scalar> resumable_newton_kernel() {
  return named_kernel(&resume_newton<Scalar>, "following Newton orbits");
}
template ResumableKernel<float> resumable_newton_kernel();
template ResumableKernel<double> resumable_newton_kernel();

Kernel<SampleJob, kernel::CellRule<>, unsigned*, Size, unsigned*> keep_corners_kernel() {
  return named_kernel(&keep_corners, "choosing cells");
}

Kernel<SampleJob> fill_cells_kernel() {
  return named_kernel(&fill_cells, "filling cells");
}

Kernel<SampleJob, unsigned*, Tally> find_edges_kernel() {
  return named_kernel(&find_edges, "finding edges");
}

Kernel<SampleJob, const float*, kernel::Averages> average_kernel() {
  return named_kernel(&average, "averaging samples");
}

Kernel<const kernel::RawResult*, Size, int, kernel::Census*> census_kernel() {
  return named_kernel(&take_census, "counting results");
}

Kernel<const unsigned*, int, Region, cudaSurfaceObject_t> copy_to_surface_kernel() {
  return named_kernel(&copy_to_surface, "writing to the surface");
}

}  // namespace basins
