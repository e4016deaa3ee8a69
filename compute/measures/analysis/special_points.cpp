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
  int multiplicity = 1;
};

std::vector<WrittenZero> zeros_of_polynomial(const std::string& text) {
  std::vector<WrittenZero> zeros;
  if (!text.empty()) {
    const std::shared_ptr<const Formula> formula = read_formula(text);
    const SolvedPolynomial& solved = formula->solved.value();
    for (const Zero& zero : solved.roots) {
      zeros.push_back({printed_digits(solved.polynomial, zero), zero.multiplicity});
    }
  }
  return zeros;
}

/// A pole has a negative multiplicity.
std::vector<WrittenZero> zeros_in_view(const ZeroSearch& search,
                                       const ZeroSearch::Function& function, const View& view) {
  constexpr int kDigitsBelowWidth = 12;
  std::vector<WrittenZero> zeros;
  for (const Zero& zero : search.find(function)) {
    zeros.push_back(
        {DecimalComplex::from_ball(zero.value, view.width.leading_place() - kDigitsBelowWidth),
         zero.multiplicity});
  }
  std::ranges::sort(
      zeros, {}, [](const WrittenZero& zero) { return std::pair(zero.place.re, zero.place.im); });
  return zeros;
}

class PointTests {
 public:
  explicit PointTests(const Iteration& iteration)
      : iteration_(iteration), orbit_(iteration, kBits) {}

  /// The step is taken beside a point, since right on a root it may divide 0 by 0.
  [[nodiscard]] std::complex<double> slope_at(const Ball& z, double log2_offset) const {
    const Ball near = point_beside(z, log2_offset);
    const Ball far = point_beside(z, log2_offset + 1);
    return divide(subtract(step(far), step(near), kBits), subtract(far, near, kBits), kBits)
        .to_complex();
  }

  [[nodiscard]] FixedPoint fixed_point(const DecimalComplex& place) const {
    const Ball z = place.to_ball(kBits);
    return {place, slope_at(z, log2_own_scale(z) - kOffsetBits), is_root(place)};
  }

  [[nodiscard]] bool is_root(const DecimalComplex& place) const {
    constexpr double kSameBits = 30;
    const Ball z = place.to_ball(kBits);
    const std::vector<Ball> values =
        orbit_.outputs({point_beside(z, log2_own_scale(z) - kOffsetBits)});
    const Ball correction =
        divide(values[IterationCode::kFOutput], values[IterationCode::kDerivativeOutput], kBits);
    // The correction is small beside a pole of f too.
    return !iteration_.formula->is_map && correction.log2_abs() < log2_own_scale(z) - kSameBits &&
           Prover(iteration_).root_near(z).has_value();
  }

 private:
  static constexpr slong kBits = 2048;
  static constexpr double kOffsetBits = 54;

  [[nodiscard]] Ball step(const Ball& z) const { return orbit_.step({z}).front(); }

  const Iteration& iteration_;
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
    fixed = zeros_of_polynomial(exact->fixed);
    critical = zeros_of_polynomial(exact->critical);
    for (const auto& [place, order] : zeros_of_polynomial(exact->poles)) {
      critical.push_back({place, -order - 1});
    }
  } else {
    const ZeroSearch search(scene.viewport(), {});
    const BallOrbit orbit(iteration, search.bits());
    const auto step = [&](const Ball& z) { return orbit.step({z}).front(); };
    fixed = zeros_in_view(
        search, [&](const Ball& z) { return subtract(step(z), z, search.bits()); },
        scene.view.flat());
    critical = zeros_in_view(search, search.derivative(step), scene.view.flat());
  }
  for (const auto& [place, multiplicity] : fixed) {
    if (multiplicity > 0) {
      points.fixed.push_back(tests.fixed_point(place));
    }
  }
  if (exact && exact->growth > 0) {
    constexpr double kLog2Far = 200;
    const Ball far = power_of_two(kLog2Far);
    points.fixed.push_back(
        {std::nullopt, exact->growth > 1 ? 0 : 1.0 / tests.slope_at(far, kLog2Far - 10)});
  }
  std::ranges::stable_partition(points.fixed, &FixedPoint::is_root);
  for (const auto& [place, multiplicity] : critical) {
    if (multiplicity > 0) {
      points.critical.push_back({place, multiplicity, tests.is_root(place)});
    } else if (multiplicity < -2) {
      points.critical.push_back({place, -multiplicity - 2, false, true});
    }
  }
  return points;
}

}  // namespace basins
