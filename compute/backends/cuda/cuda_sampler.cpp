#include "compute/backends/cuda/cuda_sampler.h"

#include <algorithm>

#include "base/errors.h"
#include "base/stopwatch.h"
#include "compute/scenes/colour/srgb.h"

namespace basins {
namespace {

/// Far below the watchdog's two seconds, and short enough not to be felt.
constexpr double kSecondsPerLaunch = 0.02;
constexpr std::size_t kLargestBatch = 1 << 23;

int attribute(cudaDeviceAttr which, int device) {
  int value = 0;
  check_cuda(cudaDeviceGetAttribute(&value, which, device), "asking about the card");
  return value;
}

dim3 sample_grid(const kernel::SampleJob& job, double work_per_sample) {
  using kernel::kCellSide;
  using kernel::kThreadsPerBlock;
  if (job.listed != nullptr) {
    return {blocks_for(job.sample_count(), kThreadsPerBlock)};
  }
  // Several turns a thread pay where samples are cheap and there are threads to spare.
  const unsigned turns = work_per_sample < 2000 && job.sample_count() > 1'000'000 ? kCellSide : 1;
  const unsigned rows = blocks_for(job.cells.y + job.height, kCellSide);
  if (job.cells.corners != nullptr) {
    return {blocks_for(job.cells.x + job.width, kThreadsPerBlock), rows, kCellSide / turns};
  }
  return {blocks_for(job.width, kThreadsPerBlock / kCellSide), blocks_for(rows, turns)};
}

}  // namespace

CudaSampler::CudaSampler(int device)
    : tape_kernels_(10 * attribute(cudaDevAttrComputeCapabilityMajor, device) +
                    attribute(cudaDevAttrComputeCapabilityMinor, device)) {
  // The least that any supported card's multiprocessor does: 64 lanes at 1.5 GHz.
  constexpr double kWorkPerMultiprocessor = 1e11;
  const int multiprocessors = attribute(cudaDevAttrMultiProcessorCount, device);
  float_work_per_second_ = kWorkPerMultiprocessor * multiprocessors;
  double_work_per_second_ =
      float_work_per_second_ / attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, device);
  threads_to_fill_ = static_cast<std::size_t>(multiprocessors) * kernel::kThreadsPerBlock;

  cudaStream_t stream = nullptr;
  check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  stream_.reset(stream);

  void* flag = nullptr;
  check_cuda(cudaHostAlloc(&flag, sizeof(unsigned), cudaHostAllocMapped), "allocating host memory");
  tally_flag_.reset(static_cast<unsigned*>(flag));
  *tally_flag_ = 0;
  check_cuda(cudaMemsetAsync(tally_count_.reserve(1), 0, sizeof(kernel::Undecided), stream),
             "clearing");
  linear_levels_.upload(linear_levels(), stream);
}

void CudaSampler::download(const void* from, std::size_t from_stride, void* to,
                           std::size_t to_stride, std::size_t width, int rows) {
  check_cuda(cudaMemcpy2DAsync(to, to_stride, from, from_stride, width, rows,
                               cudaMemcpyDeviceToHost, stream()),
             "copying the picture from the card");
  check_cuda(cudaStreamSynchronize(stream()), "waiting for the picture");
}

kernel::Census CudaSampler::count(const kernel::RawResult* results, Size size, int box_side) {
  kernel::Census census{};
  census_kernel().launch(grid_for(size.width, size.height), kFlatBlock, stream(), results, size,
                         box_side, census_.upload({&census, 1}, stream()));
  census_.download({&census, 1}, stream());
  return census;
}

double CudaSampler::work_per_second(bool in_double) const {
  return in_double ? double_work_per_second_ : float_work_per_second_;
}

std::size_t CudaSampler::batch_size(const PackedProgram& program, double work) const {
  const bool in_double = program.spec().numbers != Numbers::kFloat;
  const double fitting = kSecondsPerLaunch * work_per_second(in_double) / work;
  // Fewer threads than fill the card would finish no sooner.
  return std::clamp(static_cast<std::size_t>(fitting), threads_to_fill_, kLargestBatch);
}

template <class Scalar>
kernel::Program<Scalar> CudaSampler::on_card(const PackedProgram& program) {
  const ProgramSpec& spec = program.spec();
  const PackedData<Scalar>& data = program.data<Scalar>();
  auto& copy = std::get<TablesCopy<Scalar>>(tables_);
  if (copy.original != spec.entries) {
    copy.original.clear();
    copy.points.upload(data.points, stream());
    copy.weights.upload(data.weights, stream());
    copy.original = spec.entries;
  }
  if (spec.reference && copy.original_reference != spec.reference) {
    copy.original_reference.reset();
    copy.reference.upload(program.reference<Scalar>(), stream());
    copy.original_reference = spec.reference;
  }
  if (original_ramps_ != spec.ramps) {
    original_ramps_.reset();
    ramps_.upload(spec.ramps->colours, stream());
    lights_.upload(spec.ramps->lights, stream());
    original_ramps_ = spec.ramps;
  }
  return {data.constants,
          {copy.points.data(), copy.weights.data(), ramps_.data(),
           reinterpret_cast<const float*>(lights_.data()), copy.reference.data()}};
}

KernelKind CudaSampler::kind_of(const ProgramSpec& spec) const {
  if (needs_resuming(spec)) {
    return {.numbers = spec.numbers, .perturbed = spec.reference != nullptr, .resumable = true};
  }
  return {.numbers = spec.numbers,
          .perturbed = spec.reference != nullptr,
          .automatic = spec.numbers == Numbers::kFloat && spec.constants.stop.is_auto_rule(),
          .styled = spec.constants.shading.is_styled,
          .corners = spec.constants.shading.gives_corners && !spec.constants.shading.is_styled,
          .follows_cycles = spec.constants.shading.follows_cycles};
}

template <class Scalar>
SampleKernel<Scalar> CudaSampler::kernel_for(const ProgramSpec& spec) {
  if (spec.code) {
    return {tape_kernel(spec), "following a formula's orbits"};
  }
  return newton_kernel<Scalar>(spec.constants);
}

double CudaSampler::seconds_per_step(const ProgramSpec& spec) const {
  return spec.work_per_step * static_cast<double>(threads_to_fill_) /
         work_per_second(spec.numbers != Numbers::kFloat);
}

bool CudaSampler::needs_resuming(const ProgramSpec& spec) const {
  constexpr double kLongestOrbitSeconds = 0.25;
  // Launches are sized for the usual orbit, and all of one's orbits may run to the user's limit.
  constexpr double kHighestUsersLimit = 5000;
  const kernel::Termination<double>& stop = spec.constants.stop;
  return stop.limit * seconds_per_step(spec) > kLongestOrbitSeconds ||
         (stop.limit_is_users && stop.limit > kHighestUsersLimit);
}

bool CudaSampler::ready(const ProgramSpec& spec) {
  return !spec.code || tape_kernels_.ready(spec.code, kind_of(spec));
}

void CudaSampler::prepare(const ProgramSpec& spec) {
  if (spec.code) {
    tape_kernel(spec);
  }
}

template <class Scalar>
void CudaSampler::run_resuming(const PackedProgram& program, const kernel::SampleJob& job) {
  const ProgramSpec& spec = program.spec();
  const auto kernel =
      spec.code ? ResumableKernel<Scalar>{tape_kernel(spec), "following a formula's orbits"}
                : resumable_newton_kernel<Scalar>();
  if (job.cells.corners != nullptr) {
    const dim3 grid = sample_grid(job, 0);
    fill_cells_kernel().launch({grid.x, grid.y}, kernel::kThreadsPerBlock, stream(), job);
  }
  const auto launch = [&, bound = on_card<Scalar>(program)](const kernel::BoundedLaunch& bounded) {
    kernel.launch(blocks_for(bounded.count, kernel::kThreadsPerBlock), kernel::kThreadsPerBlock,
                  stream(), bound, job, tally(), bounded);
  };
  const std::size_t tape_values =
      spec.code ? spec.code->state_size + spec.code->step.outputs.size() : 0;
  // Newton's fast path takes a burst of steps at a time.
  const StepCosts costs{(spec.code ? 1 : kernel::kBurst) * seconds_per_step(spec), threads_to_fill_,
                        kernel::bytes_for_checkpoint(static_cast<unsigned>(tape_values))};
  try {
    launcher_.run(job.sample_count(), costs, launch, stream(), stop());
  } catch (const Cancelled&) {
    collect_tally();
    throw;
  }
}

kernel::SampleJob CudaSampler::with_followed_cells(kernel::SampleJob job) const {
  job.cells.followed = job.cells.corners != nullptr ? followed_cells_.data() : nullptr;
  return job;
}

void CudaSampler::launch(const FramePlan& plan, const PackedProgram& program,
                         const kernel::SampleJob& whole) {
  const kernel::SampleJob job = with_followed_cells(whole);
  program.with_scalar([&]<class Scalar>(Scalar) {
    if (needs_resuming(program.spec())) {
      run_resuming<Scalar>(program, job);
    } else {
      kernel_for<Scalar>(program.spec())
          .launch(sample_grid(job, plan.work_per_sample), kernel::kThreadsPerBlock, stream(),
                  on_card<Scalar>(program), job, tally());
    }
  });
}

kernel::Undecided CudaSampler::run(const FramePlan& plan, const PackedProgram& program,
                                   const kernel::SampleJob& job) {
  prepare(program.spec());
  const Stopwatch stopwatch;
  launch(plan, program, job);
  const kernel::Undecided undecided = collect_tally();
  if (!needs_resuming(program.spec())) {
    longest_launch_ = std::max(longest_launch_, stopwatch.seconds());
  }
  return undecided;
}

void CudaSampler::keep_corners(const FramePlan& plan, const kernel::SampleJob& job,
                               Quality /*quality*/, unsigned* kept) {
  unsigned* const followed = followed_cells_.reserve(job.sample_count());
  check_cuda(cudaMemsetAsync(followed, 0, sizeof(*followed), stream()), "clearing");
  launch(plan, plan.corners, job);
  const Size cells{job.width - 3, job.height - 3};
  keep_corners_kernel().launch(
      {blocks_for(cells.width, kFlatBlock.x - 1), blocks_for(cells.height, kFlatBlock.y - 1)},
      kFlatBlock, stream(), job, plan.cell_rule.value(), kept, cells, followed);
}

unsigned CudaSampler::find_edges(const kernel::SampleJob& whole, unsigned* list) {
  // A cell that was filled holds no edge.
  const kernel::SampleJob job = with_followed_cells(whole);
  find_edges_kernel().launch(sample_grid(job, 0), kernel::kThreadsPerBlock, stream(), job, list,
                             tally());
  return collect_tally().listed;
}

void CudaSampler::average(const kernel::SampleJob& job, const kernel::Averages& averages) {
  const dim3 block(128);
  average_kernel().launch(blocks_for(job.listed_count, block.x), block, stream(), job,
                          linear_levels_.data(), averages);
}

kernel::Undecided CudaSampler::collect_tally() {
  check_cuda(cudaStreamSynchronize(stream()), "running a kernel");
  kernel::Undecided count{};
  if (*tally_flag_ != 0) {
    *tally_flag_ = 0;
    tally_count_.download({&count, 1}, stream());
    check_cuda(cudaMemsetAsync(tally_count_.data(), 0, sizeof(kernel::Undecided), stream()),
               "clearing");
  }
  return count;
}

}  // namespace basins
