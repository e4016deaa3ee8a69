#include "compute/measures/analysis/orbit.h"

#include <flint/fmpz.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/errors.h"
#include "compute/measures/analysis/checked_iterate.h"
#include "compute/measures/analysis/limit_checks.h"

namespace basins {
namespace {

using Status = CheckedIterate::Status;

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

/// About the modulus of the largest root.
double root_length(const Formula& formula) {
  double log2_length = formula.solved ? -HUGE_VAL : 0;
  for (std::size_t k = 0; formula.solved && k < formula.solved->roots.size(); ++k) {
    log2_length = std::max(log2_length, formula.solved->roots[k].value.log2_abs());
  }
  return std::isfinite(log2_length) ? std::exp2(log2_length) : 1;
}

/// Newton's method brings every point back to a polynomial's roots.
bool always_returns(const Iteration& iteration) {
  return iteration.is_newton && iteration.formula->solved;
}

/// Here StopRule::kAuto stands for no tolerance: the orbit ends at a root, to double accuracy.
kernel::Termination<double> termination_of(const Scene& scene, const Iteration& iteration) {
  // Other maps may drift for ever, as Newton's does on exp(z).
  constexpr int kDriftingSteps = 10'000;
  const int own_limit = always_returns(iteration) ? kMaxStepLimit : kDriftingSteps;
  const StopRule rule = scene.stop == StopRule::kAuto ? StopRule::kStep : scene.stop;
  return {.rule = scene.tolerance ? rule : StopRule::kAuto,
          .log2_tolerance = 2 * std::log2(scene.tolerance.value_or(0)),
          .burst = 1,
          .limit = static_cast<double>(scene.max_steps.value_or(own_limit)),
          .limit_is_users = scene.max_steps.has_value(),
          .escape = std::pow(scene.escape.value_or(HUGE_VAL), 2),
          .escape_rule = scene.escape ? kernel::EscapeRule::kUsers : kernel::EscapeRule::kProved};
}

/// The orbit as far as one precision carries it. It is listed until the rule is met, and followed
/// until its fate is known; either may come first.
class OrbitRun {
 public:
  /// With `more_bits`, a root is reached that much more closely than in double.
  OrbitRun(const Prover& prover, const Scene& scene, CheckedIterate iterate, double more_bits)
      : prover_(prover),
        more_bits_(more_bits),
        termination_(termination_of(scene, prover.iteration())),
        iterate_(std::move(iterate)),
        roots_(prover),
        cycles_(prover) {
    constexpr double kLog2Far = 10;
    constexpr double kLog2Beyond = 4096;
    const Formula& formula = *prover.iteration().formula;
    const double log2_start = iterate_.z().log2_abs();
    if (!always_returns(prover.iteration())) {
      log2_far_ = kLog2Far + std::max(log2_start, std::log2(root_length(formula)));
      log2_beyond_ =
          kLog2Beyond + std::max(log2_start, formula.solved ? exponent_range(*formula.solved) : 0);
    }
  }

  OrbitEnd run(const IterateVisitor& visit, const std::stop_token& stop, int most_steps) {
    for (int k = 0;; ++k) {
      throw_if_stopped(stop);
      if (!end_.meets_rule) {
        end_.steps = k;
        visit(k, iterate_.z());
      }
      if (is_gone() || ends_at(k) || k >= most_steps || !advance()) {
        return end_;
      }
    }
  }

 private:
  [[nodiscard]] bool knows_fate() const { return end_.outcome != kernel::kUndecided; }

  /// The first fate that is shown stands. Returns true.
  bool conclude(kernel::Outcome outcome) {
    end_.outcome = knows_fate() ? end_.outcome : outcome;
    return true;
  }

  /// Whether the iterate is past the user's radius, or any picture and any root.
  bool is_gone() {
    const Ball& z = iterate_.z();
    if (termination_.escape_rule == kernel::EscapeRule::kUsers) {
      const bool has_escaped = std::norm(z.to_complex()) > termination_.escape;
      end_.outcome = has_escaped ? kernel::kEscaped : end_.outcome;
      return has_escaped;
    }
    if (!knows_fate() && z.log2_abs() > log2_far_) {
      if (!std::exchange(has_asked_infinity_, true)) {
        infinity_ = prover_.infinity(root_length(*prover_.iteration().formula));
      }
      if (infinity_ && z.log2_abs() > std::log2(infinity_->radius)) {
        end_.passes_infinity = infinity_->period > 1;
        end_.period = end_.passes_infinity ? infinity_->period : 0;
        conclude(end_.passes_infinity ? kernel::kCycle : kernel::kEscaped);
      }
    }
    return z.log2_abs() > log2_beyond_ && conclude(kernel::kEscaped);
  }

  [[nodiscard]] bool meets_rule() const {
    const double log2_tolerance = termination_.log2_tolerance / 2;
    switch (termination_.rule) {
      case StopRule::kStep:
        return log2_last_step_ < log2_tolerance;
      case StopRule::kResidual:
        return iterate_.log2_residual() < log2_tolerance || roots_.log2_distance() == -HUGE_VAL;
      case StopRule::kDistance:
        return roots_.log2_distance() < log2_tolerance;
      case StopRule::kAuto:
        break;
    }
    return false;
  }

  void watch(int k) {
    const double log2_for_rule =
        termination_.rule == StopRule::kDistance ? termination_.log2_tolerance / 2 : -HUGE_VAL;
    roots_.observe(iterate_, end_.meets_rule
                                 ? RootDistance::kLog2ForCapture
                                 : std::max(RootDistance::kLog2ForArrival, log2_for_rule));
    if (!end_.meets_rule) {
      end_.nearest_root = roots_.index();
      end_.meets_rule = meets_rule();
    }
    if (knows_fate()) {
      return;
    }
    if (roots_.has_arrived() || (end_.meets_rule && roots_.is_captured(iterate_))) {
      end_.nearest_root = roots_.index();
      end_.limit = roots_.place();
      conclude(kernel::kRoot);
    } else if (iterate_.status() != Status::kRegular) {
      conclude(kernel::kSingular);
    } else if (const int period = cycles_.observe(k, iterate_); period > 0) {
      end_.period = period;
      end_.limit = end_.period == 1 ? cycles_.fixed_point() : iterate_.z();
      conclude(end_.period == 1 ? kernel::kFixedPoint : kernel::kCycle);
    }
  }

  [[nodiscard]] bool lacks_digits() const {
    constexpr double kUsualBits = 60;
    // The way that is left to a fixed point is taken for at most so many octaves above a step.
    constexpr double kLog2Slowest = 12;
    double log2_distance = end_.outcome == kernel::kRoot ? roots_.log2_distance() : -HUGE_VAL;
    if (end_.outcome == kernel::kFixedPoint && iterate_.status() == Status::kRegular) {
      log2_distance = iterate_.log2_step() + kLog2Slowest;
    }
    return more_bits_ > 0 && log2_distance > log2_own_scale(end_.limit) - kUsualBits - more_bits_;
  }

  bool ends_at(int k) {
    if (iterate_.status() == Status::kInDoubt) {
      end_.outcome = kernel::kRetry;
      return true;
    }
    watch(k);
    if (end_.meets_rule) {
      // The user's limit is for the count, which is settled.
      constexpr double kLeastSilentSteps = 10'000;
      return knows_fate() || k >= std::max(termination_.limit, kLeastSilentSteps);
    }
    // At a root the listing goes on until the rule is met, and after other fates until the limit.
    const bool goes_on = end_.outcome == kernel::kRoot
                             ? termination_.rule != StopRule::kAuto
                             : termination_.limit_is_users && end_.outcome != kernel::kSingular;
    if (knows_fate() && !goes_on && !lacks_digits()) {
      return true;
    }
    end_.meets_limit = termination_.limit_is_users && k >= termination_.limit;
    return end_.meets_limit ? conclude(kernel::kSlow) : k >= termination_.limit;
  }

  bool advance() {
    // The next iterate's exponent would be too long to print.
    constexpr double kLog2Unprintable = 1e12;
    // A root at which the step has no value keeps its orbit.
    if (iterate_.status() != Status::kRegular) {
      log2_last_step_ = -HUGE_VAL;
      return end_.outcome == kernel::kRoot;
    }
    log2_last_step_ = iterate_.log2_step();
    if (log2_last_step_ > kLog2Unprintable) {
      return !conclude(kernel::kEscaped);
    }
    if (!iterate_.advance()) {
      end_.outcome = kernel::kRetry;
    }
    return end_.outcome != kernel::kRetry;
  }

  const Prover& prover_;
  double more_bits_;
  kernel::Termination<double> termination_;
  CheckedIterate iterate_;
  RootDistance roots_;
  CycleFinder cycles_;
  /// Past the first, infinity is asked whether it attracts. Past the second, nothing is.
  double log2_far_ = HUGE_VAL;
  double log2_beyond_ = HUGE_VAL;
  bool has_asked_infinity_ = false;
  std::optional<AttractingInfinity> infinity_;
  double log2_last_step_ = HUGE_VAL;
  OrbitEnd end_;
};

/// More bits than this formula's values can lose to cancellation, short of being zero.
double cancellation_bits(const Formula& formula, double more_bits) {
  constexpr double kBase = 1024;
  constexpr double kPerDegree = 4;
  // The least tolerance is about 2^-1024, and f is its m-th power at a root of multiplicity m.
  constexpr double kPerMultiplicity = 1100;
  constexpr double kMostForMultiplicity = 65536;
  if (!formula.solved) {
    constexpr double kUsualMultiplicity = 4;
    return kBase + kPerMultiplicity + kUsualMultiplicity * more_bits;
  }
  const SolvedPolynomial& solved = *formula.solved;
  int multiplicity = 1;
  for (const Zero& root : solved.roots) {
    multiplicity = std::max(multiplicity, root.multiplicity);
  }
  return kBase + (1 + multiplicity) * more_bits + kPerDegree * solved.polynomial.degree() +
         2 * exponent_range(solved) +
         std::min(kPerMultiplicity * multiplicity, kMostForMultiplicity);
}

slong bits_in(const Decimal& number) {
  return static_cast<slong>(fmpz_bits(number.mantissa()));
}

}  // namespace

OrbitEnd follow_orbit(const Iteration& iteration, const Scene& scene, const DecimalComplex& start,
                      const IterateVisitor& visit, const std::stop_token& stop, int most_steps,
                      int digits) {
  constexpr slong kLeastBits = 256;
  // A chaotic orbit loses about a bit with each step.
  constexpr int kBitsPerStep = 2;
  constexpr int kChaoticSteps = 1000;
  const slong start_bits = std::max(bits_in(start.re), bits_in(start.im));
  const double more_bits = std::max(digits - kPrintedDigits, 0) * std::log2(10);
  const double zero_bits =
      cancellation_bits(*iteration.formula, more_bits) + 2 * static_cast<double>(start_bits);
  const double enough_bits =
      2 * zero_bits + kBitsPerStep * std::max(scene.max_steps.value_or(0), kChaoticSteps);

  int visited = 0;
  const IterateVisitor visit_once = [&](int k, const Ball& z) {
    if (k == visited) {
      ++visited;
      visit(k, z);
    }
  };
  const Prover prover(iteration);
  for (slong bits = kLeastBits + start_bits + static_cast<slong>(more_bits);; bits *= 2) {
    const OrbitEnd end =
        OrbitRun(prover, scene, {iteration, start.to_ball(bits), bits, zero_bits, more_bits},
                 more_bits)
            .run(visit_once, stop, most_steps);
    if (end.outcome != kernel::kRetry || static_cast<double>(bits) >= enough_bits) {
      return end;
    }
  }
}

}  // namespace basins
