#include "compute/backends/cpu/cpu_backend.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/formatted.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "compute/backends/cpu/piecewise_job.h"
#include "compute/scenes/colour/srgb.h"

namespace basins {
namespace {

/// One thread's sampler. It works on a tile at a time, which stays in the cache.
class CpuSampler final : public Sampler {
 public:
  explicit CpuSampler(const SimdTarget* target) : target_(*target) {}

  [[nodiscard]] bool is_host() const override { return true; }

  [[nodiscard]] std::size_t batch_size(const PackedProgram& /*program*/,
                                       double /*work*/) const override {
    return 8192;
  }

  kernel::Undecided run(const FramePlan& plan, const PackedProgram& program,
                        const kernel::SampleJob& job) override {
    const auto run_plain = std::bind_front(&CpuSampler::run_in_lanes, this);
    return plan.is_piecewise() ? run_piecewise(plan, program, job, run_plain, stop())
                               : run_plain(program, job);
  }

  void keep_corners(const FramePlan& plan, const kernel::SampleJob& job, Quality /*quality*/,
                    unsigned* kept) override {
    run(plan, plan.corners, job);
    target_.keep_corners(job, plan.cell_rule.value(), kept);
  }

  unsigned find_edges(const kernel::SampleJob& job, unsigned* list) override {
    return target_.find_edges(job, list);
  }

  void average(const kernel::SampleJob& job, const kernel::Averages& averages) override {
    target_.average(job, linear_levels().data(), averages);
  }

 protected:
  void* scratch_bytes(Buffer buffer, std::size_t bytes) override {
    std::vector<std::byte>& memory = buffers_.at(static_cast<std::size_t>(buffer));
    memory.resize(std::max(memory.size(), bytes));
    return memory.data();
  }

 private:
  kernel::Undecided run_in_lanes(const PackedProgram& program, kernel::SampleJob job) {
    throw_if_stopped(stop());
    const CancelFlag flag(stop());
    job.is_cancelled = flag.get();
    const SimdTape tape = tape_of(program.spec());
    const kernel::Undecided undecided =
        program.spec().numbers == Numbers::kFloat
            ? target_.run_float(program.on_host<float>(), tape, job)
            : target_.run_double(program.on_host<double>(), tape, job);
    throw_if_stopped(stop());
    return undecided;
  }

  SimdTape tape_of(const ProgramSpec& spec) {
    if (!spec.code) {
      return {};
    }
    const IterationView view = view_of(*spec.code);
    registers_.resize(std::max<std::size_t>(registers_.size(), view.register_count()));
    return {view, spec.numbers == Numbers::kWide, registers_.data()};
  }

  const SimdTarget& target_;
  std::vector<SimdRegister> registers_;
  std::array<std::vector<std::byte>, kBufferCount> buffers_;
};

/// Large tiles waste little on their margins, but every thread needs several. The sides are
/// multiples of `unit`.
Size tile_size(const Region& region, int unit) {
  constexpr int kSmallest = 8;
  constexpr int kTilesPerThread = 8;
  const int wanted = kTilesPerThread * thread_count();
  Size tile{256, 256};
  const auto count = [&] {
    return ((region.width - 1) / tile.width + 1) * ((region.height - 1) / tile.height + 1);
  };
  while (count() < wanted && tile.width > kSmallest) {
    int& side = tile.width > tile.height ? tile.width : tile.height;
    side /= 2;
  }
  return {std::max(tile.width / unit, 1) * unit, std::max(tile.height / unit, 1) * unit};
}

}  // namespace

// With the standard allocator, since the sanitizers cannot see into TBB's own.
struct CpuBackend::Samplers
    : tbb::enumerable_thread_specific<CpuSampler, std::allocator<CpuSampler>> {
  using enumerable_thread_specific::enumerable_thread_specific;
};

CpuBackend::CpuBackend(const SimdTarget& target)
    : target_(target), samplers_(std::make_unique<Samplers>(&target)) {}

CpuBackend::~CpuBackend() = default;

std::string CpuBackend::name() const {
  const int threads = thread_count();
  return formatted("{}, {} thread{}", target_.name, threads, threads == 1 ? "" : "s");
}

double CpuBackend::work_per_second(bool in_double) const {
  constexpr double kVectorsPerSecond = 3e9;
  const int lanes = target_.floats_per_vector / (in_double ? 2 : 1);
  return kVectorsPerSecond * lanes * thread_count();
}

double CpuBackend::for_each_tile(const FramePlan& /*plan*/, const Region& region, int unit,
                                 const TileWork& work) {
  const Stopwatch stopwatch;
  const Size size = tile_size(region, unit);
  const int across = (region.width + size.width - 1) / size.width;
  const int down = (region.height + size.height - 1) / size.height;
  parallel_for_each(static_cast<std::size_t>(across) * down, [&](std::size_t index) {
    const int x = static_cast<int>(index % across) * size.width;
    const int y = static_cast<int>(index / across) * size.height;
    work(samplers_->local(), {region.x + x, region.y + y, std::min(size.width, region.width - x),
                              std::min(size.height, region.height - y)});
  });
  return stopwatch.seconds();
}

}  // namespace basins
