#pragma once

#include "compute/kernel/scalar.h"

// A single orbit may take a million costly steps. So each loop over steps is run by a policy,
// `Loops`:
//   repeat(step, state...)   calls step() until that returns false; `state` is all that it changes
//   repeat(step)             the same for a bounded loop within a step, which is never resumed
//   for_each_orbit(count, follow, state...)   calls follow(k), which runs the loops of one orbit
// A policy may leave a loop early, and the sample is then void.

namespace basins::kernel {

/// A reference that is no part of its owner's state, so that assigning to the owner leaves it
/// alone.
template <class T>
class Borrowed {
 public:
  BASINS_INLINE explicit Borrowed(T& target) : target_(&target) {}
  Borrowed(const Borrowed&) = default;
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment, cert-oop54-cpp)
  BASINS_INLINE Borrowed& operator=(const Borrowed& /*other*/) { return *this; }

  BASINS_INLINE T& operator*() const { return *target_; }
  BASINS_INLINE T* operator->() const { return target_; }

 private:
  T* target_;
};

/// The base of a policy that never resumes a sample.
struct WholeSamples {
  template <class Int, class Follow, class... State>
  BASINS_INLINE void for_each_orbit(Int count, const Follow& follow, State&... /*state*/) const {
    BASINS_KEEP_LOOP
    BASINS_FOR (Int k = 0, k < count, ++k) {
      follow(k);
    }
  }
};

/// For orbits that are known to be short.
struct Uninterrupted : WholeSamples {
  template <class Step, class... State>
  BASINS_INLINE void repeat(const Step& step, State&... /*state*/) const {
    BASINS_KEEP_LOOP
    while (step()) {
    }
  }
};

#ifndef __CUDACC__
/// Gives up once another thread has set the flag, if there is one.
struct Cancellable : WholeSamples {
  const bool* is_cancelled = nullptr;

  Cancellable() = default;
  BASINS_INLINE explicit Cancellable(const bool* flag) : is_cancelled(flag) {}

  template <class Step, class... State>
  BASINS_INLINE void repeat(const Step& step, State&... /*state*/) const {
    while (step() &&
           (is_cancelled == nullptr || !__atomic_load_n(is_cancelled, __ATOMIC_RELAXED))) {
    }
  }
};
#endif

}  // namespace basins::kernel
