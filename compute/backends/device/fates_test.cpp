// What becomes of orbits that reach no root, or a root that is hard to tell, and how they are
// drawn.

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/kernel/antialias.h"
#include "compute/plans/dive/dive.h"

namespace basins {
namespace {

class Fates : public EveryBackend {
 protected:
  static Scene scene_by(const char* method, const char* formula, const char* width) {
    Scene scene = scene_of(formula, "0.013+0.007i", width, {48, 27});
    scene.method = method;
    scene.samples = 1;
    return scene;
  }

  static Scene map_of(const char* map, const char* c, const char* width) {
    Scene scene = scene_by("newton", map, width);
    scene.is_map = true;
    scene.parameters["c"] = DecimalComplex::parse(c);
    return scene;
  }

  static Scene nova() {
    Scene scene = scene_by("nova", "z^3 - 1", "4");
    scene.parameters["c"] = DecimalComplex::parse("0.2+0.1i");
    return scene;
  }

  /// As the picture has them, before the host has looked at any limit.
  std::vector<kernel::RawResult> drawn(const Scene& scene) {
    const FramePlan plan = Planner().plan(scene);
    std::vector<kernel::RawResult> results(scene.size.area());
    backend_for(plan).trace(plan, {0, 0, scene.size.width, scene.size.height}, results, {});
    return results;
  }

  double share_of(kernel::Outcome outcome, const Scene& scene) {
    const auto count = std::ranges::count_if(drawn(scene), [&](const kernel::RawResult& result) {
      return std::min(result.root, 0) == outcome;
    });
    return static_cast<double>(count) / static_cast<double>(scene.size.area());
  }

  std::vector<PixelResult> listed(const Scene& scene) {
    const FramePlan plan = Planner().plan(scene);
    return trace_frame(backend_for(plan), plan).results;
  }

  std::size_t count_roots(const Scene& scene) {
    std::set<int> roots{-1};
    for (const PixelResult& result : listed(scene)) {
      roots.insert(result.root);
    }
    return roots.size() - 1;
  }

  std::vector<Rgba8> painted(const Scene& scene) {
    return paint_frame(backend(), Planner().plan(scene)).image.pixels;
  }

  /// In a view of one ordinary pixel.
  kernel::RawResult drawn_from(const char* start, const char* method, const char* formula) {
    Scene scene = scene_of(formula, start, "0.003", {1, 1});
    scene.method = method;
    return drawn(scene).front();
  }

  Rgba8 colour_at(Scene scene, std::complex<double> start) {
    scene.view = {{Decimal(start.real()), Decimal(start.imag())}, Decimal(1e-5)};
    scene.size = {1, 1};
    return painted(scene).front();
  }

  static int distance_of(Rgba8 a, Rgba8 b) {
    int greatest = 0;
    for (int channel = 0; channel < 3; ++channel) {
      greatest = std::max(greatest, std::abs(static_cast<int>(kernel::channel_of(a, channel) -
                                                              kernel::channel_of(b, channel))));
    }
    return greatest;
  }

  static double share_lit(const std::vector<Rgba8>& pixels) {
    const auto lit = std::ranges::count_if(pixels, [](Rgba8 c) { return distance_of(c, 0) > 110; });
    return static_cast<double>(lit) / static_cast<double>(pixels.size());
  }

  static double share_of_commonest(const std::vector<Rgba8>& pixels) {
    std::map<Rgba8, int> counts;
    int most = 0;
    for (const Rgba8 pixel : pixels) {
      most = std::max(most, ++counts[pixel]);
    }
    return most / static_cast<double>(pixels.size());
  }
};
INSTANTIATE_TEST_SUITE_P(On, Fates, EveryBackend::each_device(), EveryBackend::name_of);

TEST_P(Fates, ASmallCorrectionIsNoRoot) {
  for (const char* formula : {"exp(exp(z))", "exp(1/z)", "exp(1/z^3)", "exp(-z^6)"}) {
    for (const char* method : {"newton", "halley", "steffensen"}) {
      EXPECT_EQ(share_of(kernel::kRoot, scene_by(method, formula, "6")), 0) << formula << method;
    }
  }
  EXPECT_EQ(count_roots(scene_by("steffensen", "(z^3-1) exp(-z^4)", "6")), 3);
  EXPECT_EQ(count_roots(scene_by("newton", "(z^3-1)^50 exp(z)", "3")), 3);
}

TEST_P(Fates, RoundingErrorsThrowNoOrbitOutOfARoot) {
  for (const char* method : {"king", "kung-traub", "kung-traub-8"}) {
    Scene scene = scene_by(method, "sin(z)", "1");
    scene.view.center = DecimalComplex::parse("6.3");
    EXPECT_EQ(share_of(kernel::kRoot, scene), 1) << method;
    EXPECT_EQ(count_roots(scene), 1) << method;
  }
  for (const char* method : {"newton", "schroeder", "halley"}) {
    Scene scene = scene_by(method, "cos(z) - 1 + z^2/2", "2");
    EXPECT_EQ(share_of(kernel::kRoot, scene), 1) << method;
    scene.tolerance = 1e-12;
    EXPECT_EQ(share_of(kernel::kRoot, scene), 1) << method;
    scene = scene_by(method, "cos(z) - 1", "1");
    scene.view.center = DecimalComplex::parse("628.3");
    EXPECT_EQ(share_of(kernel::kRoot, scene), 1) << method;
  }
}

TEST_P(Fates, NewtonHasNoFalseFixedPoints) {
  for (const char* formula : {"z^(1+i)", "sin(z)(z - 3.14)"}) {
    EXPECT_GT(share_of(kernel::kRoot, scene_by("newton", formula, "8")), 0.998) << formula;
  }
  EXPECT_EQ(share_of(kernel::kFixedPoint, scene_by("newton", "exp(z^2 + 7z - 30) - 1", "6")), 0);
}

TEST_P(Fates, CloseRootsStayDistinct) {
  for (const double gap : {1e-3, 1e-6, 1e-9}) {
    Scene scene = scene_by("newton", "(z - 1)(z - 1 - d) exp(z)", "1");
    scene.parameters["d"] = {Decimal(gap)};
    scene.view = {{Decimal(1 + gap / 2), Decimal(gap / 100)}, Decimal(4 * gap)};
    const std::vector<PixelResult> results = listed(scene);
    for (int k = 0; k < std::ssize(results); ++k) {
      const bool is_left = k % scene.size.width < scene.size.width / 2;
      ASSERT_EQ(results[k].root, is_left ? 0 : 1) << gap;
    }
    const std::vector<Rgba8> colours = painted(scene);
    EXPECT_GT(distance_of(colours.front(), colours[scene.size.width - 1]), 25) << gap;
  }
}

TEST_P(Fates, AStepThatCancelsAllItsDigitsYieldsNoRoot) {
  Scene scene = scene_by("chebyshev", "(z^3 - 1)/(z^2 + 0.5)", "0.01");
  EXPECT_EQ(share_of(kernel::kCycle, scene), 1);
  scene = scene_by("muller", "z^5 + z^2 - z + 1", "4");
  EXPECT_TRUE(Planner().plan(scene).in_double());
}

TEST_P(Fates, NoRootIsChosenByRoundingErrors) {
  // Its second square root lies within 1e-18 of the cut.
  Scene scene = scene_of("z^3 - 1", "6e-13-1e-12i", "1e-13", {4, 4});
  scene.method = "euler";
  EXPECT_EQ(share_of(kernel::kUndecided, scene), 1);
  // There either side of the cut leads to the only root.
  EXPECT_EQ(share_of(kernel::kRoot, scene_by("euler", "(z - 1)^3", "4")), 1);
  // These steps are huge because f is, and lose nothing.
  for (const char* method : {"king", "chebyshev", "traub"}) {
    EXPECT_EQ(share_of(kernel::kUndecided, scene_by(method, "z^8 - 1", "4")), 0) << method;
  }
  // It creeps to the left, where z + f(z) is z in double.
  EXPECT_EQ(drawn_from("2.536357-0.585663i", "steffensen", "(z - 1)^4 exp(z)").root,
            kernel::kUndecided);
  // After a jump to 60+85i and back, two iterates are equal in double.
  EXPECT_EQ(drawn_from("2.531405-0.647875i", "muller", "exp(z) - 1").root, kernel::kUndecided);
}

TEST_P(Fates, AHaltPutsOnlyLostBitsInDoubt) {
  // These orbits land 0.001 from a repelling point, which costs double nothing.
  Scene scene =
      scene_of("z^3 - 2z + 2", "-0.7214024970698239-0.6559551155419422i", "2e-9", {24, 24});
  scene.method = "schroeder";
  scene.tolerance = 1e-4;
  EXPECT_EQ(share_of(kernel::kRoot, scene), 1);
  // This one comes back to an iterate from a jump, and then goes on to a root.
  EXPECT_NE(drawn_from("-0.00029050576+0.382911721223i", "secant", "(z^3 - 1) exp(-z^2)").root,
            kernel::kCycle);
}

TEST_P(Fates, FloatHandsOverBeforeItGoesAstray) {
  const auto miss = [](const kernel::RawResult& result, std::complex<double> root) {
    return result.root < kernel::kRoot ? 1 : std::abs(to_standard(result.limit) - root);
  };
  // A divisor comes near to the greatest float.
  EXPECT_LT(miss(drawn_from("-0.764545+0.947932i", "kung-traub-8", "z^8 + 15z^4 - 16"), {0, 1}),
            1e-3);
  // The first step lands beside the repelling origin.
  EXPECT_LT(
      miss(drawn_from("-1.714307-2.033252i", "schroeder", "z^(4+3i) - 1"), {-0.09425, -0.20029}),
      1e-3);
}

TEST_P(Fates, AnOrbitThatIsThrownFarMayReturn) {
  // One overflows float in mid-step. The other flees twice, to 1e38.
  for (const auto& [start, b] :
       {std::pair{"1.1468631+0.8785452i", "1.377150827874667-0.151483146377908i"},
        {"-0.0513089056-0.36243712479i", "1.32818617689597+0.207000708947036i"}}) {
    Scene scene = scene_of("z^(4+3i) - 1", start, "1e-3", {1, 1});
    scene.method = "king";
    scene.parameters["b"] = DecimalComplex::parse(b);
    EXPECT_NE(drawn(scene).front().root, kernel::kEscaped) << start;
  }
  // From far to the left, c exp(z) leads to 0 and cancels nothing.
  EXPECT_LT(share_of(kernel::kUndecided, map_of("c exp(z)", "0.3", "10")), 0.002);
}

TEST_P(Fates, CountsAtAMultipleRootOutlastRoundingErrors) {
  // Steffensen's z + f(z) is z in double long before these end. The counts are from `basins orbit`.
  for (const auto& [formula, start, tolerance, steps] :
       {std::tuple{"(z - 1)^4 exp(z)", "0.553606+0.077542i", 1e-5, 33},
        {"(z - 1)^3 (z + 1)(z - i)^2", "0.217197+0.029652i", 1e-7, 35}}) {
    Scene scene = scene_of(formula, start, "1e-3", {1, 1});
    scene.method = "steffensen";
    scene.tolerance = tolerance;
    EXPECT_EQ(listed(scene).front().steps, steps) << formula;
  }
}

TEST_P(Fates, TheRuleSetsTheCountAndNotTheFate) {
  Scene scene = scene_by("relaxed", "z^3 - 1", "1");
  scene.view.center = DecimalComplex::parse("2");
  scene.size = {1, 1};
  scene.parameters["a"] = DecimalComplex::parse("0.01");
  scene.tolerance = 1e-3;
  double z = 2;
  int steps = 0;
  for (double step = 1; step >= 1e-3; ++steps) {
    step = 0.01 * (z * z * z - 1) / (3 * z * z);
    z -= step;
  }
  const PixelResult result = listed(scene).front();
  EXPECT_GE(result.root, 0);
  EXPECT_EQ(result.steps, steps);
  EXPECT_NEAR(result.z.real(), z, 1e-12);

  // The start is a root, but Nova does not stay there.
  scene = nova();
  scene.view = {DecimalComplex::parse("1"), Decimal(1e-9)};
  scene.stop = StopRule::kResidual;
  scene.tolerance = 1e-3;
  EXPECT_EQ(share_of(kernel::kFixedPoint, scene), 1);
}

TEST_P(Fates, ACoarseRuleChangesNoFate) {
  for (const char* method : {"newton", "halley"}) {
    Scene scene = scene_by(method, "(z - 1)(z - 1.0001)(z^3 - 2z + 2)", "4");
    for (const int digits : {0, 25}) {
      if (digits > 0) {
        scene.view = {DecimalComplex::parse("1.00005+0.001i"), Decimal(1e-3)};
        scene.view = Diver().dive(scene, width_after_dive(digits));
      }
      const std::vector<PixelResult> usual = listed(scene);
      Scene coarse = scene;
      coarse.tolerance = 0.5;
      const std::vector<PixelResult> results = listed(coarse);
      int differing = 0;
      for (std::size_t k = 0; k < results.size(); ++k) {
        differing += results[k].root != usual[k].root ? 1 : 0;
        ASSERT_LE(results[k].steps, digits > 0 ? 1 : usual[k].steps + 1);
      }
      EXPECT_LT(differing, 6) << method << digits;
    }
  }
}

TEST_P(Fates, TheRootRuleMeasuresTheDistance) {
  // Newton's method takes z to 3z/4 on z^4, and this factor changes next to nothing.
  Scene scene = scene_of("z^4 exp(z/1e9)", "1", "1", {1, 1});
  scene.stop = StopRule::kDistance;
  for (const double tolerance : {0.5, 1e-2, 1e-7, 1e-20}) {
    scene.tolerance = tolerance;
    EXPECT_EQ(listed(scene).front().steps, std::ceil(std::log(tolerance) / std::log(0.75)));
  }
}

TEST_P(Fates, OrbitsEscape) {
  EXPECT_GT(share_of(kernel::kEscaped, scene_by("newton", "tan(z)", "14")), 0.5);
  EXPECT_GT(share_of(kernel::kEscaped, scene_by("newton", "1/z - 2", "14")), 0.95);

  // 0, 1, 2, 5, 26
  Scene scene = map_of("z^2 + c", "1", "1e-9");
  scene.view.center = {};
  scene.size = {1, 1};
  scene.max_steps = 50;
  EXPECT_EQ(listed(scene).front().steps, 50);
  for (const auto& [radius, steps] : {std::pair{0.5, 1}, {2.0, 3}, {25.0, 4}}) {
    scene.escape = radius;
    EXPECT_EQ(listed(scene).front().steps, steps) << radius;
    EXPECT_EQ(share_of(kernel::kEscaped, scene), 1);
  }
}

TEST_P(Fates, MethodsWithMemoryKeepMultipleRoots) {
  for (const char* method : {"secant", "muller"}) {
    for (const char* formula : {"(z - 1)^3", "(z^2 + 1)^2", "cos(z) - 1 + z^2/2", "sin(z)^2"}) {
      EXPECT_GT(share_of(kernel::kRoot, scene_by(method, formula, "1.5")), 0.9)
          << method << formula;
    }
  }
  EXPECT_GT(share_of(kernel::kRoot, scene_by("muller", "(z - i)^2.5", "1.5")), 0.9);
}

TEST_P(Fates, TheScaleAndThePlaceOfAFormulaDoNotMatter) {
  const auto scaled = [](Scene scene, double unit, double shift) {
    scene.parameters["s"] = {Decimal(unit)};
    scene.parameters["m"] = {Decimal(shift)};
    scene.view = {{Decimal(shift + 0.013 * unit), Decimal(0.007 * unit)}, Decimal(3 * unit)};
    return scene;
  };
  Scene displaced = scene_by("nova", "tanh((z - m)/s)", "1");
  displaced.parameters["c"] = {Decimal(1e-4)};
  EXPECT_EQ(share_of(kernel::kRoot, scaled(displaced, 1, 1000)), 0);
  for (const auto& [scene, outcome] :
       {std::pair{scene_by("newton", "exp((z - m)/s) - 2", "1"), kernel::kRoot},
        {map_of("m + s c exp((z - m)/s)", "0.3", "1"), kernel::kFixedPoint},
        {map_of("m + s c sin((z - m)/s)", "2", "1"), kernel::kFixedPoint},
        {map_of("m + (z - m)^2/s + c s", "-0.76", "1"), kernel::kCycle}}) {
    const double usual = share_of(outcome, scaled(scene, 1, 0));
    EXPECT_GT(usual, 0.15) << scene.formula;
    for (const auto& [unit, shift] : {std::pair{1e-9, 0.0}, {1e9, 0.0}, {1.0, 1000.0}}) {
      EXPECT_NEAR(share_of(outcome, scaled(scene, unit, shift)), usual, 0.02)
          << scene.formula << ", " << unit << ", " << shift;
    }
  }
}

TEST_P(Fates, APlanesEscapeRadiusSuitsAllItsMembers) {
  // Each is z^2 + 0.2, magnified by 1/c.
  Scene scene = map_of("c z^2 + 0.2/c", "1", "0.001");
  scene.view.center = DecimalComplex::parse("0.001");
  scene.plane = "c";
  scene.start = "0";
  EXPECT_EQ(share_of(kernel::kFixedPoint, scene), 1);
}

TEST_P(Fates, NovaHasThreeBasinsOfFixedPoints) {
  const Scene scene = nova();
  EXPECT_GT(share_of(kernel::kFixedPoint, scene), 0.995);
  EXPECT_GT(share_lit(painted(scene)), 0.6);
  // The roots of z^3 - 3c z^2 - 1.
  const std::array<std::complex<double>, 3> kPoints{
      {{1.2317, 0.147}, {-0.2878, 0.9176}, {-0.3439, -0.7646}}};
  for (int k = 0; k < 3; ++k) {
    EXPECT_GT(distance_of(colour_at(scene, kPoints.at(k) + 0.05),
                          colour_at(scene, kPoints.at((k + 1) % 3) + 0.05)),
              25);
  }
}

TEST_P(Fates, NeighbouringRootsHaveOtherColours) {
  constexpr double kPi = std::numbers::pi;
  const double arc = std::acos(0.25);
  const std::vector<std::tuple<const char*, double, double>> pairs{
      {"(z^2 - 1.7)/(z + 5)", std::sqrt(1.7), -std::sqrt(1.7)},
      {"cos(z) - 0.25", arc, -arc},
      {"cos(z) - 0.25", 200 * kPi + arc, 200 * kPi - arc},
      {"sin(1.2z)", 500 * kPi / 1.2, 501 * kPi / 1.2},
      {"sin(z^2)", std::sqrt(2000 * kPi), std::sqrt(2001 * kPi)},
      {"sin(z^3)", std::cbrt(500 * kPi), std::cbrt(501 * kPi)},
      {"sin(z)(z - 3.14)", 3.14, kPi}};
  for (const auto& [formula, first, second] : pairs) {
    const Scene scene = scene_by("newton", formula, "1");
    EXPECT_GT(distance_of(colour_at(scene, first + 2e-5), colour_at(scene, second + 2e-5)), 25)
        << formula << " at " << first;
  }
}

TEST_P(Fates, NoFateIsAFlatField) {
  for (const Scene& scene :
       {scene_by("newton", "tan(z)", "14"), scene_by("newton", "z exp(-z)", "14"),
        scene_by("steffensen", "z^3 - 1", "6"), scene_by("newton", "z^3 - 2z + 2", "0.4")}) {
    EXPECT_LT(share_of_commonest(painted(scene)), 0.25) << scene.formula;
  }
  for (const char* a : {"-0.5", "2"}) {
    Scene scene = scene_by("relaxed", "z^3 - 1", "4");
    scene.parameters["a"] = DecimalComplex::parse(a);
    EXPECT_GT(share_lit(painted(scene)), 0.3) << a;
    scene.colouring.limit_colours = LimitColours::kDark;
    EXPECT_EQ(share_lit(painted(scene)), 0) << a;
  }
}

TEST_P(Fates, ShadesAreSmoothWithinABasin) {
  // Rows within a cycle's basin, a fixed point's and that of infinity.
  Scene cycle = map_of("z^2 + c", "-1.1", "0.3");
  Scene fixed = map_of("z^2 + c", "0.1+0.2i", "0.6");
  Scene escape = map_of("z^2 + c", "-1", "3");
  Scene newton = scene_by("newton", "z^3 - 2z + 2", "0.08");
  fixed.view.center = DecimalComplex::parse("0.5i");
  cycle.view.center = DecimalComplex::parse("0.15i");
  escape.view.center = DecimalComplex::parse("2.5+0.8i");
  newton.view.center = DecimalComplex::parse("0.06+0.01i");
  newton.colouring.limit_colours = LimitColours::kFull;
  for (Scene scene : {cycle, fixed, escape, newton}) {
    scene.size = {600, 1};
    const std::vector<Rgba8> row = painted(scene);
    for (std::size_t x = 1; x < row.size(); ++x) {
      ASSERT_LE(distance_of(row[x - 1], row[x]), 4) << scene.formula << " at " << x;
    }
    EXPECT_GT(std::set(row.begin(), row.end()).size(), 8) << scene.formula;
  }
}

TEST_P(Fates, EveryLookShowsTheOtherLimits) {
  for (Scene scene : {nova(), map_of("z^2 + c", "-0.12+0.75i", "3")}) {
    std::set<std::vector<Rgba8>> pictures;
    for (const Look look :
         {Look::kRoots, Look::kSteps, Look::kRelief, Look::kLines, Look::kTraps, Look::kPhase}) {
      scene.colouring.base().look = look;
      EXPECT_LT(share_of_commonest(*pictures.insert(painted(scene)).first), 0.3) << scene.formula;
    }
    EXPECT_EQ(pictures.size(), 6);
  }
}

TEST_P(Fates, DivesKeepTheirBasins) {
  for (Scene scene :
       {scene_by("halley", "sin(z) - 0.5i", "14"), nova(), map_of("z^2 + c", "-0.12+0.75i", "3")}) {
    for (const int digits : {10, 40}) {
      scene.view = Diver().dive(scene, width_after_dive(digits));
      const std::vector<Rgba8> pixels = painted(scene);
      EXPECT_GT(std::set(pixels.begin(), pixels.end()).size(), 50) << scene.formula << digits;
      EXPECT_LT(share_of(kernel::kUndecided, scene), 0.02) << scene.formula << digits;
    }
  }
}

}  // namespace
}  // namespace basins
