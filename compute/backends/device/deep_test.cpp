// Views below the end of float and of double, against a plain multi-precision loop.

#include <algorithm>
#include <set>

#include "compute/backends/device/truth_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/kernel/antialias.h"
#include "compute/plans/deep/pieces.h"
#include "compute/plans/dive/dive.h"
#include "compute/plans/shading/styling.h"
#include "tests/support.h"

namespace basins {
namespace {

Scene dived(std::string formula, double digits, std::string method = "newton",
            std::string_view near = "0.3+0.2i") {
  Scene scene = scene_of(std::move(formula), near, "1", k4K);
  scene.method = std::move(method);
  const double whole = std::ceil(digits);
  const Decimal width = Decimal(std::pow(10, whole - digits)).rounded_to_digits(4) *
                        Decimal::power_of_ten(-static_cast<int>(whole));
  scene.view = Diver().dive(scene, width);
  return scene;
}

/// Refines a zero of a formula by Newton's method.
DecimalComplex zero_of(const std::string& formula, std::complex<double> near, int digits) {
  const Polynomial polynomial = read_formula(formula)->solved.value().polynomial;
  const slong bits = 4 * slong{digits} + 64;
  Ball z(near);
  for (int step = 0; step < 20; ++step) {
    const auto [f, derivative] = polynomial.evaluate(z, bits);
    z = midpoint(subtract(z, divide(f, derivative, bits), bits));
  }
  return DecimalComplex::from_ball(z, -digits);
}

/// On a repelling 2-cycle of z^3 - 1, where the picture repeats with every factor of 6.
Scene at_self_similar_point(const Decimal& width, Size size) {
  const int digits = 10 - static_cast<int>(width.log10_abs());
  return {.view = {zero_of("20z^6+5z^3+2", {0.5386, 0.4172}, digits), width}, .size = size};
}

Decimal sixth_to_the(int power) {
  Ball value(6.0);
  acb_pow_si(value.get(), value.get(), -power, 128);
  return DecimalComplex::from_ball(value, -power - 20).re.rounded_to_digits(15);
}

double mean_level(const Image& image) {
  double sum = 0;
  for (const Rgba8 pixel : image.pixels) {
    sum +=
        kernel::channel_of(pixel, 0) + kernel::channel_of(pixel, 1) + kernel::channel_of(pixel, 2);
  }
  return sum / (3.0 * static_cast<double>(image.pixels.size()));
}

/// The smooth step count at which shading starts.
double lightest_of(const FramePlan& plan) {
  return static_cast<double>(plan.key.skipped) + plan.first_try.spec().constants.shading.lightest;
}

class Deep : public TruthTest {};
INSTANTIATE_TEST_SUITE_P(On, Deep, EveryBackend::each_device(), EveryBackend::name_of);

TEST_P(Deep, NewtonAtRandomDepths) {
  for (const char* formula :
       {"z^3-1", "z^5+z^2-z+1", "z^3-2z+2", "z^8-1", "z^64-1", "(z-1)^3(z+1)(z-i)",
        "(z-1e9)^4+(z-1e9)-1", "z^4-pi z+e", "(z-1)(z-1.00000001)(z+1)(z+i)"}) {
    const bool is_offset = std::string_view(formula).starts_with("(z-1e9");
    for (const double deepest : {16.0, 60.0}) {
      const double digits = uniform(deepest / 4, deepest);
      expect_true_pixels(dived(formula, digits, "newton", is_offset ? "1e9" : "0.3+0.2i"), 12);
    }
  }
  expect_true_pixels(dived("z^3-1", uniform(310, 400)), 6);
  expect_true_pixels(dived("z^3-1", 1000), 2);
}

TEST_P(Deep, EveryWidthThroughTheHandOvers) {
  Planner planner;
  Scene scene = dived("z^3-1", 24);
  std::set<std::int64_t> skipped;
  for (int third = 0; third < 60; ++third) {
    scene.view.width = Decimal(std::pow(10, -third / 3.0)).rounded_to_digits(4);
    const FramePlan plan = planner.plan(scene);
    expect_true_pixels(scene, plan, 12);
    skipped.insert(plan.key.skipped);
  }
  EXPECT_TRUE(skipped.contains(0));
  EXPECT_GT(skipped.size(), 30);
}

TEST_P(Deep, OtherFormulasAndMethods) {
  for (const auto& [formula, method] : {std::pair{"z^5-1", "halley"},
                                        {"z^4-z+1", "chebyshev"},
                                        {"z^3-1", "ostrowski"},
                                        {"z^3-1", "secant"},
                                        {"z^4-z+1", "muller"},
                                        {"(z^3-1)/(z^2+2)", "halley"},
                                        {"sin(z)-z/2", "newton"},
                                        {"z^3.5-1", "newton"},
                                        {"z^3+asinh(z)-1", "newton"},
                                        {"z^3+atanh(z/3)-1", "newton"},
                                        {"z^3-sinc(z)", "halley"}}) {
    expect_true_pixels(dived(formula, uniform(18, 30), method), 8);
  }
}

TEST_P(Deep, UsersRulesCountEveryStep) {
  Scene scene = dived("z^3-1", 30);
  scene.tolerance = 1e-9;
  expect_true_pixels(scene, 20);
  scene.max_steps = static_cast<int>(Planner().plan(scene).key.skipped) + 24;
  expect_true_pixels(scene, 40);
  scene.method = "halley";
  expect_true_pixels(scene, 5);

  scene = dived("z^3-1", 30);
  scene.max_steps = 20;
  const PixelResult result = traced(Planner().plan(scene), 0, 0);
  EXPECT_EQ(result.root, -1);
  EXPECT_EQ(result.steps, 20);
}

TEST_P(Deep, ViewsThatHoldAPole) {
  for (const char* width : {"1e-4", "1e-15", "1e-120"}) {
    expect_true_pixels(scene_of("z^5-1", "0", width, k4K), 8);
    // A pole that is not a round number, and one that is reached after a step.
    Scene scene = scene_of("z^3-2z+2", "0", width, k4K);
    scene.view.center = zero_of("3z^2-2", 0.8, 130);
    expect_true_pixels(scene, 8);
    scene.formula = "z^3-1";
    scene.view.center = zero_of("2z^3+1", {0.4, 0.7}, 130);
    expect_true_pixels(scene, 8);
    EXPECT_FALSE(Planner().plan(scene).in_double());
  }
}

TEST_P(Deep, ViewsNearAPoleOfHighOrder) {
  expect_true_pixels(scene_of("z^64-1", "0.2+0.1i", "1e-3", k4K), 3);
  for (const int digits : {12, 13, 14}) {
    expect_true_pixels(dived("z^64-1", digits, "newton", "0.3+0.3i"), 30);
  }
}

TEST_P(Deep, ViewsThatACriticalPointFolds) {
  // Newton's map has a critical point at 0, and takes that to the pole at 1.
  bits_per_digit = 7;
  expect_true_pixels(scene_of("z^3-3z+3", "0", "1e-40", k4K), 10);
}

TEST_P(Deep, ViewsWhereADivisorVanishesAndTheStepHasNoPole) {
  for (const char* method : {"halley", "schroeder"}) {
    for (const char* width : {"1e-9", "1e-40"}) {
      Scene scene = scene_of("z^3-2z+2", "0", width, k4K);
      scene.method = method;
      scene.view.center = zero_of("3z^2-2", 0.8, 60);
      EXPECT_FALSE(Planner().plan(scene).is_piecewise());
      expect_true_pixels(scene, 6);
    }
  }
  Scene scene = scene_of("z^5-1", "0", "1e-50", k4K);
  scene.method = "halley";
  EXPECT_FALSE(Planner().plan(scene).is_piecewise());
  expect_true_pixels(scene, 6);
}

TEST_P(Deep, ViewsThatMustBeDrawnInPieces) {
  Scene cut = scene_of("z^(4+3i)-1", "-1+1e-32i", "1e-30", k4K);
  Scene pole = scene_of("z^4-1", "1e-41", "1e-40", k4K);
  pole.method = "chebyshev";
  const Scene two_poles = scene_of("z^3-3e-60z-1", "0", "1e-29", k4K);
  for (const Scene& scene : {cut, pole, two_poles}) {
    const FramePlan plan = Planner().plan(scene);
    EXPECT_TRUE(plan.is_piecewise()) << scene.formula;
    expect_true_pixels(scene, plan, 12);
  }
  // So small that most samples lie in squares that the obstacle touches.
  cut.size = pole.size = {6, 4};
  expect_true_pixels(cut, 24);
  expect_true_pixels(pole, 8);
}

TEST_P(Deep, EachSideOfACutHasOneSeries) {
  // The middle row of the last lies on the cut, and belongs to the side above.
  for (const Scene& scene : {dived("z^8-1", 30, "laguerre"), dived("z^5-z-1", 25, "euler"),
                             scene_of("log(z)-1+z^2/9", "-2", "1e-40", {641, 3})}) {
    const FramePlan plan = Planner().plan(scene);
    ASSERT_TRUE(plan.is_piecewise()) << scene.formula;
    expect_true_pixels(scene, plan, 24);
    std::set<const Piece*> pieces;
    for (int k = -300; k <= 300; ++k) {
      std::unique_ptr<Piece> own;
      const std::complex<double> t = plan.piecewise.front().offset +
                                     plan.piecewise.front().unit * std::complex(0.9 * k, 0.004 * k);
      pieces.insert(&plan.piecewise.front().pieces->around(t, own, {}));
      EXPECT_FALSE(own) << scene.formula;
    }
    EXPECT_LE(pieces.size(), 4) << scene.formula;
  }
}

TEST_P(Deep, AStepAcrossACutMayLandExactlyOnARoot) {
  const auto roots_at = [&](const char* width) {
    Scene scene = scene_of("(z-1-2i)(z+1+2i)", "0.2-0.1i", width, {8, 4});
    scene.method = "laguerre";
    const FramePlan plan = Planner().plan(scene);
    return std::pair(traced(plan, 0, 3).root, traced(plan, 7, 0).root);
  };
  EXPECT_NE(roots_at("1e-3").first, roots_at("1e-3").second);
  EXPECT_EQ(roots_at("1e-30"), roots_at("1e-3"));
}

TEST(DeepPieces, EveryKindOfSliceCanBeCancelled) {
  const Scene cut = scene_of("z^(4+3i)-1", "-1+1e-32i", "1e-30", {4, 4});
  const FramePlan plan = Planner().plan(cut);
  ASSERT_TRUE(plan.is_piecewise());
  std::stop_source source;
  source.request_stop();
  const std::stop_token stop = source.get_token();

  const std::unique_ptr<Backend> cpu = open_cpu();
  const Region all{0, 0, 4, 4};
  std::vector<Rgba8> pixels(all.area());
  std::vector<Light> lights(all.area());
  std::vector<kernel::RawResult> results(all.area());
  EXPECT_THROW(cpu->paint(plan, {.region = all, .stop = stop}, pixels), Cancelled);
  EXPECT_THROW(cpu->paint_light(with_light(plan), all, lights, stop), Cancelled);
  EXPECT_THROW(cpu->trace(plan, all, results, stop), Cancelled);
  EXPECT_THROW(cpu->count(plan, all, 2, stop), Cancelled);
}

TEST_P(Deep, ViewsWithoutABoundary) {
  for (const char* formula : {"z^3-2z+2", "z^3-1", "z-1", "sin(z)", "z^2"}) {
    const Scene scene = scene_of(formula, "0.05+0.01i", "1e-300", k4K);
    const FramePlan plan = Planner().plan(scene);
    EXPECT_TRUE(plan.is_flat) << formula;
    EXPECT_FALSE(plan.is_piecewise()) << formula;
    expect_true_pixels(scene, plan, 2);
  }
  EXPECT_FALSE(Planner().plan(dived("z^3-1", 20)).is_flat);
  EXPECT_FALSE(Planner().plan(scene_of("z-1", "0", "4", k4K)).is_flat);
}

TEST_P(Deep, ThePictureRepeatsAtTheSelfSimilarPoint) {
  constexpr Size kSize{160, 90};
  const Scene shallow = at_self_similar_point(sixth_to_the(8), kSize);
  const TracedFrame expected = trace_frame(backend(), Planner().plan(shallow));
  const double level = mean_level(paint_frame(backend(), Planner().plan(shallow)).image);
  for (const int more : {2, 20, 400, 1278}) {
    const FramePlan plan = Planner().plan(at_self_similar_point(sixth_to_the(8 + more), kSize));
    const TracedFrame found = trace_frame(backend(), plan);
    std::size_t differing = 0;
    for (std::size_t k = 0; k < kSize.area(); ++k) {
      const bool same = found.results[k].root == expected.results[k].root &&
                        found.results[k].steps == expected.results[k].steps + 2 * more;
      differing += same ? 0 : 1;
    }
    EXPECT_LT(differing, kSize.area() / 200) << more;
    EXPECT_NEAR(mean_level(paint_frame(backend(), plan).image), level, 5) << more;
  }
}

TEST_P(Deep, APictureDoesNotDependOnTheWayToIt) {
  Scene scene = dived("z^5+z^2-z+1", 80);
  scene.size = {160, 90};
  const Image direct = paint_frame(backend(), Planner().plan(scene)).image;

  Planner planner;
  Scene moved = scene;
  for (const double factor : {1e-3, 1e-40, 1e20, 1e30, 1e-6}) {
    moved.view = moved.viewport().zoomed(factor, {81, 44});
    planner.plan(moved);
    EXPECT_EQ(paint_frame(backend(), planner.plan(scene)).image.pixels, direct.pixels) << factor;
  }
}

TEST(DeepShading, FollowsAZoomWithoutAJump) {
  Planner planner;
  Scene scene = dived("z^3-1", 16);
  scene.view.width = Decimal(4.0);
  double before = lightest_of(planner.plan(scene));
  for (int frame = 0; frame < 1500; ++frame) {
    scene.view = scene.viewport().zoomed(1.02, {1920, 1080});
    const double lightest = lightest_of(planner.plan(scene));
    ASSERT_NEAR(lightest, before, 0.2) << scene.view.width.to_string();
    before = lightest;
  }
  EXPECT_GT(before, 25);
}

TEST(DeepShading, IsTheSameAtAnySize) {
  Scene scene = dived("z^5+z^2-z+1", 40);
  const double in_4k = lightest_of(Planner().plan(scene));
  for (const Size size : {Size{64, 36}, Size{500, 900}, Size{60000, 4000}}) {
    scene.size = size;
    EXPECT_NEAR(lightest_of(Planner().plan(scene)), in_4k, 0.02);
  }
}

TEST(Dive, EndsOnANearbyBoundaryAndRepeatsItself) {
  Scene scene = scene_of("z^3-1", "-0.8+0.1i", "0.3", {64, 36});
  const View view = Diver().dive(scene, width_after_dive(50));
  EXPECT_EQ(view.width, Decimal::parse("1e-50"));
  EXPECT_LT(std::abs((view.center - scene.view.center).to_complex()), 0.3);
  Scene limited = scene;
  limited.max_steps = 9;
  EXPECT_EQ(Diver().dive(limited, view.width), view);

  scene.view = view;
  std::set<int> roots;
  for (const PixelResult& result : trace_frame(*open_cpu(), Planner().plan(scene)).results) {
    roots.insert(result.root);
  }
  EXPECT_EQ(roots, (std::set{0, 1, 2}));
}

TEST(Dive, FindsItsWayOutOfABasinOrSaysThatThereIsNone) {
  Scene scene = scene_of("z^3-1", "1.2", "1e-500", k4K);
  scene.view = Diver().dive(scene, width_after_dive(10));
  EXPECT_FALSE(Planner().plan(scene).is_flat);

  scene.formula = "(z-1)^2";
  EXPECT_EQ(input_error_of([&] { Diver().dive(scene, width_after_dive(10)); }),
            "there is no boundary between basins to dive to near this view");
}

TEST(Plan, SaysWhenTheViewIsAtItsLimit) {
  EXPECT_EQ(Planner().plan(scene_of("z^3-1", "1", "1e-20000", k4K)).notes.size(), 1);
  EXPECT_EQ(Planner().plan(scene_of("z^3-1", "1", "2e-20000", k4K)).notes.size(), 0);
}

}  // namespace
}  // namespace basins
