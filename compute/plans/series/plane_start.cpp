#include "compute/plans/series/plane_start.h"

#include <algorithm>
#include <array>
#include <utility>

namespace basins {

std::vector<Series> plane_start(const PreciseIteration& iteration, const Series& parameter,
                                int terms, slong bits) {
  // The pixel loop's search stops at ten digits, and each further round doubles them at least.
  constexpr int kFurtherRounds = 16;
  constexpr double kLog2GreatestRatio = -8;
  const IterationCode& code = iteration.code();
  SeriesEvaluator evaluator(iteration);
  std::vector<Series> state;
  std::array guess{Series(parameter.coefficient(0)), parameter};
  for (int round = 0; round < code.start_rounds + kFurtherRounds; ++round) {
    std::vector<SeriesValue> outputs =
        evaluator.evaluate(code.start, guess, code.state_size, {terms, bits, bits});
    std::ranges::rotate(outputs, outputs.end() - 1);
    if (!is_finite(outputs.front().series)) {
      // Right on a multiple zero the search divides 0 by 0.
      return state;
    }
    state.clear();
    for (SeriesValue& value : outputs) {
      if (value.radius_ratio.greatest() > kLog2GreatestRatio) {
        return {};
      }
      drop_error_bounds(state.emplace_back(std::move(value.series)));
    }
    const Ball change = subtract(state[0].coefficient(0), guess[0].coefficient(0), bits);
    if (code.start_rounds == 1 || change.log2_abs() < -0.75 * static_cast<double>(bits)) {
      return state;
    }
    guess[0] = state[0];
  }
  return {};
}

}  // namespace basins
