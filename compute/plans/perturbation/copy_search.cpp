#include "compute/plans/perturbation/copy_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "compute/plans/perturbation/plane_orbit.h"

namespace basins {
namespace {

constexpr slong kRoughBits = 64;
constexpr double kGuardBits = 96;

/// The orbit of one value of the parameter, with its derivative by that.
class CriticalOrbit {
 public:
  CriticalOrbit(const PreciseIteration& iteration, const Ball& parameter, slong bits)
      : bits_(bits), expander_(iteration, parameter, bits), start_(expander_.start()), z_(start_) {}

  /// Returns false once the orbit has no value, or has fled.
  bool advance(std::int64_t steps, const std::stop_token& stop) {
    for (; steps > 0 && z_; --steps) {
      throw_if_stopped(stop);
      z_ = expander_.next(*z_);
      if (z_ && log2_bound(term_of(*z_, 0)) > static_cast<double>(bits_)) {
        z_.reset();
      }
    }
    return z_.has_value();
  }

  [[nodiscard]] Ball z() const { return z_.value().coefficient(0); }
  /// z - z_0, and its derivative.
  [[nodiscard]] Ball offset() const { return subtract(z(), start_.value().coefficient(0), bits_); }
  [[nodiscard]] Ball slope() const {
    return subtract(expander_.slope_of(z_.value()), expander_.slope_of(start_.value()), bits_);
  }
  std::optional<StepExpansion> expansion() { return z_ ? expander_.step(z()) : std::nullopt; }

 private:
  slong bits_;
  StepExpander expander_;
  std::optional<Series> start_;
  std::optional<Series> z_;
};

/// The lowest power in the first step, or 0 if it has no value.
int degree_of(const std::optional<StepExpansion>& step, slong bits) {
  for (int power = 1; step && power <= StepExpansion::kTerms; ++power) {
    if (log2_size(step->by_iterate.at(power)) > -0.5 * static_cast<double>(bits)) {
      return power;
    }
  }
  return 0;
}

class CopySearch {
 public:
  CopySearch(const PreciseIteration& iteration, const CopyRequest& request,
             const std::stop_token& stop)
      : iteration_(iteration), request_(request), stop_(stop) {}

  [[nodiscard]] std::optional<MandelbrotCopy> run() const {
    constexpr int kMostTries = 16;
    constexpr double kLog2Settled = -48;
    const slong bits = bits_for(request_.log2_reach);
    CriticalOrbit orbit(iteration_, request_.near, bits);
    if (degree_of(orbit.expansion(), bits) == 1) {
      // The image of infinity may stand for a critical point.
      if (iteration_.iteration().critical_points > 0) {
        return std::nullopt;
      }
      throw InputError("a copy needs a start that is a critical point, and this plane's is none");
    }
    // A period is worth a try if Newton's first step for it is the shortest so far.
    double shortest = request_.log2_largest;
    std::optional<Ball> before;
    int tries = 0;
    for (std::int64_t period = 1; std::cmp_less_equal(period, kMostReferenceSteps) &&
                                  tries < kMostTries && orbit.advance(1, stop_);
         ++period) {
      if (const double way = orbit.offset().log2_abs() - orbit.slope().log2_abs(); way < shortest) {
        shortest = way - 1;
        ++tries;
        if (std::optional<MandelbrotCopy> copy = copy_with(period)) {
          return copy;
        }
      }
      if (before && subtract(orbit.z(), *before, kRoughBits).log2_abs() < kLog2Settled) {
        break;
      }
      before = orbit.z();
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] slong bits_for(double log2_length) const {
    return static_cast<slong>(std::max(request_.near.log2_abs(), 0.0) - std::min(log2_length, 0.0) +
                              kGuardBits);
  }

  [[nodiscard]] std::optional<MandelbrotCopy> copy_with(std::int64_t period) const {
    // A copy is about as much smaller than the way to it as that is than the whole plane.
    slong bits = bits_for(2 * request_.log2_reach);
    std::optional<Ball> centre = request_.near;
    for (int round = 0; round < 3; ++round) {
      centre = centre_near(*centre, period, bits);
      std::optional<MandelbrotCopy> copy = centre ? measured(*centre, period, bits) : std::nullopt;
      if (!copy) {
        break;
      }
      const double size = copy->scale.log2_abs();
      if (bits_for(size) <= bits) {
        const double distance = subtract(*centre, request_.near, kRoughBits).log2_abs();
        const bool serves = size <= request_.log2_largest &&
                            distance <= std::max(request_.log2_reach, size + 1) &&
                            !is_bulb(*copy, bits);
        return serves ? copy : std::nullopt;
      }
      bits = std::min(bits_for(size) + kRoughBits, 4 * bits);
    }
    return std::nullopt;
  }

  /// By Newton's method.
  [[nodiscard]] std::optional<Ball> centre_near(Ball c, std::int64_t period, slong bits) const {
    constexpr int kMostSteps = 64;
    for (int step = 0; step < kMostSteps; ++step) {
      CriticalOrbit orbit(iteration_, c, bits);
      if (!orbit.advance(period, stop_)) {
        break;
      }
      const Ball correction = divide(orbit.offset(), orbit.slope(), bits);
      c = midpoint(subtract(c, correction, bits));
      if (acb_is_finite(correction.get()) == 0 ||
          subtract(c, request_.near, kRoughBits).log2_abs() > request_.log2_largest + 2) {
        break;
      }
      if (correction.log2_abs() < kGuardBits / 2 - static_cast<double>(bits)) {
        return c;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<MandelbrotCopy> measured(const Ball& centre, std::int64_t period,
                                                       slong bits) const {
    CriticalOrbit orbit(iteration_, centre, bits);
    std::optional<StepExpansion> step = orbit.expansion();
    const int degree = degree_of(step, bits);
    if (degree < 2) {
      return std::nullopt;
    }
    WideNumber factor = step.value().by_iterate.at(degree);
    for (std::int64_t n = 1; n < period; ++n) {
      if (step = orbit.advance(1, stop_) ? orbit.expansion() : std::nullopt; !step) {
        return std::nullopt;
      }
      factor = factor * step->by_iterate[1];
    }
    if (is_zero(factor) || !orbit.advance(1, stop_)) {
      return std::nullopt;
    }
    Ball root;
    acb_root_ui(root.get(), to_ball(factor).get(), degree - 1, kRoughBits);
    const Ball scale = divide(Ball(1.0), multiply(root, orbit.slope(), kRoughBits), kRoughBits);
    return MandelbrotCopy{period, centre, midpoint(scale), degree};
  }

  /// A bulb is a disc, and so holds a point that lies beyond the cusp of a copy.
  [[nodiscard]] bool is_bulb(const MandelbrotCopy& copy, slong bits) const {
    constexpr int kLaps = 16;
    const Ball beyond_cusp = multiply(copy.scale, Ball(0.1 + 0.15 * copy.degree), kRoughBits);
    CriticalOrbit orbit(iteration_, midpoint(add(copy.centre, beyond_cusp, bits)), bits);
    double first = 0;
    for (int lap = 0; lap < kLaps; ++lap) {
      if (!orbit.advance(copy.period, stop_)) {
        return false;
      }
      const double offset = orbit.offset().log2_abs();
      first = lap == 0 ? offset : first;
      if (offset > first + 2.5) {
        return false;
      }
    }
    return true;
  }

  const PreciseIteration& iteration_;
  const CopyRequest& request_;
  const std::stop_token& stop_;
};

}  // namespace

std::optional<MandelbrotCopy> search_for_copy(const PreciseIteration& iteration,
                                              const CopyRequest& request,
                                              const std::stop_token& stop) {
  return CopySearch(iteration, request, stop).run();
}

}  // namespace basins
