#pragma once

#include "compute/kernel/loop_policy.h"
#include "compute/kernel/wide.h"

// A sample that pauses after so many steps, and goes on in a later launch. It is then run again
// from its beginning, and each loop that it had begun takes its state from the sample's checkpoint.

namespace basins::kernel {

/// All zero for a sample that has not begun. The loops' states follow it in memory, in their order.
struct alignas(16) Checkpoint {
  int orbits_ended;
  /// Of the present orbit.
  int loops_begun;
  int loops_ended;
  bool is_delivered;
};

/// For a tape with this many values in its state and its outputs together; 0 on Newton's fast path.
BASINS_INLINE constexpr unsigned bytes_for_loop(unsigned tape_values) {
  // An orbit and its twin each have those values and one more.
  return 1024 + 2 * (tape_values + 1) * unsigned{sizeof(Wide<double>)};
}

BASINS_INLINE constexpr unsigned bytes_for_checkpoint(unsigned tape_values) {
  // One over a sample's orbits, two to a fate, one round a cycle, and one to count the laps.
  constexpr unsigned kMostLoops = 5;
  return unsigned{sizeof(Checkpoint)} + kMostLoops * bytes_for_loop(tape_values);
}

/// One launch's share of a sample.
struct StepBudget {
  /// Calls of step(), in all loops together.
  unsigned steps;
  /// Without one, the sample only finds out whether the budget is enough.
  Checkpoint* checkpoint;
  bool has_paused = false;
};

/// with_others(use) calls use(others...) with the state that steps change behind the loops' backs:
/// that of a tape's code, and of the derivatives.
template <unsigned kTapeValues, class WithOthers>
class Resumable {
 public:
  BASINS_INLINE Resumable(StepBudget& budget, const WithOthers& with_others)
      : budget_(budget), with_others_(with_others) {}

  template <class Step>
  BASINS_INLINE void repeat(const Step& step) const {
    Uninterrupted().repeat(step);
  }

  template <class Step, class... State>
    requires(sizeof...(State) > 0)
  BASINS_INLINE void repeat(const Step& step, State&... state) {
    if (budget_.has_paused) {
      return;
    }
    const int loop = loops_begun_++;
    Checkpoint* const checkpoint = budget_.checkpoint;
    if (checkpoint != nullptr && loop < checkpoint->loops_begun) {
      pair_with_saved(
          loop, [](auto& live, const auto& saved) BASINS_LAMBDA { live = saved; }, state...);
      if (loop < checkpoint->loops_ended) {
        return;
      }
    }
    bool goes_on = true;
    BASINS_KEEP_LOOP
    for (; goes_on && budget_.steps > 0; --budget_.steps) {
      goes_on = step();
    }
    budget_.has_paused = goes_on;
    if (checkpoint != nullptr) {
      pair_with_saved(
          loop, [](const auto& live, auto& saved) BASINS_LAMBDA { saved = live; }, state...);
      checkpoint->loops_begun = loop + 1;
      checkpoint->loops_ended = goes_on ? loop : loop + 1;
    }
  }

  /// Each orbit uses the same places in the checkpoint for its loops.
  template <class Follow, class... State>
  BASINS_INLINE void for_each_orbit(int count, const Follow& follow, State&... state) {
    constexpr int kOuterLoop = -1;
    Checkpoint* const checkpoint = count > 1 ? budget_.checkpoint : nullptr;
    const int first = checkpoint != nullptr ? checkpoint->orbits_ended : 0;
    if (first > 0) {
      pair_with_saved(
          kOuterLoop, [](auto& live, const auto& saved) BASINS_LAMBDA { live = saved; }, state...);
    }
    BASINS_KEEP_LOOP
    for (int k = first; k < count && !budget_.has_paused; ++k) {
      if (k > first && checkpoint != nullptr) {
        pair_with_saved(
            kOuterLoop, [](const auto& live, auto& saved) BASINS_LAMBDA { saved = live; },
            state...);
        *checkpoint = {.orbits_ended = k};
      }
      loops_begun_ = 0;
      follow(k);
    }
  }

 private:
  template <class T>
  static constexpr unsigned kBytes =
      (sizeof(T) + alignof(Checkpoint) - 1) / alignof(Checkpoint) * alignof(Checkpoint);

  /// State is copied by assignment and not as bytes, which would force it out of the registers.
  template <class Copy, class... State>
  BASINS_INLINE void pair_with_saved(int loop, const Copy& copy, State&... state) const {
    char* place =
        reinterpret_cast<char*>(budget_.checkpoint + 1) + (loop + 1) * bytes_for_loop(kTapeValues);
    const auto pair = [&]<class T>(T& live) BASINS_LAMBDA {
      copy(live, *reinterpret_cast<T*>(place));
      place += kBytes<T>;
    };
    with_others_([&]<class... Other>(Other&... others) BASINS_LAMBDA {
      static_assert((kBytes<State> + ...) + (kBytes<Other> + ... + 0) <=
                    bytes_for_loop(kTapeValues));
      (pair(state), ...);
      (pair(others), ...);
    });
  }

  StepBudget& budget_;
  const WithOthers& with_others_;
  int loops_begun_ = 0;
};

}  // namespace basins::kernel
