#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "compute/backends/cpu/cpu_backend.h"
#include "compute/backends/gl/gl_buffer.h"
#include "compute/backends/gl/shader_cache.h"
#include "compute/backends/passes/backend.h"

namespace basins {

/// What is known of a card. Its speeds are measured, since OpenGL tells nothing of them.
struct GlCard {
  std::string name;
  bool is_software = false;
  /// In the unit of FramePlan::work_per_sample.
  double float_work_per_second = 0;
  double double_work_per_second = 0;
  /// If not, the CPU takes all that needs double.
  bool uses_doubles = false;
  std::size_t largest_buffer = 0;
};

/// Runs jobs as compute shaders, in the context that is current whenever it is used or destroyed.
///
/// Each dispatch gives its samples a budget of steps that bounds it in time. The CPU takes the
/// samples that need more, and those that need doubles which the card lacks.
class GlSampler final : public Sampler {
 public:
  struct Counts {
    std::size_t samples_on_card = 0;
    std::size_t samples_on_cpu = 0;
    std::size_t dispatches = 0;
    double seconds_for_compiler = 0;
  };

  /// Both must outlive it.
  GlSampler(const GlCard& card, ShaderCache& shaders) : card_(card), shaders_(shaders) {}

  [[nodiscard]] bool is_host() const override { return false; }
  void download(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                std::size_t width, int rows) override;
  [[nodiscard]] std::size_t batch_size(const PackedProgram& program, double work) const override;
  kernel::Undecided run(const FramePlan& plan, const PackedProgram& program,
                        const kernel::SampleJob& job) override;
  void keep_corners(const FramePlan& plan, const kernel::SampleJob& job, Quality quality,
                    unsigned* kept) override;
  unsigned find_edges(const kernel::SampleJob& job, unsigned* list) override;
  void average(const kernel::SampleJob& job, const kernel::Averages& averages) override;
  kernel::Census count(const kernel::RawResult* results, Size size, int box_side) override;

  /// Writes the slice at its own place (row 0 is the top) into an RGBA8 texture, and does not wait
  /// for the card. Returns the undecided pixels of a final slice; those of a quick one are not
  /// counted, since to read a count takes as long as to draw.
  std::size_t paint_texture(const FramePlan& plan, const Slice& slice, GLuint texture);

  /// Whether a sample may need more steps than even the smallest dispatch gives it.
  [[nodiscard]] bool may_outlast_budget(const PackedProgram& program) const;

  /// Multiplications and additions a second, by kFloatSpeed or kDoubleSpeed.
  double measure_speed(PassShader pass);
  [[nodiscard]] const Counts& counts() const { return counts_; }

 protected:
  void* scratch_bytes(Buffer buffer, std::size_t bytes) override;

 private:
  struct Job;
  struct Tally {
    unsigned listed;
    unsigned undecided;
    unsigned unfinished;
  };

  /// The passes know scratch memory by its address. So each buffer has a twin on the host, which
  /// gives it one, and holds whatever is copied.
  struct Scratch {
    GlBuffer on_card;
    std::unique_ptr<std::byte[]> on_host;
    std::size_t size = 0;
  };

  /// The scratch memory that holds this address, and the offset in bytes.
  std::pair<Scratch&, std::size_t> locate(const void* address);
  /// Returns the index of the address among such items, or -1 for null.
  int bind(GLuint binding, const void* address, std::size_t item_size);
  void fetch(const void* address, std::size_t bytes);
  /// Copies some of the items that begin at this address to the card.
  void send(const void* address, std::size_t item_size, std::span<const unsigned> indices);
  void send_results(const kernel::SampleJob& job, std::span<const unsigned> indices);

  void use(const ShaderCache::Key& key);
  Job bound_job(const kernel::SampleJob& job);
  void bind_program(const PackedProgram& program);
  /// A list and rows go from the job's `begin` to its `end`.
  enum class Extent : std::uint8_t { kList, kRows, kFollowedCells };
  void dispatch(const Job& job, Extent extent);
  /// Lists the other cells. Returns the pixels of all.
  int fill_cells(Job job);
  void dispatch_samples(const FramePlan& plan, const PackedProgram& program,
                        const kernel::SampleJob& job, Job bound);
  Tally collect_tally();

  [[nodiscard]] double work_per_second(const PackedProgram& program) const;
  [[nodiscard]] std::size_t threads_to_fill() const;

  /// `items` are pixels by their number in the job. `counted` is what it has counted so far.
  kernel::Undecided run_on_cpu(const FramePlan& plan, const PackedProgram& program,
                               const kernel::SampleJob& job, std::span<const unsigned> items,
                               kernel::Undecided counted);

  const GlCard& card_;
  ShaderCache& shaders_;
  CpuBackend cpu_;
  Counts counts_;

  std::array<Scratch, kBufferCount> scratch_;
  GlBuffer uniforms_{GL_DYNAMIC_DRAW};
  GlBuffer tally_;
  bool tally_is_clear_ = false;
  GlBuffer staging_{GL_STREAM_READ};
  GlBuffer followed_;
  GlBuffer changes_;
  GlBuffer linear_levels_;

  // The card's copy of a program's tables, and what it is a copy of.
  std::optional<std::tuple<Numbers, std::vector<TableEntry>, std::shared_ptr<const ReferenceRows>>>
      original_tables_;
  GlBuffer points_;
  GlBuffer weights_;
  std::shared_ptr<const Ramps> original_ramps_;
  GlBuffer ramps_;
  GlBuffer lights_;
};

}  // namespace basins
