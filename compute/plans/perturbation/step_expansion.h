#pragma once

#include <array>
#include <optional>

#include "compute/kernel/functions.h"
#include "compute/kernel/reference.h"
#include "compute/plans/series/series_evaluator.h"

// The orbit of one value c of a plane's parameter, in multi-precision, with the Taylor terms of
// each whole step. Differences taken operation by operation would not do: a Newton-like step
// cancels at its critical point.

namespace basins {

using WideNumber = kernel::Wide<double>;

/// The midpoint, or zero if the ball holds that.
WideNumber to_wide(const Ball& ball);
Ball to_ball(WideNumber z);
/// Minus infinity at zero.
double log2_size(WideNumber z);

/// The step from z + d at c + dc is next + sum(by_iterate[k] d^k) + sum(by_parameter[k] dc^k) + ...
/// The terms for k = 0 are unused.
struct StepExpansion {
  /// Two more than the pixel loop takes, which show its error.
  static constexpr int kTerms = kernel::kTaylorTerms + 2;

  Ball next;
  std::array<WideNumber, 1 + kTerms> by_iterate{};
  std::array<WideNumber, 3> by_parameter{};
  /// From z to the nearest pole or cut of any operation, by a linear estimate.
  double log2_clearance = 0;
  /// Of |f| and |f'| at z.
  double log2_f = 0;
  double log2_derivative = 0;
};

/// For a plane whose method has no memory. For one thread.
class StepExpander {
 public:
  /// The iteration must outlive it. Iterates get this many bits.
  StepExpander(const PreciseIteration& iteration, Ball parameter, slong bits);

  // These two give an iterate together with its derivative by c, which slope_of() reads. Each is
  // empty where that has no value.
  [[nodiscard]] std::optional<Series> start() const;
  std::optional<Series> next(const Series& z);
  [[nodiscard]] Ball slope_of(const Series& z) const;

  std::optional<StepExpansion> step(const Ball& z);
  [[nodiscard]] WideNumber term(const Series& series, int power) const;

 private:
  /// Its slope is so tiny that a series' terms do not blur each other.
  [[nodiscard]] Series line_through(const Ball& point) const;
  /// The outputs of the step, up to the next iterate.
  std::vector<SeriesValue> expand(const Series& z, const Series& parameter, int terms,
                                  slong shape_bits);

  const PreciseIteration& iteration_;
  SeriesEvaluator evaluator_;
  Ball parameter_;
  slong bits_;
};

}  // namespace basins
