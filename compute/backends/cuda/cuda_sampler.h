#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <tuple>
#include <vector>

#include "compute/backends/cuda/kernels.h"
#include "compute/backends/cuda/resources.h"
#include "compute/backends/cuda/resuming_launcher.h"
#include "compute/backends/cuda/tape_kernels.h"
#include "compute/backends/passes/sampler.h"

namespace basins {

/// Runs jobs on the current card, on a stream of its own.
class CudaSampler final : public Sampler {
 public:
  explicit CudaSampler(int device);

  [[nodiscard]] bool is_host() const override { return false; }
  void download(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                std::size_t width, int rows) override;
  [[nodiscard]] std::size_t batch_size(const PackedProgram& program, double work) const override;
  kernel::Undecided run(const FramePlan& plan, const PackedProgram& program,
                        const kernel::SampleJob& job) override;
  void keep_corners(const FramePlan& plan, const kernel::SampleJob& job, Quality quality,
                    unsigned* kept) override;
  unsigned find_edges(const kernel::SampleJob& whole, unsigned* list) override;
  void average(const kernel::SampleJob& job, const kernel::Averages& averages) override;
  kernel::Census count(const kernel::RawResult* results, Size size, int box_side) override;

  /// The two halves of run(), for a caller that has more to queue before it waits. Only a program
  /// that needs resuming makes the first half wait.
  void launch(const FramePlan& plan, const PackedProgram& program, const kernel::SampleJob& whole);
  kernel::Undecided collect_tally();

  /// Whether the program's orbits may be too long for one launch; see ResumingLauncher.
  [[nodiscard]] bool needs_resuming(const ProgramSpec& spec) const;

  /// Whether run() would begin at once; starts compiling if not.
  bool ready(const ProgramSpec& spec);
  /// Waits until it would.
  void prepare(const ProgramSpec& spec);
  TapeKernels& tape_kernels() { return tape_kernels_; }

  [[nodiscard]] double work_per_second(bool in_double) const;
  [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }
  /// The longest that any one launch of run() has taken.
  [[nodiscard]] double longest_launch() const {
    return std::max(longest_launch_, launcher_.longest_launch());
  }

 protected:
  void* scratch_bytes(Buffer buffer, std::size_t bytes) override {
    return buffers_.at(static_cast<std::size_t>(buffer)).reserve(bytes);
  }

 private:
  /// The card's copy of some tables, and what it is a copy of.
  template <class Scalar>
  struct TablesCopy {
    std::vector<TableEntry> original;
    DeviceArray<kernel::Complex<Scalar>> points;
    DeviceArray<Scalar> weights;
    std::shared_ptr<const ReferenceRows> original_reference;
    DeviceArray<Scalar> reference;
  };

  /// With the tables and the ramps in the card's memory.
  template <class Scalar>
  kernel::Program<Scalar> on_card(const PackedProgram& program);

  template <class Scalar>
  SampleKernel<Scalar> kernel_for(const ProgramSpec& spec);
  /// Waits for the compiler.
  const void* tape_kernel(const ProgramSpec& spec) {
    return tape_kernels_.kernel(spec.code, kind_of(spec));
  }
  [[nodiscard]] KernelKind kind_of(const ProgramSpec& spec) const;

  /// In one of the threads that fill the card.
  [[nodiscard]] double seconds_per_step(const ProgramSpec& spec) const;

  /// With the list that keep_corners() has made.
  [[nodiscard]] kernel::SampleJob with_followed_cells(kernel::SampleJob job) const;
  template <class Scalar>
  void run_resuming(const PackedProgram& program, const kernel::SampleJob& job);

  [[nodiscard]] kernel::Tally tally() const { return {tally_count_.data(), tally_flag_.get()}; }

  CudaStream stream_;
  TapeKernels tape_kernels_;
  ResumingLauncher launcher_;
  double float_work_per_second_ = 0;
  double double_work_per_second_ = 0;
  std::size_t threads_to_fill_ = 0;
  double longest_launch_ = 0;

  std::array<DeviceArray<std::byte>, kBufferCount> buffers_;
  DeviceArray<unsigned> followed_cells_;
  DeviceArray<kernel::Census> census_;
  DeviceArray<kernel::Undecided> tally_count_;
  std::unique_ptr<unsigned, CudaRelease<cudaFreeHost>> tally_flag_;
  DeviceArray<float> linear_levels_;
  std::tuple<TablesCopy<float>, TablesCopy<double>> tables_;
  std::shared_ptr<const Ramps> original_ramps_;
  DeviceArray<Rgba8> ramps_;
  DeviceArray<Light> lights_;
};

}  // namespace basins
