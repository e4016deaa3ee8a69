#pragma once

// Feeds the samples of a job to the lanes of one instruction set, and stores their results.

#include <xmmintrin.h>

#include <cstring>

#include "compute/backends/cpu/simd/lanes.h"
#include "compute/kernel/looks.h"

namespace basins::kernel::HWY_NAMESPACE {

/// Subnormal numbers cost a hundred cycles each on some processors, and the GPU drops them too.
class FlushToZero {
 public:
  FlushToZero() { _mm_setcsr(saved_ | kFlushAndIgnoreSubnormals); }
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
  ~FlushToZero() { _mm_setcsr(saved_); }

 private:
  static constexpr unsigned kFlushAndIgnoreSubnormals = 0x8040;
  unsigned saved_ = _mm_getcsr();
};

template <class Real>
BASINS_INLINE void store_colours(const Real& code, const Real& root, unsigned* colours) {
  ScalarOf<Real> codes[Real::kCount];
  ScalarOf<Real> roots[Real::kCount];
  code.store(codes);
  root.store(roots);
  for (int lane = 0; lane < Real::kCount; ++lane) {
    colours[lane] = colour_from_code(codes[lane], roots[lane]);
  }
}

/// Lanes wait for the longest orbit among them. So long orbits may be deferred: they are dropped,
/// and begun again later beside others of their kind.
template <class Real>
struct Deferral {
  bool is_allowed = false;
  MaskOf<Real> lanes = everywhere<Real>(false);
};

/// A policy for loops (see kernel/loop_policy.h). Once half of a tape's orbits have ended, it gives
/// the others half as many steps again, and then defers them.
template <class Real>
struct Deferring : WholeSamples {
  Cancellable loops;
  Deferral<Real>* deferral;

  BASINS_INLINE Deferring(const bool* is_cancelled, Deferral<Real>& deferred)
      : loops(is_cancelled), deferral(&deferred) {}

  template <class Step>
  BASINS_INLINE void repeat(const Step& step) const {
    loops.repeat(step);
  }

  template <class Step, class First, class... Others>
  BASINS_INLINE void repeat(const Step& step, const First& first, Others&... /*state*/) const {
    constexpr int kFewestSteps = 8;
    int steps = 0;
    int last_step = deferral->is_allowed ? 0 : -1;
    loops.repeat([&]() BASINS_LAMBDA {
      const bool goes_on = step();
      if constexpr (requires { first.is_active(); }) {
        if (++steps == last_step) {
          deferral->lanes = deferral->lanes || first.is_active();
          return false;
        }
        if (last_step == 0 && steps >= kFewestSteps &&
            2 * count_of(first.is_active()) <= Real::kCount) {
          last_step = steps + steps / 2;
        }
      }
      return goes_on;
    });
  }
};

/// Runs a job. take(x, y, deferral) gives the Fate, or the StyledSample, at those places.
template <class Real, class Take>
class JobRunner {
 public:
  using Scalar = ScalarOf<Real>;

  JobRunner(const Program<Scalar>& program, const SampleJob& job, Take& take)
      : program_(program), job_(job), take_(take) {}

  Undecided run() {
    const FlushToZero flush;
    if (job_.listed == nullptr && job_.places == nullptr) {
      run_rectangle();
    } else {
      run_list();
    }
    run_rest();
    return undecided_;
  }

 private:
  static constexpr int kLanes = Real::kCount;
  // Lanes wait for the slowest among them, and a cell has the most alike orbits. A block is a cell,
  // or as many of its rows as there are lanes for.
  static constexpr int kBlockHeight =
      kLanes < kCellSide * kCellSide ? kLanes / kCellSide : kCellSide;
  static constexpr int kBlockArea = kCellSide * kBlockHeight;
  static constexpr int kBlocks = kLanes / kBlockArea;
  /// How often a sample may be begun.
  static constexpr int kMostTurns = 12;

  /// Its top left pixel, which may lie outside the rectangle.
  struct Block {
    int x;
    int y;
  };

  /// Samples that wait for the same turn.
  struct Queue {
    SamplePlace places[2 * kLanes];
    int count = 0;
  };

  /// Two rows of cells at a time, so that the blocks which run together lie close.
  void run_rectangle() {
    const Cells& cells = job_.cells;
    for (int top = -cells.y; top < job_.height; top += 2 * kCellSide) {
      for (int x = -cells.x; x < job_.width; x += kCellSide) {
        for (int y = top; y < top + 2 * kCellSide && y < job_.height; y += kCellSide) {
          if (cells.fills(x, y)) {
            fill_cell(x, y);
          } else {
            follow_cell(x, y);
          }
        }
      }
    }
    if (block_count_ > 0) {
      run_blocks();
    }
  }

  [[nodiscard]] BASINS_INLINE bool is_inside(int x, int y) const {
    return x >= 0 && y >= 0 && x < job_.width && y < job_.height;
  }
  [[nodiscard]] BASINS_INLINE bool is_whole(Block block, int height) const {
    return is_inside(block.x, block.y) && is_inside(block.x + kCellSide - 1, block.y + height - 1);
  }

  BASINS_INLINE void fill_cell(int x, int y) {
    constexpr unsigned kArea = kCellSide * kCellSide;
    const unsigned* corner = job_.cells.corner_of(x, y);
    unsigned colours[kArea];
#pragma GCC unroll 1
    for (unsigned k = 0; k < kArea; ++k) {
      colours[k] = colour_in_cell(corner, job_.cells.stride, k % kCellSide, k / kCellSide);
    }
    if (is_whole({x, y}, kCellSide)) {
      copy_rows(colours, {x, y}, kCellSide);
      return;
    }
    for (int k = 0; k < kCellSide * kCellSide; ++k) {
      if (is_inside(x + k % kCellSide, y + k / kCellSide)) {
        job_.colours[(y + k / kCellSide) * job_.stride + x + k % kCellSide] = colours[k];
      }
    }
  }

  BASINS_INLINE void copy_rows(const unsigned* colours, Block block, int height) {
    unsigned* const first = &job_.colours[block.y * job_.stride + block.x];
    const int stride = job_.stride;
    for (int row = 0; row < height; ++row) {
      std::memcpy(first + row * stride, colours + row * kCellSide, kCellSide * sizeof(unsigned));
    }
  }

  BASINS_INLINE void follow_cell(int x, int top) {
    for (int y = top; y < top + kCellSide; y += kBlockHeight) {
      blocks_[block_count_++] = {x, y};
      if (block_count_ == kBlocks) {
        run_blocks();
      }
    }
  }

  /// Spare lanes repeat pixels of the others, so that they hold nobody up.
  [[gnu::noinline]] void run_blocks() {
    Scalar xs[kLanes];
    Scalar ys[kLanes];
    for (int k = 0; k < kBlocks; ++k) {
      const Block block = blocks_[k < block_count_ ? k : 0];
#pragma GCC unroll 1
      for (int lane = 0; lane < kBlockArea; ++lane) {
        xs[k * kBlockArea + lane] = static_cast<Scalar>(block.x + lane % kCellSide);
        const int row = lane / kCellSide;
        ys[k * kBlockArea + lane] = static_cast<Scalar>(block.y + row);
      }
    }
    take(clamp(Real::load(xs), 0, static_cast<Scalar>(job_.width - 1)),
         clamp(Real::load(ys), 0, static_cast<Scalar>(job_.height - 1)), true);
    for (int k = 0; k < block_count_; ++k) {
      deliver_block(k * kBlockArea, blocks_[k]);
    }
    block_count_ = 0;
    run_full_queues(1);
  }

  void run_list() {
    const unsigned count = job_.places != nullptr ? job_.listed_count : job_.sample_count();
    for (unsigned n = 0; n < count; ++n) {
      enqueue(0, job_.places != nullptr ? job_.places[n] : listed_sample(job_, n));
      run_full_queues(0);
    }
  }

  BASINS_INLINE void enqueue(int turn, SamplePlace place) {
    queues_[turn].places[queues_[turn].count++] = place;
  }

  BASINS_INLINE void run_full_queues(int turn) {
    for (; turn < kMostTurns && queues_[turn].count >= kLanes; ++turn) {
      run_queue(turn);
    }
  }

  /// What does not fill the lanes joins the next turn.
  void run_rest() {
    for (int turn = 0; turn + 1 < kMostTurns; ++turn) {
      for (Queue& queue = queues_[turn]; queue.count > 0;) {
        enqueue(turn + 1, queue.places[--queue.count]);
        run_full_queues(turn + 1);
      }
    }
    if (queues_[kMostTurns - 1].count > 0) {
      run_queue(kMostTurns - 1);
    }
  }

  /// Takes as many samples from its end as there are lanes.
  [[gnu::noinline]] void run_queue(int turn) {
    Queue& queue = queues_[turn];
    const int count = queue.count < kLanes ? queue.count : kLanes;
    queue.count -= count;
    const SamplePlace* places = &queue.places[queue.count];
    Scalar xs[kLanes];
    Scalar ys[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      xs[lane] = places[lane < count ? lane : 0].x;
      ys[lane] = places[lane < count ? lane : 0].y;
    }
    take(Real::load(xs), Real::load(ys), turn + 1 < kMostTurns);
    for (int lane = 0; lane < count; ++lane) {
      deliver(lane, places[lane], turn);
    }
  }

  /// Not inlined, so that the kernel is compiled once for both kinds of job.
  [[gnu::noinline, gnu::flatten]] void take(const Real& x, const Real& y, bool may_defer) {
    // To begin again would repeat the whole way along a reference, or the sample's other orbits.
    const bool has_one_orbit = program_.tape.starts_followed <= 1;
    Deferral<Real> deferral{may_defer && !program_.reference.is_used && has_one_orbit};
    const auto sample = take_(x, y, deferral);
    any_to_count_ = any(is_undecided(sample.root) || sample.root == Real(kCycle) || deferral.lanes);
    select(deferral.lanes, Real(1), Real(0)).store(is_deferred_);
    sample.root.store(roots_);
    if (job_.results == nullptr) {
      keep_colours(sample);
      if (job_.records != nullptr) {
        const Record<Real> record = record_of(sample);
        for_each_field(record, [&](int field, const Real& value)
                                   BASINS_LAMBDA { value.store(records_[field]); });
      }
      return;
    }
    sample.orbit.steps.store(steps_);
    sample.orbit.skipped.store(skipped_);
    sample.orbit.z.re.store(re_);
    sample.orbit.z.im.store(im_);
    sample.limit.re.store(limit_re_);
    sample.limit.im.store(limit_im_);
  }

  BASINS_INLINE void keep_colours(const Fate<Real>& sample) {
    colour_index(record_of(sample)).store_looked_up(program_.buffers.ramps, colours_);
  }

  BASINS_INLINE void keep_colours(const StyledSample<Real>& sample) {
    if (!program_.shading.is_styled) {
      keep_colours(static_cast<const Fate<Real>&>(sample));
      return;
    }
    store_colours(sample.code, sample.root, colours_);
    sample.light.red.store(red_);
    sample.light.green.store(green_);
    sample.light.blue.store(blue_);
  }

  BASINS_INLINE void deliver_block(int first_lane, Block block) {
    if (is_whole(block, kBlockHeight) && job_.results == nullptr && job_.lights == nullptr &&
        !any_to_count_) {
      copy_rows(&colours_[first_lane], block, kBlockHeight);
      for (int row = 0; job_.records != nullptr && row < kBlockHeight; ++row) {
        deliver_records(first_lane + row * kCellSide, (block.y + row) * job_.stride + block.x,
                        kCellSide);
      }
      return;
    }
    for (int k = 0; k < kBlockArea; ++k) {
      const int x = block.x + k % kCellSide;
      const int y = block.y + k / kCellSide;
      if (is_inside(x, y)) {
        deliver(first_lane + k,
                {static_cast<float>(x), static_cast<float>(y),
                 static_cast<unsigned>(y * job_.stride + x)},
                0);
      }
    }
  }

  /// Where store_record() would put them.
  BASINS_INLINE void deliver_records(unsigned lane, unsigned index, int count) {
    const int fields = job_.records != nullptr ? fields_in_use(program_.shading.style) : 0;
    for (int field = 0; field < fields; ++field) {
      float* to = &job_.records[1ULL * field * job_.stride * job_.height + index];
      for (int k = 0; k < count; ++k) {
        to[k] = static_cast<float>(records_[field][lane + k]);
      }
    }
  }

  void deliver(unsigned lane, SamplePlace place, int turn) {
    if (is_deferred_[lane] != 0) {
      enqueue(turn + 1, place);
      return;
    }
    const unsigned index = place.result_index;
    deliver_records(lane, index, 1);
    if (job_.results == nullptr) {
      job_.colours[index] = colours_[lane];
    } else {
      job_.results[index] = raw_result(roots_[lane], steps_[lane], skipped_[lane],
                                       {re_[lane], im_[lane]}, {limit_re_[lane], limit_im_[lane]});
    }
    if (job_.lights != nullptr) {
      job_.lights[index] = in_floats(Light<Scalar>{red_[lane], green_[lane], blue_[lane]});
    }
    if (gets_retry(job_, static_cast<int>(roots_[lane]))) {
      job_.undecided[undecided_.listed++] = index;
    } else if (is_undecided(roots_[lane]) && is_own_pixel(job_, index)) {
      ++undecided_.left;
    }
  }

  const Program<Scalar>& program_;
  const SampleJob& job_;
  Take& take_;
  Undecided undecided_{};
  Block blocks_[kBlocks] = {};
  int block_count_ = 0;
  Queue queues_[kMostTurns];

  // The latest samples, lane by lane.
  bool any_to_count_ = false;
  unsigned colours_[kLanes] = {};
  Scalar is_deferred_[kLanes] = {};
  Scalar roots_[kLanes] = {};
  Scalar steps_[kLanes] = {};
  Scalar skipped_[kLanes] = {};
  Scalar re_[kLanes] = {};
  Scalar im_[kLanes] = {};
  Scalar limit_re_[kLanes] = {};
  Scalar limit_im_[kLanes] = {};
  Scalar red_[kLanes] = {};
  Scalar green_[kLanes] = {};
  Scalar blue_[kLanes] = {};
  Scalar records_[kRecordFields][kLanes] = {};
};

}  // namespace basins::kernel::HWY_NAMESPACE
