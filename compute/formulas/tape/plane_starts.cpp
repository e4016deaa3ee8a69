#include "compute/formulas/tape/plane_starts.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/kernel/orbit_start.h"

namespace basins {
namespace {

Ball ball_of(kernel::Complex<float> z) {
  return Ball({z.re, z.im});
}

/// Turns Newton's step from one of the points into Aberth's.
Ball aberth_change(const Ball& step, std::span<const Ball> points, const Ball& own, slong bits) {
  Ball divisor(1.0);
  for (const Ball& other : points) {
    if (&other != &own) {
      divisor = subtract(divisor, divide(step, subtract(own, other, bits), bits), bits);
    }
  }
  return divide(step, divisor, bits);
}

}  // namespace

std::vector<Ball> starts_at(const Iteration& plane, std::span<const Ball> slots,
                            const Ball& parameter, slong bits) {
  const IterationCode& code = *plane.code;
  const auto improved = [&](const Ball& guess) {
    return evaluate(code.start, *plane.formula, slots, std::array{guess, parameter}, bits).back();
  };
  if (code.start_rounds == 1) {
    const Ball start = improved(parameter);
    return acb_is_finite(start.get()) != 0 ? std::vector{midpoint(start)} : std::vector<Ball>();
  }
  std::vector<Ball> points{code.start_count > 1 ? ball_of(kernel::kTurnOfGuesses) : parameter};
  while (std::ssize(points) < code.start_count) {
    points.push_back(midpoint(multiply(points.back(), points.front(), bits)));
  }
  // Towards a tight cluster of zeros a round gains only a bit or so.
  const slong most_rounds = code.start_rounds + (code.start_count > 1 ? bits : 0);
  bool moves = true;
  for (int round = 0; moves && round < most_rounds; ++round) {
    moves = false;
    for (Ball& z : points) {
      const Ball change = aberth_change(subtract(z, improved(z), bits), points, z, bits);
      // Right on a multiple zero the search divides 0 by 0.
      if (acb_is_finite(change.get()) != 0) {
        z = midpoint(subtract(z, change, bits));
        moves |= change.log2_abs() > std::max(z.log2_abs(), 0.0) - 0.6 * static_cast<double>(bits);
      }
    }
  }
  std::ranges::sort(points, [&](const Ball& a, const Ball& b) {
    const Ball turned = divide(subtract(a, b, bits), ball_of(kernel::kOrderOfStarts), bits);
    return arf_sgn(arb_midref(acb_realref(turned.get()))) < 0;
  });
  return plane.only_start ? std::vector{points.at(*plane.only_start)} : points;
}

std::vector<Iteration> by_start(const Iteration& plane) {
  if (plane.only_start || plane.code->start_count <= 1) {
    return {plane};
  }
  std::vector<Iteration> planes(plane.code->start_count, plane);
  for (int k = 0; k < plane.code->start_count; ++k) {
    planes[k].only_start = k;
  }
  return planes;
}

}  // namespace basins
