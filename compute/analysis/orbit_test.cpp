#include "compute/analysis/orbit.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "compute/analysis/digits.h"
#include "compute/scene/scene_iteration.h"

namespace basins {
namespace {

using Fate = OrbitEnd::Fate;

struct Followed {
  OrbitEnd end;
  std::vector<std::string> iterates;
};

Followed follow(const Scene& scene, std::string_view start) {
  Followed orbit;
  orbit.end = follow_orbit(iteration_of(scene, read_formula(scene.formula)), scene,
                           DecimalComplex::parse(start), [&](int k, const Ball& z) {
                             EXPECT_EQ(k, std::ssize(orbit.iterates));
                             orbit.iterates.push_back(printed_digits(z).to_string());
                           });
  EXPECT_EQ(orbit.end.steps + 1, std::ssize(orbit.iterates));
  return orbit;
}

TEST(Orbit, EndsWhenRightToDoubleAccuracy) {
  const Followed orbit = follow({.formula = "z^2-2"}, "1");
  EXPECT_EQ(orbit.end.fate, Fate::kRoot);
  // 1, 3/2, 17/12, 577/408, 665857/470832.
  EXPECT_EQ(orbit.iterates,
            (std::vector<std::string>{"1", "1.5", "1.4166666666666667", "1.4142156862745098",
                                      "1.4142135623746899", "1.414213562373095"}));
}

TEST(Orbit, CountsAsEachRuleSays) {
  const auto steps = [](StopRule rule, double tolerance, std::string_view start) {
    return follow({.formula = "z^2-2", .stop = rule, .tolerance = tolerance}, start).end.steps;
  };
  EXPECT_EQ(steps(StopRule::kStep, 0.01, "1"), 3);
  EXPECT_EQ(steps(StopRule::kResidual, 0.01, "1"), 2);
  EXPECT_EQ(steps(StopRule::kRoot, 0.1, "1"), 1);
  EXPECT_EQ(steps(StopRule::kRoot, 0.1, "1.4"), 0);
  EXPECT_EQ(steps(StopRule::kStep, 0.1, "1.4"), 1);
  // The errors are 9e-25, 3e-49 and 3e-98 at steps 5, 6 and 7.
  EXPECT_EQ(steps(StopRule::kRoot, 1e-60, "1"), 7);
  EXPECT_EQ(follow({.formula = "z^2-2", .max_steps = 0}, "1").end.steps, 0);
}

TEST(Orbit, FindsCyclesButNotThoseThatRepel) {
  for (const char* start : {"0", "0.1+0.01i"}) {
    const OrbitEnd end = follow({.formula = "z^3-2z+2"}, start).end;
    EXPECT_EQ(end.fate, Fate::kCycle);
    EXPECT_EQ(end.period, 2);
  }
  EXPECT_EQ(follow({.formula = "z^3-2z+2", .max_steps = 51}, "0").iterates.back(), "1");
  // 1 and -1 form a cycle of z^3 - 5z, which multiplies distances by 36.
  EXPECT_EQ(follow({.formula = "z^3-5z"}, "1").end.fate, Fate::kCycle);
  EXPECT_EQ(follow({.formula = "z^3-5z"}, "1." + std::string(200, '0') + "1").end.fate,
            Fate::kRoot);
}

TEST(Orbit, TellsPolesAndRootsThatBinaryCannotHold) {
  const Followed to_pole = follow({.formula = "z^2+0.01"}, "0.1");
  EXPECT_EQ(to_pole.end.fate, Fate::kPole);
  EXPECT_EQ(to_pole.iterates, (std::vector<std::string>{"0.1", "0"}));
  EXPECT_EQ(follow({.formula = "z^2-0.2z+1"}, "0.1").end.fate, Fate::kPole);
  const OrbitEnd on_root = follow({.formula = "z^2-0.2z+0.01"}, "0.1").end;
  EXPECT_EQ(on_root.fate, Fate::kRoot);
  EXPECT_EQ(on_root.steps, 0);
}

TEST(Orbit, KeepsItsDigitsThroughCancellation) {
  EXPECT_EQ(follow({.formula = "z-1e-1000"}, "1").iterates.back(), "1e-1000");
  // The step is from z to (z - 1/z)/2.
  const std::string start = "1." + std::string(499, '0') + "1";
  EXPECT_EQ(follow({.formula = "z^2+1", .max_steps = 1}, start).iterates.back(), "1e-500");
  EXPECT_EQ(follow({.formula = "z^3-3z^2+3z-1"}, "2").end.steps, 91);
}

TEST(Orbit, FollowsAnyFormulaAndMethod) {
  EXPECT_EQ(follow({.formula = "sin z"}, "3").iterates.back(), "3.1415926535897932");
  const Followed secant = follow({.formula = "z e^z - 1", .method = "secant"}, "1");
  EXPECT_EQ(secant.end.fate, Fate::kRoot);
  EXPECT_TRUE(secant.iterates.back().starts_with("0.567143290409783"));
  EXPECT_EQ(follow({.formula = "sin z"}, "0.5").end.fate, Fate::kRoot);
  EXPECT_EQ(follow({.formula = "1/z"}, "1").end.fate, Fate::kEscaped);
}

TEST(Orbit, CopesWithHugeValuesOfTheFormula) {
  EXPECT_EQ(follow({.formula = "exp(z) - 2", .max_steps = 2}, "1e30").end.fate, Fate::kOutOfSteps);
  EXPECT_EQ(follow({.formula = "exp(z) - 2"}, "-1e30").end.fate, Fate::kEscaped);
  EXPECT_NE(follow({.formula = "z exp(-1/z^2)", .max_steps = 2}, "1e-20").end.fate, Fate::kRoot);
}

TEST(Orbit, EndsOnARootThatItMeetsInMidStep) {
  for (const char* formula : {"z - 1", "3z - 0.1"}) {
    const OrbitEnd end = follow({.formula = formula, .method = "kung-traub-8"}, "0.7").end;
    EXPECT_EQ(end.fate, Fate::kRoot) << formula;
    EXPECT_EQ(end.steps, 1);
  }
}

TEST(Orbit, TakesNeitherPolesNorFixedPointsForRoots) {
  const Followed on_pole = follow({.formula = "1/(z - 0.1) - 1"}, "0.1");
  EXPECT_EQ(on_pole.end.fate, Fate::kPole);
  EXPECT_EQ(on_pole.iterates, std::vector<std::string>{"0.1"});
  // Schroeder's method is drawn to poles as it is to roots.
  EXPECT_NE(follow({.formula = "tan z", .method = "schroeder"}, "1.5").end.fate, Fate::kRoot);
  const Followed fixed = follow({.formula = "z^2 - 1",
                                 .method = "chebyshev-halley",
                                 .parameters = {{"a", DecimalComplex::parse("3")}}},
                                "2.2");
  EXPECT_EQ(fixed.end.fate, Fate::kCycle);
  EXPECT_EQ(fixed.end.period, 1);
  EXPECT_TRUE(fixed.iterates.back().starts_with("2.2360679774997"));
}

TEST(Orbit, StaysRightInChaos) {
  // On the real axis z_k = cot(2^k t), where z_0 = cot t.
  constexpr int kSteps = 1500;
  constexpr slong kBits = 2000;
  Ball expected(2.0);
  acb_atan(expected.get(), expected.get(), kBits);
  acb_cot(expected.get(), times_power_of_two(expected, kSteps).get(), kBits);
  const Followed orbit = follow({.formula = "z^2+1", .max_steps = kSteps}, "0.5");
  EXPECT_EQ(orbit.end.fate, Fate::kOutOfSteps);
  EXPECT_EQ(orbit.iterates.back(), printed_digits(expected).to_string());
  EXPECT_EQ(follow({.formula = "z^2+1"}, "0.5").end.fate, Fate::kOutOfPrecision);
}

}  // namespace
}  // namespace basins
