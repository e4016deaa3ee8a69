#include "compute/algebra/secular.h"

#include <numeric>

#include "compute/base/errors.h"

namespace basins {
namespace {

constexpr int kMaxSweeps = 60;
constexpr long double kNoise = 0x1p-58L;

/// Moves offsets[i] by one step. Returns whether another one is worth taking.
bool step(const SecularEquation& equation, std::vector<Wide>& offsets, std::size_t i) {
  const std::size_t count = offsets.size();
  const Wide* differences = &equation.differences[i * count];
  const Wide offset = offsets[i];
  Wide sum = 1;
  Wide slope;
  Wide repulsion;
  long double size = 1;
  // Two loops, since the x87 unit has too few registers for one.
  for (std::size_t j = 0; j < count; ++j) {
    if (j != i) {
      const Wide inverse = reciprocal(differences[j] + offset);
      const Wide term = times(equation.weights[j], inverse);
      sum += term;
      slope -= times(term, inverse);
      size += rough_abs(term);
    }
  }
  for (std::size_t j = 0; j < count; ++j) {
    if (j != i) {
      const Wide to_point = differences[j] + offset;
      repulsion -= times(offsets[j], reciprocal(times(to_point, to_point - offsets[j])));
    }
  }
  // The equation times (z - b[i]), which has no pole at the start.
  const Wide value = offset * sum + equation.weights[i];
  if (rough_abs(value) <= kNoise * (rough_abs(offset) * size + rough_abs(equation.weights[i]))) {
    return false;
  }
  const Wide change = value / (sum + offset * slope + value * repulsion);
  if (!std::isfinite(rough_abs(change))) {
    return false;
  }
  offsets[i] -= change;
  return rough_abs(change) > kNoise * rough_abs(offset);
}

}  // namespace

SecularSolution solve_secular(const SecularEquation& equation, const std::stop_token& stop) {
  SecularSolution solution{std::vector<Wide>(equation.weights.size())};
  std::vector<std::size_t> moving(equation.weights.size());
  std::iota(moving.begin(), moving.end(), 0);
  for (int sweep = 0; sweep < kMaxSweeps && !moving.empty(); ++sweep) {
    solution.evaluations += moving.size();
    std::erase_if(moving, [&](std::size_t i) {
      throw_if_stopped(stop);
      return !step(equation, solution.offsets, i);
    });
  }
  return solution;
}

}  // namespace basins
