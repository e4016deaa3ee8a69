#include "compute/measures/analysis/landmarks.h"

#include <algorithm>
#include <span>

#include "compute/formulas/algebra/find_zeros.h"
#include "compute/formulas/tape/ball_orbit.h"
#include "compute/measures/analysis/digits.h"
#include "compute/measures/analysis/traced_orbit.h"
#include "compute/measures/analysis/zero_search.h"

namespace basins {
namespace {

bool coincide(const Ball& a, const Ball& b) {
  constexpr double kBits = 36;
  return subtract(a, b, FLINT_BITS).log2_abs() < std::max(a.log2_abs(), -kBits) - kBits;
}

Factor second_derivative(const Polynomial& polynomial, const std::stop_token& stop) {
  if (are_all_exact(polynomial.factors())) {
    return Factor(exact_product(polynomial.factors(), stop).derivative().derivative());
  }
  return {[polynomial](slong bits) {
            return ball_product(polynomial.factors(), bits).derivative(bits).derivative(bits);
          },
          polynomial.degree() - 2};
}

/// The derivative of Newton's map is f f'' / f'^2.
std::vector<Zero> newtons_free_critical_points(const SolvedPolynomial& solved,
                                               const std::stop_token& stop) {
  if (solved.polynomial.degree() < 3) {
    return {};
  }
  const Factor bend = second_derivative(solved.polynomial, stop);
  WorkBudget budget;
  std::vector<Zero> points;
  for (const FoundZero& found :
       find_zeros(separate_roots({&bend, 1}, stop).factors, {}, budget, stop)) {
    const auto is_here = [&](const Zero& other) { return coincide(found.zero.value, other.value); };
    if (std::ranges::none_of(solved.roots, is_here) &&
        std::ranges::none_of(solved.poles, is_here)) {
      points.push_back(found.zero);
    }
  }
  return points;
}

Landmarks search_view(const Iteration& iteration, const ZeroSearch& search) {
  if (iteration.code->has_memory() || !iteration.code->is_analytic()) {
    return {};
  }
  const BallOrbit orbit(iteration, search.bits());

  const auto is_root = [&](const Ball& z) {
    const std::vector<Ball> here = orbit.outputs({z});
    const Ball& value = here[IterationCode::kFOutput];
    // Right on a multiple root the quotient has no value.
    return acb_contains_zero(value.get()) != 0 ||
           search.is_negligible(
               divide(value, here[IterationCode::kDerivativeOutput], search.bits()));
  };

  Landmarks landmarks;
  for (const Zero& zero :
       search.find(search.derivative([&](const Ball& z) { return orbit.step({z}).front(); }))) {
    if (zero.multiplicity < -1) {
      landmarks.poles.push_back({zero.value, -zero.multiplicity - 1});
    } else if (zero.multiplicity > 0 && !is_root(zero.value)) {
      landmarks.free_critical_points.push_back(zero);
    }
  }
  return landmarks;
}

void add_cycle_from(const DecimalComplex& start, const Iteration& iteration,
                    std::vector<std::vector<Ball>>& cycles, const std::stop_token& stop) {
  constexpr int kMostSteps = 3000;
  const TracedOrbit orbit = trace_orbit(iteration, Scene(), start, kMostSteps, stop);
  if (orbit.end.period == 0 || orbit.end.passes_infinity) {
    return;
  }
  const auto is_known = [&](const std::vector<Ball>& cycle) {
    return std::ranges::any_of(cycle,
                               [&](const Ball& z) { return coincide(z, orbit.iterates.back()); });
  };
  if (std::ranges::none_of(cycles, is_known)) {
    const auto lap = std::span(orbit.iterates).last(orbit.end.period);
    cycles.emplace_back(lap.begin(), lap.end());
  }
}

/// An exact critical orbit may land right on a repelling cycle; one beside it does not.
DecimalComplex just_beside(const Ball& point) {
  const Ball aside =
      multiply(power_of_two(std::max(point.log2_abs(), 0.0) - 40), Ball({0.6, 0.8}), FLINT_BITS);
  return printed_digits(add(point, aside, FLINT_BITS));
}

}  // namespace

bool landmarks_are_complete(const Iteration& iteration) {
  return iteration.is_newton && iteration.formula->solved;
}

Landmarks find_landmarks(const Iteration& iteration, const Viewport& viewport,
                         const std::stop_token& stop) {
  Landmarks landmarks;
  std::vector<DecimalComplex> starts;
  if (landmarks_are_complete(iteration)) {
    const SolvedPolynomial& solved = iteration.formula->solved.value();
    landmarks = {solved.poles, newtons_free_critical_points(solved, stop)};
  } else {
    constexpr int kFurtherStarts = 40;
    landmarks = search_view(iteration, ZeroSearch(viewport, stop));
    starts = lattice_over(viewport, kFurtherStarts);
  }
  for (const Zero& point : landmarks.free_critical_points) {
    starts.push_back(just_beside(point.value));
  }
  for (const DecimalComplex& start : starts) {
    add_cycle_from(start, iteration, landmarks.cycles, stop);
  }
  return landmarks;
}

}  // namespace basins
