#include "compute/measures/analysis/special_points.h"

#include <algorithm>
#include <cmath>

#include "compute/formulas/limit/ball_sizes.h"
#include "compute/formulas/limit/prover.h"
#include "compute/formulas/tape/ball_orbit.h"
#include "compute/formulas/tape/critical_point.h"
#include "compute/measures/analysis/digits.h"
#include "compute/measures/analysis/zero_search.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

struct WrittenZero {
  DecimalComplex place;
  /// Negative for a pole.
  int multiplicity = 1;
  /// The same place, to about this many bits.
  Ball value;
  double right_bits = 0;
};

constexpr slong kPointBits = 4096;

/// Each of Newton's steps about doubles the 60 right bits.
WrittenZero sharpened(const Polynomial& polynomial, const Zero& zero) {
  constexpr double kBitsAfter = 200;
  Ball z = midpoint(zero.value);
  for (int count = 0; count < 3; ++count) {
    const Polynomial::Value here = polynomial.evaluate(z, kPointBits);
    const Ball step =
        multiply(divide(here.f, here.derivative, kPointBits), Ball(zero.multiplicity), kPointBits);
    z = has_value(step) ? midpoint(subtract(z, step, kPointBits)) : z;
  }
  return {printed_digits(polynomial, zero), zero.multiplicity, z, kBitsAfter};
}

std::vector<WrittenZero> zeros_of_polynomial(const std::string& text) {
  std::vector<WrittenZero> zeros;
  if (!text.empty()) {
    const std::shared_ptr<const Formula> formula = read_formula(text);
    const SolvedPolynomial& solved = formula->solved.value();
    for (const Zero& zero : solved.roots) {
      zeros.push_back(sharpened(solved.polynomial, zero));
    }
  }
  return zeros;
}

std::vector<WrittenZero> zeros_and_poles(const RationalStep::Quotient& quotient) {
  std::vector<WrittenZero> all = zeros_of_polynomial(quotient[0]);
  for (WrittenZero& pole : zeros_of_polynomial(quotient[1])) {
    const auto same = std::ranges::find_if(all, [&](const WrittenZero& zero) {
      return log2_gap(zero.value, pole.value) < log2_own_scale(pole.value) - pole.right_bits;
    });
    if (same != all.end()) {
      same->multiplicity -= pole.multiplicity;
    } else {
      pole.multiplicity *= -1;
      all.push_back(std::move(pole));
    }
  }
  return all;
}

std::vector<WrittenZero> zeros_in_view(const ZeroSearch& search,
                                       const ZeroSearch::Function& function, const View& view) {
  constexpr int kDigitsBelowWidth = 12;
  constexpr double kBitsOfSearch = 54;
  std::vector<WrittenZero> zeros;
  for (const Zero& zero : search.find(function)) {
    zeros.push_back(
        {DecimalComplex::from_ball(zero.value, view.width.leading_place() - kDigitsBelowWidth),
         zero.multiplicity, midpoint(zero.value), kBitsOfSearch});
  }
  std::ranges::sort(
      zeros, {}, [](const WrittenZero& zero) { return std::pair(zero.place.re, zero.place.im); });
  return zeros;
}

class PointTests {
 public:
  explicit PointTests(const Iteration& iteration) : prover_(iteration), orbit_(iteration, kBits) {}

  /// The step is taken beside a point, since right on a root it may divide 0 by 0.
  [[nodiscard]] std::complex<double> slope_at(const Ball& z, double log2_offset) const {
    const Ball near = point_beside(z, log2_offset);
    const Ball far = point_beside(z, log2_offset + 1);
    return divide(subtract(step(far), step(near), kBits), subtract(far, near, kBits), kBits)
        .to_complex();
  }

  [[nodiscard]] FixedPoint fixed_point(const WrittenZero& zero) const {
    return {zero.place, slope_at(zero.value, log2_own_scale(zero.value) - zero.right_bits),
            is_root(zero)};
  }

  [[nodiscard]] bool is_root(const WrittenZero& zero) const {
    constexpr double kSameBits = 30;
    const Ball& z = zero.value;
    const std::vector<Ball> values =
        orbit_.outputs({point_beside(z, log2_own_scale(z) - zero.right_bits)});
    const Ball correction =
        divide(values[IterationCode::kFOutput], values[IterationCode::kDerivativeOutput], kBits);
    // The correction is small beside a pole of f too.
    return !prover_.iteration().formula->is_map &&
           correction.log2_abs() < log2_own_scale(z) - std::max(kSameBits, zero.right_bits / 2) &&
           prover_.root_near(z).has_value();
  }

 private:
  static constexpr slong kBits = kPointBits;

  [[nodiscard]] Ball step(const Ball& z) const { return orbit_.step({z}).front(); }

  Prover prover_;
  BallOrbit orbit_;
};

}  // namespace

SpecialPoints find_special_points(const Scene& scene, const Iteration& iteration) {
  if (iteration.code->has_memory() || !iteration.code->is_analytic()) {
    throw InputError(
        "these points belong to a step that is an analytic function of z alone, with no memory");
  }
  const std::optional<RationalStep> exact =
      rational_step(*method_of(scene), *iteration.formula, parameters_in_effect(scene));
  const PointTests tests(iteration);
  SpecialPoints points{.are_complete = exact.has_value()};
  std::vector<WrittenZero> fixed;
  // Those of R'. A pole of R of order n is one of R' of order n + 1.
  std::vector<WrittenZero> critical;
  if (exact) {
    fixed = zeros_and_poles(exact->move);
    critical = zeros_and_poles(exact->slope);
  } else {
    const ZeroSearch search(scene.viewport(), {});
    const BallOrbit orbit(iteration, search.bits());
    const auto step = [&](const Ball& z) { return orbit.step({z}).front(); };
    fixed = zeros_in_view(
        search, [&](const Ball& z) { return subtract(step(z), z, search.bits()); },
        scene.view.flat());
    critical = zeros_in_view(search, search.derivative(step), scene.view.flat());
  }
  for (const WrittenZero& zero : fixed) {
    if (zero.multiplicity > 0) {
      points.fixed.push_back(tests.fixed_point(zero));
    }
  }
  if (exact && exact->growth > 0) {
    constexpr double kLog2Far = 1e5;
    const Ball far = power_of_two(kLog2Far);
    points.fixed.push_back(
        {std::nullopt, exact->growth > 1 ? 0 : 1.0 / tests.slope_at(far, kLog2Far - 10)});
  }
  std::ranges::stable_partition(points.fixed, &FixedPoint::is_root);
  for (const WrittenZero& zero : critical) {
    if (zero.multiplicity > 0) {
      points.critical.push_back({zero.place, zero.multiplicity, tests.is_root(zero)});
    } else if (zero.multiplicity < -2) {
      points.critical.push_back({zero.place, -zero.multiplicity - 2, false, true});
    }
  }
  return points;
}

}  // namespace basins
