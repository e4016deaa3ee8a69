#include "compute/scenes/film/film.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

constexpr Size kSize{1920, 1080};

View view_of(std::string_view center, std::string_view width) {
  return {DecimalComplex::parse(center), Decimal::parse(width)};
}

Keyframe keyframe_of(Scene scene) {
  auto formula = read_formula(scene);
  return {std::move(scene), std::move(formula)};
}

/// In the unit of Flight::length().
double perceived_distance(const View& a, const View& b) {
  const DecimalComplex way = b.center - a.center;
  const double zoom = std::log(ratio(a.width, b.width));
  const double pan =
      std::hypot(ratio(way.re, a.width), ratio(way.im, a.width)) * std::exp(zoom / 2);
  return std::hypot(zoom, 4 * pan);
}

TEST(Flight, KeepsASteadySpeedAndItsTargetInSightAtAnyDepth) {
  const std::string deep = "1.2345" + std::string(2000, '7') + "-0.7i";
  const View target = view_of(deep, "3e-2000");
  const Flight flight(view_of("0", "5"), target);
  EXPECT_EQ(flight.at(1), target);
  const double step = 0.01 / flight.length();
  for (const double share : {0.0, 1e-4, 1e-3, 0.3, 0.77, 1 - 1e-4, 1 - step}) {
    EXPECT_NEAR(perceived_distance(flight.at(share), flight.at(share + step)), 0.01, 1e-5) << share;
    const PixelPosition place = Viewport{flight.at(share), kSize}.position_of(target.center);
    EXPECT_TRUE(place.x > 0 && place.x < kSize.width && place.y > 0 && place.y < kSize.height)
        << share;
  }
}

TEST(Flight, RisesBetweenTwoDeepViewsAndCanZoomOut) {
  const Flight across(view_of("1", "1e-300"), view_of("i", "1e-300"));
  EXPECT_NEAR(across.at(0.5).width.to_double(), 2 * std::sqrt(2), 1e-6);
  EXPECT_NEAR(across.at(0.5).center.re.to_double(), 0.5, 1e-6);
  const Flight out(view_of("2", "1e-40"), view_of("2", "1"));
  EXPECT_EQ(out.at(0.5), view_of("2", "1e-20"));
  EXPECT_EQ(Flight(view_of("2", "1"), view_of("2", "1")).at(0.3), view_of("2", "1"));
}

TEST(Film, GivesEachLegTimeByItsLength) {
  const Film film(
      {keyframe_of({.view = view_of("0", "1")}), keyframe_of({.view = view_of("0", "1e-10")}),
       keyframe_of({.view = view_of("0", "1e-40")})},
      kSize);
  EXPECT_EQ(film.at(0.25).scene.view, view_of("0", "1e-10"));
  EXPECT_NEAR(film.at(0.5).scene.view.width.log10_abs(), -20, 1e-9);
  EXPECT_FALSE(film.at(0.5).other);
}

TEST(Film, BlendsRootsParametersAndColours) {
  Scene from{.formula = "(z-1)(z+1)", .method = "relaxed"};
  from.colouring = {{{.lamp = 0}}, {.picked = {{0, {0, 0, 0}}}}};
  Scene to{.formula = "(z+3)(z-2i)(z-2)",
           .method = "relaxed",
           .parameters = {{"a", DecimalComplex::parse("2+i")}}};
  to.colouring = {{{.lamp = 90}}, {.picked = {{2, {255, 255, 255}}}}};
  const Film film({keyframe_of(from), keyframe_of(to)}, kSize);
  EXPECT_EQ(film.at(0).scene, from);
  EXPECT_EQ(film.at(1).scene, to);

  const Shot middle = film.at(0.5);
  EXPECT_FALSE(middle.other);
  EXPECT_TRUE(middle.scene.formula.starts_with("(z - 1.5)(z + 2)(")) << middle.scene.formula;
  EXPECT_EQ(middle.scene.colouring.base().lamp, 45);
  EXPECT_EQ(middle.scene.parameters.at("a").im, Decimal(0.5));
  EXPECT_NEAR(to_oklch(RootColours(middle.scene.colouring.palette).of(0)).lightness, 0.5, 0.01);
  // The new root comes from far away.
  EXPECT_GT(read_formula(film.at(0.01).scene.formula)->solved->roots.back().value.log2_abs(), 10);
}

TEST(Film, RootsKeepTheirColoursWhileAParameterMovesThem) {
  // The roots turn by 50 degrees, one of them across the angle from which they are numbered.
  Film film(
      {keyframe_of({.formula = "z^3-c", .parameters = {{"c", DecimalComplex::parse("1+3.7i")}}}),
       keyframe_of({.formula = "z^3-c", .parameters = {{"c", DecimalComplex::parse("1-3.7i")}}})},
      kSize);
  film.follow_roots();
  const auto blue_on_the_right = [&](int frame) {
    const Keyframe shown = keyframe_of(film.at(frame / 100.0).scene);
    const std::vector<Zero>& roots = shown.formula->solved.value().roots;
    const auto right = std::ranges::max_element(
        roots, {}, [](const Zero& root) { return root.value.to_complex().real(); });
    return RootColours(shown.scene.colouring.palette)
        .of(root_colour_numbers(shown.scene, 3)[right - roots.begin()])
        .blue;
  };
  for (int frame = 0; frame < 100; ++frame) {
    ASSERT_NEAR(blue_on_the_right(frame), blue_on_the_right(frame + 1), 6) << frame;
  }
}

TEST(Film, FadesFromAParameterPlane) {
  const Scene plane{
      .formula = "(z - c)(z^2 - 1)", .parameters = {{"c", {Decimal(2.0)}}}, .plane = "c"};
  const Shot shot = Film({keyframe_of(plane), keyframe_of({})}, kSize).at(0.4);
  EXPECT_EQ(shot.scene.formula, plane.formula);
  EXPECT_FALSE(shot.other.value().has_plane());
}

TEST(Film, BlendsAMapsParameterAndFadesToItsFormula) {
  Scene from{
      .formula = "z^2 + c", .is_map = true, .parameters = {{"c", {Decimal(-1.0)}}}, .escape = 2};
  from.colouring.limit_colours = LimitColours::kDark;
  Scene to = from;
  to.parameters["c"] = {Decimal(1.0)};
  Film film({keyframe_of(from), keyframe_of(to)}, kSize);
  film.follow_roots();
  const Shot middle = film.at(0.5);
  EXPECT_FALSE(middle.other);
  EXPECT_TRUE(middle.scene.is_map && middle.scene.escape == 2);
  EXPECT_EQ(middle.scene.parameters.at("c"), DecimalComplex());
  EXPECT_EQ(middle.scene.colouring.limit_colours, LimitColours::kDark);

  to.is_map = false;
  Film fading({keyframe_of(from), keyframe_of(to)}, kSize);
  fading.follow_roots();
  EXPECT_TRUE(fading.at(0.25).scene.is_map);
  EXPECT_FALSE(fading.at(0.25).other.value().is_map);
}

TEST(Film, FadesWhatCannotBlend) {
  const Film film({keyframe_of({.formula = "sin(z)"}), keyframe_of({.method = "halley"})}, kSize);
  const Shot shot = film.at(0.75);
  EXPECT_EQ(shot.scene.method, "halley");
  EXPECT_EQ(shot.other.value().formula, "sin(z)");
  EXPECT_EQ(shot.fade, 0.25);
}

TEST(Film, HoldsEasesAndTakesTheSecondsThatItsKeyframesSay) {
  const Film film({keyframe_of({.view = view_of("0", "1"), .timing = {2, 4, Easing::kSmooth}}),
                   keyframe_of({.view = view_of("0", "1e-32"), .timing = {1, 0}}),
                   keyframe_of({.view = view_of("0", "1e3"), .timing = {3, 50}})},
                  kSize);
  EXPECT_EQ(film.seconds(), 10);
  EXPECT_EQ(film.time_of(1), 0.6);
  for (const auto& [time, digits] :
       {std::pair{0.19, 0}, {0.3, -5}, {0.4, -16}, {0.69, -32}, {0.71, 3}}) {
    EXPECT_NEAR(film.at(time).scene.view.width.log10_abs(), digits, 1e-6) << time;
  }
  EXPECT_EQ(film.at(0.1).scene.timing, Timing());
}

TEST(Film, ALoopHasNoSeam) {
  Scene from{.view = view_of("0", "1")};
  from.colouring = {.layers = {{.look = Look::kSteps}}, .cycling = 0.37};
  Scene to = from;
  to.view = {{Decimal(0.3)}, Decimal(0.1), 270};
  const Film film({keyframe_of(from), keyframe_of(to)}, kSize, true);
  const Scene end = film.at(1).scene;
  EXPECT_EQ(end.view, (View{{}, Decimal(1.0), 360}));
  EXPECT_NEAR(std::remainder(end.colouring.base().shift, 1), 0, 1e-6);
  EXPECT_NE(film.at(0.1).scene.colouring.base().shift, 0);
  EXPECT_EQ(film.frame(99, 100).scene, film.at(0.99).scene);
}

TEST(Film, AWholeTurnClosesItsLoop) {
  const Film film({keyframe_of({}), keyframe_of({.view = {.rotation = 360}})}, kSize, true);
  EXPECT_NEAR(film.at(0.9).scene.view.rotation, 324, 1e-6);
}

TEST(Film, ColoursBlendWithoutPassingThroughGrey) {
  const auto in = [](Colour colour) {
    return keyframe_of({.colouring = {.palette = {"mine", {colour}, {{0, colour}}}}});
  };
  const Film film({in({230, 120, 0}), in({0, 140, 230})}, kSize);
  for (const double time : {0.25, 0.5, 0.75}) {
    const Palette palette = film.at(time).scene.colouring.palette;
    EXPECT_GT(to_oklch(palette.colours.front()).chroma, 0.1) << time;
    EXPECT_GT(to_oklch(palette.gradient.back().colour).chroma, 0.1) << time;
  }
}

TEST(Film, TurnsTheSphereTheShortWay) {
  const auto facing = [](double centre) {
    return keyframe_of({.view = {{Decimal(centre)}, Decimal(4.0), 0, Projection::kSphere}});
  };
  const View middle = Film({facing(3), facing(-3)}, kSize).at(0.5).scene.view;
  EXPECT_GT(std::abs(middle.center.to_complex()), 1e6);
}

TEST(Film, KeepsACloseUpNearInfinityInSight) {
  const View goal{{Decimal(1000.0)}, Decimal(1e-4), 0, Projection::kSphere};
  const Film film({keyframe_of({.view = {{}, Decimal(4.0), 0, Projection::kSphere}}),
                   keyframe_of({.view = goal})},
                  kSize);
  for (const double time : {0.1, 0.5, 0.9}) {
    const Viewport viewport = film.at(time).scene.viewport();
    EXPECT_LT(viewport.view.width, Decimal(4.0));
    EXPECT_NEAR(viewport.position_of(goal.center).x, 960, 960) << time;
  }
}

TEST(Film, CyclesAtItsOwnSpeedWhateverShiftsWereStored) {
  const auto at_shift = [](double shift) {
    return keyframe_of(
        {.colouring = {.layers = {{.look = Look::kSteps, .shift = shift}}, .cycling = 0.1},
         .timing = {.leg_seconds = 2}});
  };
  EXPECT_NEAR(Film({at_shift(0.7), at_shift(0.05)}, kSize).at(0.5).scene.colouring.base().shift,
              0.8, 1e-9);
}

}  // namespace
}  // namespace basins
