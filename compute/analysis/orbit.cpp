#include "compute/analysis/orbit.h"

#include <flint/fmpz.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "compute/analysis/checked_iterate.h"
#include "compute/base/errors.h"

namespace basins {
namespace {

using Fate = OrbitEnd::Fate;
using Status = CheckedIterate::Status;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr slong kRoughBits = 64;

double log2_distance(const Ball& a, const Ball& b) {
  return subtract(a, b, kRoughBits).log2_abs();
}

struct NearestRoot {
  std::size_t index = 0;
  double log2_distance = kInfinity;
  /// The length that accuracy at this root is measured by: its modulus, or the way to the next.
  double log2_scale = kInfinity;
};

/// Where the roots are not known. f/f' is small near a pole of f too, but then f is large.
NearestRoot estimated_root(const CheckedIterate& iterate, double log2_last_residual) {
  // Below this an iterate counts as 0, which has no size to measure by.
  constexpr double kLog2Smallest = -64;
  NearestRoot nearest{.log2_scale = std::clamp(iterate.z().log2_abs(), kLog2Smallest, 0.0)};
  if (iterate.status() == Status::kAtRoot) {
    nearest.log2_distance = -kInfinity;
  } else if (iterate.log2_residual() < log2_last_residual) {
    nearest.log2_distance = iterate.log2_newton_step();
  }
  return nearest;
}

NearestRoot nearest_root(const SolvedPolynomial& solved, const CheckedIterate& iterate) {
  NearestRoot nearest;
  for (std::size_t index = 0; index < solved.roots.size(); ++index) {
    const double distance = log2_distance(iterate.z(), solved.roots[index].value);
    nearest.log2_scale = std::min(nearest.log2_scale, std::max(distance, nearest.log2_distance));
    if (distance < nearest.log2_distance) {
      nearest.index = index;
      nearest.log2_distance = distance;
    }
  }
  const Zero& root = solved.roots[nearest.index];
  if (const double modulus = root.value.log2_abs(); std::isfinite(modulus)) {
    nearest.log2_scale = std::min(nearest.log2_scale, modulus);
  } else if (solved.roots.size() == 1) {
    nearest.log2_scale = 0;
  }
  // The roots are known to 60 bits. This close, the step tells the distance better.
  constexpr double kCloseBits = 35;
  if (iterate.status() == Status::kAtRoot) {
    nearest.log2_distance = -kInfinity;
  } else if (nearest.log2_distance < nearest.log2_scale - kCloseBits) {
    nearest.log2_distance = iterate.log2_newton_step() + std::log2(root.multiplicity);
  }
  return nearest;
}

/// Brent's method. An orbit can shadow a repelling cycle for long, so a return counts only if it
/// is exact, or closer than the one before.
class CycleFinder {
 public:
  /// The period, once it is found; else 0.
  int observe(int k, const CheckedIterate& iterate) {
    constexpr double kCloseBits = 60;
    // A point that stands still, though f/f' is not small there, is a false fixed point.
    const double log2_size = std::min(iterate.z().log2_abs(), 0.0);
    const bool stands_still =
        iterate.log2_step() < std::min(iterate.log2_newton_step(), log2_size) - kCloseBits;
    const bool slows_down = iterate.log2_step() < std::exchange(last_step_, iterate.log2_step());
    if ((stands_still && slows_down) || iterate.log2_step() == -kInfinity) {
      return 1;
    }
    const double gap = log2_distance(iterate.z(), saved_);
    const int period = k - saved_at_;
    const bool returned = k > 0 && gap < iterate.log2_step() - kCloseBits;
    if (returned && (gap < last_gap_ || gap <= iterate.log2_error() + 2)) {
      return period;
    }
    if (returned || period >= std::max(saved_at_, k == 0 ? 0 : 1)) {
      last_gap_ = returned ? gap : -kInfinity;
      saved_ = iterate.z();
      saved_at_ = k;
    }
    return 0;
  }

 private:
  Ball saved_;
  int saved_at_ = 0;
  double last_gap_ = -kInfinity;
  double last_step_ = -kInfinity;
};

/// Empty while the orbit goes on.
std::optional<Fate> fate_by_rule(const Scene& scene, const CheckedIterate& iterate,
                                 const NearestRoot& nearest, double log2_last_step) {
  if (!scene.tolerance) {
    constexpr int kDoubleBits = std::numeric_limits<double>::digits;
    const bool arrived = nearest.log2_distance <= nearest.log2_scale - kDoubleBits;
    return arrived ? std::optional(Fate::kRoot) : std::nullopt;
  }
  double measure = log2_last_step;
  if (scene.stop == StopRule::kResidual) {
    measure = iterate.status() == Status::kAtRoot ? -kInfinity : iterate.log2_residual();
  } else if (scene.stop == StopRule::kRoot) {
    measure = nearest.log2_distance;
  }
  return measure < std::log2(*scene.tolerance) ? std::optional(Fate::kStopRule) : std::nullopt;
}

/// The largest binary exponent of a root, either way.
double exponent_range(const SolvedPolynomial& solved) {
  double range = 0;
  for (const Zero& root : solved.roots) {
    if (const double exponent = root.value.log2_abs(); std::isfinite(exponent)) {
      range = std::max(range, std::abs(exponent));
    }
  }
  return range;
}

double log2_escape_radius(const Iteration& iteration, const Ball& start) {
  constexpr double kLog2Escape = 4096;
  const std::optional<SolvedPolynomial>& solved = iteration.formula->solved;
  // Newton's method brings every point back to a polynomial's roots.
  if (solved && iteration.is_newton) {
    return kInfinity;
  }
  return kLog2Escape + std::max(start.log2_abs(), solved ? exponent_range(*solved) : 0);
}

/// Empty while the orbit may go on. Under the user's limit a cycle does not end it.
std::optional<Fate> fate_by_count(const Scene& scene, const OrbitEnd& so_far, int own_limit) {
  if (so_far.steps < scene.max_steps.value_or(so_far.period > 0 ? 0 : own_limit)) {
    return std::nullopt;
  }
  return so_far.period > 0 ? Fate::kCycle : Fate::kOutOfSteps;
}

/// The orbit as far as the iterate's precision carries it.
OrbitEnd follow_at_one_precision(const Iteration& iteration, const Scene& scene,
                                 CheckedIterate iterate, const IterateVisitor& visit) {
  const std::optional<SolvedPolynomial>& solved = iteration.formula->solved;
  const double log2_escape = log2_escape_radius(iteration, iterate.z());
  // Other maps may drift for ever, as Newton's does on exp(z).
  constexpr int kDriftingSteps = 10'000;
  const int step_limit = std::isinf(log2_escape) ? kMaxStepLimit : kDriftingSteps;
  double log2_last_residual = -kInfinity;
  CycleFinder cycles;
  OrbitEnd end;
  const auto ending_in = [&](Fate fate) {
    end.fate = fate;
    return end;
  };
  for (double log2_last_step = kInfinity;; ++end.steps) {
    visit(end.steps, iterate.z());
    if (iterate.z().log2_abs() > log2_escape) {
      return ending_in(Fate::kEscaped);
    }
    if (iterate.status() == Status::kInDoubt) {
      return ending_in(Fate::kOutOfPrecision);
    }
    const NearestRoot nearest =
        solved ? nearest_root(*solved, iterate) : estimated_root(iterate, log2_last_residual);
    log2_last_residual = iterate.log2_residual();
    end.nearest_root = nearest.index;
    if (const auto fate = fate_by_rule(scene, iterate, nearest, log2_last_step)) {
      return ending_in(*fate);
    }
    if (iterate.status() == Status::kAtPole) {
      return ending_in(Fate::kPole);
    }
    const bool moves = iterate.status() == Status::kRegular;
    if (moves && end.period == 0) {
      end.period = cycles.observe(end.steps, iterate);
    }
    if (const auto fate = fate_by_count(scene, end, step_limit)) {
      return ending_in(*fate);
    }
    log2_last_step = moves ? iterate.log2_step() : -kInfinity;
    // The next iterate's exponent would be too long to print.
    constexpr double kLog2Unprintable = 1e12;
    if (log2_last_step > kLog2Unprintable) {
      return ending_in(Fate::kEscaped);
    }
    if (!iterate.advance()) {
      return ending_in(Fate::kOutOfPrecision);
    }
  }
}

/// More bits than this formula's values can lose to cancellation, short of being zero.
double cancellation_bits(const Formula& formula) {
  constexpr double kBase = 1024;
  constexpr double kPerDegree = 4;
  // The least tolerance is about 2^-1024, and f is its m-th power at a root of multiplicity m.
  constexpr double kPerMultiplicity = 1100;
  constexpr double kMostForMultiplicity = 65536;
  if (!formula.solved) {
    return kBase + kPerMultiplicity;
  }
  const SolvedPolynomial& solved = *formula.solved;
  int multiplicity = 1;
  for (const Zero& root : solved.roots) {
    multiplicity = std::max(multiplicity, root.multiplicity);
  }
  return kBase + kPerDegree * solved.polynomial.degree() + 2 * exponent_range(solved) +
         std::min(kPerMultiplicity * multiplicity, kMostForMultiplicity);
}

slong bits_in(const Decimal& number) {
  return static_cast<slong>(fmpz_bits(number.mantissa()));
}

}  // namespace

OrbitEnd follow_orbit(const Iteration& iteration, const Scene& scene, const DecimalComplex& start,
                      const IterateVisitor& visit, const std::stop_token& stop) {
  constexpr slong kLeastBits = 256;
  // A chaotic orbit loses about a bit with each step.
  constexpr int kBitsPerStep = 2;
  constexpr int kChaoticSteps = 1000;
  const slong start_bits = std::max(bits_in(start.re), bits_in(start.im));
  const double zero_bits =
      cancellation_bits(*iteration.formula) + 2 * static_cast<double>(start_bits);
  const double enough_bits =
      2 * zero_bits + kBitsPerStep * std::max(scene.max_steps.value_or(0), kChaoticSteps);

  int visited = 0;
  const IterateVisitor visit_once = [&](int k, const Ball& z) {
    throw_if_stopped(stop);
    if (k == visited) {
      ++visited;
      visit(k, z);
    }
  };
  for (slong bits = kLeastBits + start_bits;; bits *= 2) {
    const OrbitEnd end = follow_at_one_precision(
        iteration, scene, {iteration, start.to_ball(bits), bits, zero_bits}, visit_once);
    if (end.fate != Fate::kOutOfPrecision || static_cast<double>(bits) >= enough_bits) {
      return end;
    }
  }
}

}  // namespace basins
