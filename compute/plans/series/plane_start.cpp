#include "compute/plans/series/plane_start.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/invariant.h"
#include "compute/formulas/tape/plane_starts.h"

namespace basins {

std::vector<Series> plane_start(const PreciseIteration& iteration, const Series& parameter,
                                int terms, slong bits) {
  constexpr double kLog2GreatestRatio = -4;
  const IterationCode& code = iteration.code();
  const std::vector<Ball> starts = starts_at(
      iteration.iteration(), iteration.constants(bits)->slots, parameter.coefficient(0), bits);
  if (starts.empty()) {
    return {};
  }
  BASINS_INVARIANT(starts.size() == 1);
  // Each round of a search doubles the terms that are right.
  const int rounds = code.start_rounds > 1 ? 1 + std::bit_width(static_cast<unsigned>(terms)) : 1;
  SeriesEvaluator evaluator(iteration);
  std::vector<Series> state{Series(starts.front())};
  for (int round = 0; round < rounds; ++round) {
    std::vector<SeriesValue> outputs = evaluator.evaluate(
        code.start, std::array{state.front(), parameter}, code.state_size, {terms, bits, bits});
    std::ranges::rotate(outputs, outputs.end() - 1);
    state.clear();
    for (SeriesValue& value : outputs) {
      if (!is_finite(outputs.front().series) ||
          value.radius_ratio.greatest() > kLog2GreatestRatio) {
        return {};
      }
      drop_error_bounds(state.emplace_back(value.series));
    }
  }
  return state;
}

}  // namespace basins
