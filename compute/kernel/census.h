#pragma once

#include "compute/kernel/elementary.h"
#include "compute/kernel/sample.h"

// Raw results reduced to counts. All sums are whole numbers, so their order does not matter.

namespace basins::kernel {

using Total = unsigned long long;

inline constexpr int kMostCountedRoots = 1000;
/// The last one holds all the longer orbits too.
inline constexpr int kStepBins = 1024;
inline constexpr double kEntropyUnit = 0x1p-24;

struct BoxTotals {
  Total boxes;
  /// Those that hold more than one fate.
  Total mixed;
  /// In kEntropyUnit.
  Total entropy;
};

struct Census {
  /// Each Outcome, lowest first, and then each root.
  Total fates[kFailureCount + kMostCountedRoots];
  // Of the orbits that arrived.
  Total steps;
  Total by_steps[kStepBins];
  BoxTotals boxes;

  void operator+=(const Census& part) {
    for (int k = 0; k < kFailureCount + kMostCountedRoots; ++k) {
      fates[k] += part.fates[k];
    }
    steps += part.steps;
    for (int k = 0; k < kStepBins; ++k) {
      by_steps[k] += part.by_steps[k];
    }
    boxes = {boxes.boxes + part.boxes.boxes, boxes.mixed + part.boxes.mixed,
             boxes.entropy + part.boxes.entropy};
  }
};

/// For totals that only one thread adds to.
struct PlainAdd {
  BASINS_INLINE void operator()(Total& total, Total amount) const { total += amount; }
};

/// add(total, amount) is a PlainAdd, or atomic.
template <class Add>
BASINS_INLINE void count_result(const RawResult& result, Census& census, const Add& add) {
  add(census.fates[kFailureCount + result.root], 1);
  if (result.root >= 0) {
    add(census.steps, result.steps);
    add(census.by_steps[result.steps < kStepBins ? result.steps : kStepBins - 1], 1);
  }
}

/// Counts the Gibbs entropy of the roots in a square of results, in which all failures are one
/// class. It takes a pass for each root, and no memory.
template <class Result, class Add>
BASINS_INLINE void count_box(const Result* corner, int stride, int side, BoxTotals& totals,
                             const Add& add) {
  constexpr int kNone = 0x7fffffff;
  double entropy = 0;
  int classes = 0;
  for (int root = -1; root != kNone;) {
    int count = 0;
    int next = kNone;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const int found = corner[y * stride + x].root;
        count += found == root || (found < 0 && root < 0) ? 1 : 0;
        next = found > root && found < next ? found : next;
      }
    }
    if (count > 0) {
      const double share = count / (static_cast<double>(side) * side);
      entropy -= share * log(share);
      ++classes;
    }
    root = next;
  }
  add(totals.boxes, 1);
  if (classes > 1) {
    add(totals.mixed, 1);
    add(totals.entropy, static_cast<Total>(floor(entropy / kEntropyUnit + 0.5)));
  }
}

/// All the whole boxes of a rectangle, on one thread.
template <class Result>
void count_boxes(const Result* results, int width, int height, int side, BoxTotals& totals) {
  for (int y = 0; y + side <= height; y += side) {
    for (int x = 0; x + side <= width; x += side) {
      count_box(results + (y * width + x), width, side, totals, PlainAdd());
    }
  }
}

}  // namespace basins::kernel
