#pragma once

#include <array>
#include <cstdint>
#include <future>
#include <memory>
#include <stop_token>
#include <thread>

#include "compute/deep/reference_orbit.h"

namespace basins {

/// A view's series is right to this many bits of its size. That is far more than floats hold, so a
/// picture does not depend on which references happened to serve it.
inline constexpr int kViewAccuracy = 44;

enum class Renewal : std::uint8_t {
  /// A reference is replaced on another thread, long before it stops serving.
  kInBackground,
  /// Only when it must be. The same requests then give the very same bits.
  kOnDemand,
};

/// Keeps reference orbits near a view that moves. They form a ladder: the lowest rung is short and
/// renewed often, from a rung above that is more accurate and so lasts longer. For one thread.
class References {
 public:
  /// The first two must outlive it.
  References(const PreciseIteration& iteration, const Course& course, Renewal renewal)
      : iteration_(iteration), course_(course), renewal_(renewal) {}

  /// An image of the disc that has most of its steps behind it. Throws Cancelled.
  DiscImage image_of(const Disc& disc, const std::stop_token& stop);

 private:
  using Ladder = std::array<std::shared_ptr<const ReferenceOrbit>, 4>;
  enum class Need : std::uint8_t {
    /// The view has come from nowhere, and waits: one orbit, by the shortest way.
    kFirstPicture,
    kServing,
    kFresh,
  };

  void provide(Ladder& ladder, std::size_t rung, const Disc& disc, Need need,
               const std::stop_token& stop) const;
  void renew_in_background(const Disc& disc);

  const PreciseIteration& iteration_;
  const Course& course_;
  Renewal renewal_;
  Ladder ladder_;
  std::future<Ladder> renewed_;
  std::jthread renewing_;
};

}  // namespace basins
