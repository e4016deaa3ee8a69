#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <utility>

#include "compute/kernel/census.h"
#include "compute/plans/program/frame_plan.h"

namespace basins {

enum class Quality : std::uint8_t {
  /// One sample a pixel. The rare orbit that needs more care is left undecided.
  kQuick,
  /// Undecided orbits are followed further, and edges get the plan's samples.
  kFinal,
};

/// The few operations in which the back ends differ, all on the back end's own memory.
/// Backend composes them into whole passes.
class Sampler {
 public:
  enum class Buffer : std::uint8_t {
    kPixels,
    kList,
    kSamples,
    kPixelLights,
    kSampleLights,
    kResults,
    kRecords,
    kCornerColours,
    kCornerRecords,
    kKeptCorners
  };
  static constexpr std::size_t kBufferCount = 10;

  Sampler() = default;
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  virtual ~Sampler() = default;

  /// From now on, run() may throw Cancelled for this.
  void heed(std::stop_token stop) { stop_ = std::move(stop); }

  /// Scratch memory, valid until the same buffer is asked for again.
  template <class Item>
  Item* scratch(Buffer buffer, std::size_t count) {
    return static_cast<Item*>(scratch_bytes(buffer, count * sizeof(Item)));
  }

  /// Whether a job may write straight into the caller's memory.
  [[nodiscard]] virtual bool is_host() const = 0;
  /// Copies rows to the caller's memory. Widths and strides are in bytes. This and count() serve
  /// the host's memory unless they are overridden.
  virtual void download(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                        std::size_t width, int rows);

  /// How many samples of this much work may go into one call of run().
  [[nodiscard]] virtual std::size_t batch_size(const PackedProgram& program, double work) const = 0;

  virtual kernel::Undecided run(const FramePlan& plan, const PackedProgram& program,
                                const kernel::SampleJob& job) = 0;

  /// Runs a job with the plan's program for corners, and applies kernel::kept_corner() to all but
  /// the outermost. It need not wait for a card.
  virtual void keep_corners(const FramePlan& plan, const kernel::SampleJob& job, Quality quality,
                            unsigned* kept) = 0;

  /// Lists the pixels inside the job's margin that differ from a neighbour, and counts them.
  virtual unsigned find_edges(const kernel::SampleJob& job, unsigned* list) = 0;

  /// Gives each pixel in the job's list the mean of its samples.
  virtual void average(const kernel::SampleJob& job, const kernel::Averages& averages) = 0;

  /// Of results in rows without gaps. Boxes of `box_side` pixels begin at the first one.
  virtual kernel::Census count(const kernel::RawResult* results, Size size, int box_side);

 protected:
  virtual void* scratch_bytes(Buffer buffer, std::size_t bytes) = 0;
  [[nodiscard]] const std::stop_token& stop() const { return stop_; }

 private:
  std::stop_token stop_;
};

/// A job for every pixel of a region of a picture that has 1/coarseness of the plan's size. It has
/// nowhere to put its results yet.
kernel::SampleJob job_for(const FramePlan& plan, const Region& region, int coarseness);

struct RefinedPixels {
  /// In the sampler's memory.
  const unsigned* first;
  int stride;
  std::size_t undecided;
  const Light* first_light = nullptr;
};

enum class Keep : std::uint8_t { kColour, kLight };

struct Slice;

/// A job_for() a quick slice, with the cells that it may fill.
kernel::SampleJob quick_job(Sampler& sampler, const FramePlan& plan, const Slice& slice);

/// Paints a slice at the final quality.
RefinedPixels paint_finally(Sampler& sampler, const FramePlan& plan, const Slice& slice,
                            Keep keep = Keep::kColour);

}  // namespace basins
