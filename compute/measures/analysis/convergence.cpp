#include "compute/measures/analysis/convergence.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/formulas/limit/ball_sizes.h"
#include "compute/formulas/tape/ball_orbit.h"

namespace basins {
namespace {

std::optional<Magnitude> magnitude_of(const Ball& value) {
  constexpr double kBitsOfFigure = 24;
  constexpr double kDigitsOfBit = std::numbers::ln2 / std::numbers::ln10;
  if (!has_value(value)) {
    return std::nullopt;
  }
  if (is_accurate(value, kBitsOfFigure, -HUGE_VAL) || acb_is_zero(value.get()) != 0) {
    return Magnitude{kDigitsOfBit * value.log2_abs()};
  }
  return Magnitude{std::ceil(kDigitsOfBit * (std::max(log2_radius(value), value.log2_abs()) + 2)),
                   true};
}

Convergence convergence_in(const BallOrbit& orbit, const DecimalComplex& start, int steps) {
  Convergence found;
  BallOrbit::State state = orbit.start(start.to_ball(orbit.bits()));
  for (int k = 0; k < steps; ++k) {
    BallOrbit::State next = orbit.step(state);
    const std::optional<Magnitude> step =
        magnitude_of(subtract(next.front(), state.front(), orbit.bits()));
    if (!step) {
      break;
    }
    found.steps.push_back(*step);
    state = std::move(next);
  }
  found.residual = magnitude_of(orbit.outputs(state)[IterationCode::kFOutput]);
  return found;
}

bool is_measured(const Magnitude& size) {
  return !size.is_bound && std::isfinite(size.log10);
}

}  // namespace

Convergence follow_convergence(const Iteration& iteration, const DecimalComplex& start, int steps) {
  constexpr slong kFirstBits = 512;
  constexpr slong kLastBits = 1 << 21;
  // No method gains more than this many times the digits that it has.
  constexpr double kHighestOrder = 256;
  Convergence found;
  for (slong bits = kFirstBits; bits <= kLastBits; bits *= 2) {
    found = convergence_in(BallOrbit(iteration, bits), start, steps);
    double digits = 10;
    for (const Magnitude& step : found.steps) {
      digits = is_measured(step) ? std::max(digits, -step.log10) : digits;
    }
    const bool is_complete = std::ssize(found.steps) == steps && found.residual &&
                             !found.residual->is_bound &&
                             std::ranges::none_of(found.steps, &Magnitude::is_bound);
    if (is_complete || static_cast<double>(bits) > kHighestOrder * digits * std::log2(10)) {
      break;
    }
  }
  const std::vector<Magnitude>& d = found.steps;
  if (const auto k = std::ranges::find_if_not(d, is_measured) - d.begin() - 1; k >= 2) {
    const double order = (d[k].log10 - d[k - 1].log10) / (d[k - 1].log10 - d[k - 2].log10);
    found.order = std::isfinite(order) ? std::optional(order) : std::nullopt;
  }
  return found;
}

}  // namespace basins
