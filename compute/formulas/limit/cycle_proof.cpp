#include "compute/formulas/limit/cycle_proof.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "compute/formulas/limit/ball_sizes.h"

namespace basins {
namespace {

constexpr int kLongestPeriod = 4096;
constexpr slong kCycleBits = 256;
constexpr double kStepBits = 128;
/// The points of a cycle are good to this many bits of its scale.
constexpr double kPointBits = 72;

/// The orbit from one point, kept as it grows.
class KeptOrbit {
 public:
  KeptOrbit(const IterationAtPrecisions& precisions, const Ball& start, double log2_scale)
      : orbit_(precisions, start, kCycleBits), log2_scale_(log2_scale), points_{start} {}

  [[nodiscard]] const Ball& operator[](int k) const { return points_[k]; }
  [[nodiscard]] std::span<const Ball> points() const { return points_; }

  /// False if the orbit ends or escapes before z_k.
  bool extend_to(int k) {
    constexpr double kLog2Escaped = 4096;
    while (std::ssize(points_) <= k) {
      if (orbit_.z().log2_abs() > kLog2Escaped ||
          !orbit_.advance(kStepBits, log2_scale_ - kStepBits)) {
        return false;
      }
      points_.push_back(orbit_.z());
    }
    return true;
  }

 private:
  AdaptiveOrbit orbit_;
  double log2_scale_;
  std::vector<Ball> points_;
};

/// Cuts a lap down to its least period, and gives its points their error bounds.
std::optional<ProvedCycle> least_cycle(std::vector<Ball> lap, double log2_multiplier,
                                       double log2_scale) {
  constexpr double kLog2Neutral = -1e-9;
  constexpr double kSameBits = 48;
  if (!(log2_multiplier < kLog2Neutral)) {
    return std::nullopt;
  }
  const std::size_t length = lap.size();
  std::size_t period = 1;
  while (period < length &&
         (length % period != 0 || log2_gap(lap[period], lap[0]) > log2_scale - kSameBits)) {
    ++period;
  }
  lap.resize(period);
  for (Ball& point : lap) {
    point = with_clean_zeros(box_about(point, std::max(log2_scale, point.log2_abs()) - kPointBits));
  }
  const double share = static_cast<double>(period) / static_cast<double>(length);
  return ProvedCycle{std::move(lap), std::max(log2_multiplier * share, -kPointBits)};
}

/// Newton's method on g^period(z) - z. It takes g^period from two points beside z, since the step
/// may be 0/0 on the cycle itself. The corrections must shrink quickly from the first on: else z
/// is not close to the cycle, or the cycle is parabolic.
std::optional<ProvedCycle> solve_cycle(const IterationAtPrecisions& precisions, Ball z, int period,
                                       double log2_scale) {
  constexpr double kAsideBits = 64;
  const auto difference = [](const Ball& a, const Ball& b) { return subtract(a, b, kCycleBits); };
  for (double last_correction = std::numeric_limits<double>::infinity();;) {
    const Ball aside = point_beside(z, log2_scale - kAsideBits);
    const Ball offset = difference(aside, z);
    KeptOrbit near(precisions, aside, log2_scale);
    KeptOrbit far(precisions, midpoint(add(aside, offset, kCycleBits)), log2_scale);
    if (!near.extend_to(period) || !far.extend_to(period)) {
      return std::nullopt;
    }
    const auto from_z = [&](int k) { return difference(near[k], difference(far[k], near[k])); };
    const Ball slope = divide(difference(far[period], near[period]), offset, kCycleBits);
    const Ball correction =
        divide(difference(from_z(period), z), difference(Ball(1.0), slope), kCycleBits);
    if (!has_value(correction) || slope.log2_abs() > 1) {
      return std::nullopt;
    }
    if (correction.log2_abs() < log2_scale - kPointBits - 12) {
      std::vector<Ball> lap;
      for (int k = 0; k < period; ++k) {
        // The two orbits part where the cycle passes through infinity.
        if (log2_gap(far[k], near[k]) > std::max(near[k].log2_abs(), log2_scale) - 16) {
          return std::nullopt;
        }
        lap.push_back(from_z(k));
      }
      return least_cycle(std::move(lap), slope.log2_abs(), log2_scale);
    }
    if (correction.log2_abs() > std::exchange(last_correction, correction.log2_abs()) - 2) {
      return std::nullopt;
    }
    z = midpoint(add(z, correction, kCycleBits));
  }
}

/// Each return that is closer than all before suggests a period.
std::optional<ProvedCycle> cycle_by_newton(const IterationAtPrecisions& precisions, const Ball& z,
                                           double log2_size) {
  KeptOrbit orbit(precisions, point_beside(z, log2_size - kPointBits), log2_size);
  double closest = std::numeric_limits<double>::infinity();
  for (int period = 1; period <= kLongestPeriod && orbit.extend_to(period); ++period) {
    const double gap = log2_gap(orbit[period], orbit[0]);
    // An orbit that creeps towards z sets a record with every step.
    if (gap < closest - 0.5) {
      closest = gap;
      // The lesser of two steps, since one of them may lead far out.
      const double stride =
          std::min(log2_gap(orbit[1], orbit[0]), log2_gap(orbit[period], orbit[period - 1]));
      if (auto cycle = solve_cycle(precisions, orbit[0], period, std::max(log2_size, stride))) {
        return cycle;
      }
    }
  }
  return std::nullopt;
}

/// Where the step is no analytic function of z, the orbit is followed until it repeats.
std::optional<ProvedCycle> cycle_by_iteration(const IterationAtPrecisions& precisions,
                                              const Ball& z, double log2_size) {
  constexpr double kAsideBits = 30;
  KeptOrbit orbit(precisions, point_beside(z, log2_size - kAsideBits), log2_size);
  double log2_scale = log2_size;
  for (int k = 1, saved = 0; k <= 2 * kLongestPeriod && orbit.extend_to(k); ++k) {
    log2_scale = k == 1 ? std::max(log2_size, orbit[1].log2_abs()) : log2_scale;
    // Brent's method, and the last point for a fixed point, whose steps soon cancel all bits.
    for (const int period : {1, k - saved}) {
      const double gap = log2_gap(orbit[k], orbit[k - period]);
      if (gap < log2_scale - kPointBits - 8 && k > period) {
        const double gain = gap - log2_gap(orbit[period], orbit[0]);
        const std::span<const Ball> lap = orbit.points().last(period);
        return gain < -16
                   ? least_cycle({lap.begin(), lap.end()}, gain * period / (k - period), log2_scale)
                   : std::nullopt;
      }
    }
    saved = k > 2 * saved ? k : saved;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ProvedCycle> prove_cycle(const IterationAtPrecisions& precisions, const Ball& z) {
  constexpr double kLog2SizeOfZero = -64;
  constexpr double kLog2Smallest = -1024;
  if (!has_value(z)) {
    return std::nullopt;
  }
  const double log2_size = z.log2_abs() < kLog2Smallest ? kLog2SizeOfZero : z.log2_abs();
  const IterationCode& code = *precisions.iteration().code;
  return (code.has_memory() || !code.is_analytic() ? cycle_by_iteration : cycle_by_newton)(
      precisions, z, log2_size);
}

}  // namespace basins
