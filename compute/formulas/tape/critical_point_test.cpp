#include "compute/formulas/tape/critical_point.h"

#include <gtest/gtest.h>

#include <array>
#include <complex>

#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/formulas/tape/lowering.h"
#include "compute/formulas/tape/plane_starts.h"

namespace basins {
namespace {

constexpr slong kBitsOfStarts = 600;

/// A method of "" makes the formula a map.
Iteration plane_for(const char* formula, std::string_view method, const char* pixel,
                    const char* start = "") {
  const Parameters values{{"c", DecimalComplex::parse("0.3+i")}, {"m", {Decimal(5.0), {}}}};
  return lower(method.empty() ? *map_method() : *built_in_method(method),
               (method.empty() ? read_map : read_formula)(formula, values, {}), values,
               PixelParameter{pixel, start});
}

std::vector<Ball> starts_of(const Iteration& plane, std::complex<double> c) {
  return starts_at(plane, plane.slots(kBitsOfStarts), Ball(c), kBitsOfStarts);
}

/// log2 of the step's derivative, by a difference.
double log2_slope_of_step(const Iteration& plane, const Ball& z, std::complex<double> c) {
  const auto next = [&](const Ball& from) {
    return evaluate(plane.code->step, *plane.formula, plane.slots(kBitsOfStarts),
                    std::array{from, Ball(c)}, kBitsOfStarts)[IterationCode::kFirstStateOutput];
  };
  const Ball beside = midpoint(add(z, power_of_two(-200), kBitsOfStarts));
  return subtract(next(beside), next(z), kBitsOfStarts).log2_abs() + 200;
}

TEST(CriticalPoints, AreAllThereAreAndEachIsOne) {
  struct Family {
    const char* formula;
    const char* method;
    const char* pixel;
    int count;
  };
  // Newton's are the n - 2 zeros of f'', and Chebyshev has 2n - 4. On z^2 - 1
  // the Chebyshev-Halley and King's families have one pair each.
  for (const auto& [formula, method, pixel, count] :
       std::vector<Family>{{"(z - c)(z - 1)(z + 0.25i)(z - 2 - i)(z + 3)", "newton", "c", 3},
                           {"(z - c)(z - 1)(z + 1)(z - i)(z + i)", "newton", "c", 1},
                           {"(z - c)(z - i)^3(z + 1)", "newton", "c", 2},
                           {"z^4 + pi z^2 + exp(c) z + sqrt(2)", "newton", "c", 2},
                           {"z^3 + (c-1)z - c", "halley", "c", 2},
                           {"z^4 + c z^2 + z + 1", "chebyshev", "c", 4},
                           {"z^2 - 1", "chebyshev-halley", "a", 2},
                           {"z^2 - 1", "king", "b", 2},
                           {"z^3 - 1", "relaxed", "a", 3},
                           {"z^3 - 1", "nova", "c", 3},
                           {"z^5 + m c", "", "c", 1},
                           {"z^3 + c/z^2", "", "c", 5}}) {
    const Iteration plane = plane_for(formula, method, pixel);
    EXPECT_EQ(plane.critical_points, count) << formula << " by " << method;
    for (const std::complex<double> c : {std::complex(0.7, -0.4), {-31, 17}}) {
      const std::vector<Ball> starts = starts_of(plane, c);
      ASSERT_EQ(std::ssize(starts), plane.critical_points);
      for (std::size_t k = 0; k < starts.size(); ++k) {
        EXPECT_LT(log2_slope_of_step(plane, starts[k], c), -100) << formula << " by " << method;
        EXPECT_TRUE(k == 0 || subtract(starts[k], starts[k - 1], 64).log2_abs() > -20) << formula;
      }
    }
  }
}

TEST(CriticalPoints, IncludeTheImageOfACriticalInfinity) {
  const std::vector<Ball> starts = starts_of(plane_for("1 + c/z^2", "", "c"), 2);
  ASSERT_EQ(starts.size(), 1);
  EXPECT_EQ(starts.front().to_complex(), 1.0);
}

TEST(CriticalPoints, LeaveOutOrbitsThatMeetAPoleForEveryValue) {
  // Infinity and 0 make a cycle in the first. In the second, 2 leads through both to c.
  for (const auto& [map, start] : {std::pair{"c/(z^2 + 2z)", -1.0}, {"c (1 - 2/z)^2", 7.0}}) {
    const std::vector<Ball> starts = starts_of(plane_for(map, "", "c"), 7);
    ASSERT_EQ(starts.size(), 1) << map;
    EXPECT_EQ(starts.front().to_complex(), start);
  }
}

TEST(CriticalPoints, KeepTheirNumbersWhereEachHasAFormula) {
  const Iteration first = plane_for("z^3 - 3c^2 z + 1", "", "c", "critical0");
  const Iteration second = plane_for("z^3 - 3c^2 z + 1", "", "c", "Critical 1");
  const std::complex<double> sign = starts_of(first, 1).at(0).to_complex();
  for (const std::complex<double> c : {std::complex(-2.0), {0, 1}, {0, -1}}) {
    EXPECT_LT(std::abs(starts_of(first, c).at(0).to_complex() - sign * c), 1e-15);
    EXPECT_LT(std::abs(starts_of(second, c).at(0).to_complex() + sign * c), 1e-15);
  }
}

TEST(CriticalPoints, AreOneOfTooMany) {
  const Iteration plane = plane_for("z^90 + c z^45 + z + 1", "newton", "c");
  EXPECT_EQ(plane.critical_points, 46);
  EXPECT_THROW(plane_for("z^90 + c z^45 + z + 1", "newton", "c", "critical5"), InputError);
  EXPECT_LT(log2_slope_of_step(plane, starts_of(plane, {1, 1}).at(0), {1, 1}), -100);
}

}  // namespace
}  // namespace basins
