#include "compute/scenes/scene/scene.h"

#include <algorithm>
#include <cmath>

#include <future>

#include <numbers>

#include "compute/scenes/scene/gallery.h"
#include "compute/scenes/scene/scene_fields.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "compute/scenes/scene/scene_text.h"
#include "tests/expect.h"

namespace basins {
namespace {

Viewport viewport_of(std::string_view center, std::string_view width) {
  return {{DecimalComplex::parse(center), Decimal::parse(width)}, {1000, 600}};
}

TEST(Viewport, PutsSamplesOnEitherGrid) {
  Viewport viewport{{DecimalComplex::parse("1+i"), Decimal(4.0)}, {5, 3}, Grid::kEdges};
  EXPECT_EQ(viewport.point_at({0.5, 0.5}).to_string(), "-1+2i");
  viewport.grid = Grid::kCentres;
  EXPECT_EQ(viewport.point_at({0.5, 0.5}).to_string(), "-0.6+1.8i");
  const PixelPosition corner = viewport.position_of(DecimalComplex::parse("3-0.2i"));
  EXPECT_DOUBLE_EQ(corner.x, 5);
  EXPECT_DOUBLE_EQ(corner.y, 3);
}

TEST(Viewport, ZoomingKeepsTheAnchorAndComesBackExactly) {
  const PixelPosition anchor{123.4, 567.8};
  for (const double factor : {1.37, 1 / 1.37}) {
    for (const char* width : {"5", "3e-10000"}) {
      const Viewport start = viewport_of("0.3-0.7i", width);
      Viewport viewport = start;
      for (int step = 0; step < 300; ++step) {
        viewport.view = viewport.zoomed(factor, anchor);
      }
      const Viewport& finer = factor > 1 ? viewport : start;
      const Viewport& coarser = factor > 1 ? start : viewport;
      const PixelPosition held = coarser.position_of(finer.point_at(anchor));
      EXPECT_NEAR(held.x, anchor.x, 0.002);
      EXPECT_NEAR(held.y, anchor.y, 0.002);
      EXPECT_GE(viewport.view.center.re.exponent(), finer.view.width.leading_place() - 7);
      for (int step = 0; step < 300; ++step) {
        viewport.view = viewport.zoomed(1 / factor, anchor);
      }
      EXPECT_EQ(viewport.view, start.view);
    }
  }
}

TEST(Viewport, PanningKeepsTheCentresDigits) {
  const Viewport viewport = viewport_of("0.1234567890123456789012345678901234567", "10");
  EXPECT_EQ(viewport.panned(-100, 50).center.to_string(),
            "1.1234567890123456789012345678901234567+0.5i");
}

TEST(Viewport, ZoomingStopsAtTheLimits) {
  const Viewport deepest = viewport_of("1", "1e-20000");
  EXPECT_EQ(deepest.zoomed(2, {10, 10}), deepest.view);
  EXPECT_EQ(viewport_of("0", "9e999").zoomed(0.01, {500, 300}).width.to_string(), "1e1000");
  EXPECT_EQ(deepest.zoomed(NAN, {10, 10}), deepest.view);
}

TEST(Framing, ShowsRootsOfAnySizeAndPlaceWithShortNumbers) {
  for (const char* text :
       {"z^3-1", "z^2-1", "z^2+1", "z^5-1e60", "z^3-1e-27", "(z-1000)^5-1", "z^2-1e-900",
        "z^2-1e900", "(z-1)(z-1.000000000000000000000000000001)"}) {
    for (const Size size : {Size{1920, 1080}, Size{300, 900}}) {
      SCOPED_TRACE(text);
      const auto formula = read_formula(text);
      const Viewport viewport{framing_view(*formula, size), size};
      double reach = 0;
      for (const Zero& root : formula->solved->roots) {
        const PixelPosition at = viewport.position_of(
            DecimalComplex::from_ball(root.value, viewport.view.width.leading_place() - 5));
        reach = std::max(
            {reach, std::abs(at.x / size.width - 0.5), std::abs(at.y / size.height - 0.5)});
      }
      EXPECT_GT(reach, 0.2);
      EXPECT_LT(reach, 0.42);
      EXPECT_EQ(viewport.view.width, viewport.view.width.rounded_to_digits(2));
    }
  }
  EXPECT_EQ(framing_view(*read_formula("z^3-1"), {1920, 1080}).center.to_string(), "0");
}

TEST(Viewport, FindsItsPointsAgainAndZoomsAtThemInAnyProjection) {
  for (const Projection projection :
       {Projection::kPlane, Projection::kInverted, Projection::kSphere}) {
    for (const char* width : {"1.2", "1e-3", "1e-300"}) {
      Viewport viewport{{DecimalComplex::parse("-0.7+2i"), Decimal::parse(width), 123, projection},
                        {800, 600}};
      const DecimalComplex point = viewport.point_at({700, 150});
      for (const double tolerance : {0.01, 2.0}) {
        EXPECT_NEAR(viewport.position_of(point).x, 700, tolerance) << width;
        EXPECT_NEAR(viewport.position_of(point).y, 150, tolerance) << width;
        viewport.view = viewport.zoomed(1.02, {700, 150});
      }
    }
  }
}

TEST(Viewport, TurnsOffsetsAnticlockwiseAndRollsTheSphereOverInfinity) {
  const Viewport turned{{{}, Decimal(8.0), 90}, {800, 600}};
  EXPECT_EQ(turned.point_at({500, 300}), DecimalComplex::parse("i"));

  // 100 pixels are a radian.
  Viewport sphere{{{}, Decimal(8.0), 0, Projection::kSphere}, {800, 600}};
  for (int quarter = 0; quarter < 3; ++quarter) {
    sphere.view = sphere.panned(-50 * std::numbers::pi, 0);
  }
  EXPECT_NEAR(std::abs(sphere.view.center.to_complex() + 1.0), 0, 1e-4);
  EXPECT_NEAR(sphere.position_of(DecimalComplex::parse("i")).y, 200, 0.1);
  EXPECT_TRUE(std::isinf(sphere.position_of(DecimalComplex::parse("1")).x));
}

TEST(Framing, ShowsALoneRoot) {
  EXPECT_EQ(framing_view(*read_formula("z^4"), {800, 600}), View());
  const Viewport far{framing_view(*read_formula("z-3e20"), {800, 600}), {800, 600}};
  EXPECT_NEAR(far.position_of(DecimalComplex::parse("3e20")).x, 400, 60);
}

Scene unusual_scene() {
  return {.formula = "\\left(z\u00B3 - 1\\right) \"\n\t",
          .method = "mine",
          .method_text = "# \"\"\"Mine\\\r\nparam a = 1\nnext = z - a f(z)/f'(z)\n",
          .parameters = {{"a", DecimalComplex::parse("0.75-2i")}, {"λ", DecimalComplex()}},
          .plane = "a",
          .start = "a/2",
          .view = {DecimalComplex::parse("-0." + std::string(3000, '7') + "+1e-2999i"),
                   Decimal::parse("1.5e-2990"), 1e-7, Projection::kInverted},
          .size = {33, 1},
          .grid = Grid::kEdges,
          .stop = StopRule::kResidual,
          .tolerance = 1.2345678901234567e-30,
          .max_steps = 0,
          .escape = 1e150,
          .precision = Precision::kDouble,
          .samples = 3,
          .every_pixel = true,
          .root_colours = {2, 0, 7},
          .colouring = {.layers = {{Look::kTraps, 1.5, 0.1, -0.25, 10, 0, 3.5, TrapShape::kPoint, 2,
                                    DecimalComplex::parse("1-i"), 7, Transfer::kRoot},
                                   {.look = Look::kStripes,
                                    .gradient = {{0.5, {1, 2, 3}}},
                                    .blend = Blend::kSoftLight,
                                    .opacity = 0.25},
                                   {}},
                        .palette = {"my \"own\"",
                                    {{1, 2, 3}},
                                    {{0.1, {4, 5, 6}}, {1, {255, 0, 9}}},
                                    {{7, {7, 8, 9}}}},
                        .limit_colours = LimitColours::kFull,
                        .hue_turns = DecimalComplex::parse("0.5i"),
                        .cycling = -0.5},
          .second_pane = {"halley",
                          {DecimalComplex::parse("2i"), Decimal(7.0), -12.5, Projection::kSphere},
                          Beside::kInset,
                          DecimalComplex::parse("0.1-i")},
          .marks = {.axes = true, .cycles = true},
          .timing = {1.5, 0, Easing::kOut}};
}

TEST(SceneText, KeepsEveryField) {
  const Scene scene = unusual_scene();
  EXPECT_EQ(scene_from_text(scene_to_text(scene)), scene);
  EXPECT_EQ(scene_from_text(scene_to_text(Scene())), Scene());
  const Scene lax{.tolerance = 1.2345678901234567e19};
  EXPECT_EQ(scene_from_text(scene_to_text(lax)), lax);
  for (const SceneField& field : scene_fields()) {
    // A map cannot go with a method, and has a test of its own.
    EXPECT_TRUE(field.key == "map" || field.get(scene) != field.get(Scene())) << field.key;
  }
}

TEST(SceneText, ReadsWhatPeopleWrite) {
  const Scene scene = scene_from_text(
      "\xEF\xBB\xBF# Mine\r\ncenter = 0.123456789012345678901234567 # here\r\nwidth=2\r\n"
      "stop = 'Root'\r\nmax_steps = 1e3\r\nsize = \"640 x 480\"");
  EXPECT_EQ(scene.view.center.to_string(), "0.123456789012345678901234567");
  EXPECT_EQ(scene.view.width, Decimal(2.0));
  EXPECT_EQ(scene.stop, StopRule::kDistance);
  EXPECT_EQ(scene.max_steps, 1000);
  EXPECT_EQ(scene.size, (Size{640, 480}));
}

TEST(SceneText, NamesTheCauseOfARefusal) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "no scene"},
      {"version = 1\nformula = z^3", "line 2 is not valid TOML"},
      {"a_new_key = 1\nversion = 3", "version 3, from a newer basins"},
      {"version = 'one'", "the version: 'one' is not a number"},
      {"\ncentre = '1'", "line 2, 'centre': there is no such key; did you mean 'center'?"},
      {"grid = 'hex'", "use centres or edges"},
      {"method = 'nowton'", "did you mean 'newton'?"},
      {"width = 0", "from 1e-20000 to 1e1000"},
      {"width = nan", "not a number"},
      {"width = true", "must be a number"},
      {"size = '0x5'", "from 1 to 200000"},
      {"palette = 'embr'", "did you mean 'ember'?"},
      {"gradient = '0 #000, 2 #fff'", "between 0 and 1"},
      {"colours = '#12345'", "not a colour"},
      {"picked_colours = '-1 #fff'", "from 0 to 9999"},
      {"# é\n[parameters]\nλ = 2",
       "line 3 is not valid TOML (letters beyond ASCII need plain quotes"},
      {"title = \"\"\"a\\\n é\"\"\"", "beyond ASCII"},
      {"a = +'é'", "a quote in the middle"},
      {"a=-o='é'", "a quote in the middle"},
      {"[[[a", "line 1 is not valid TOML"},
      {"relief = 2", "from 0 to 1"},
      {"samples = 257", "from 1 to 256"},
      {"max_steps = -1", "from 0 to 1000000"},
      {"tolerance = 0", "above 0"},
      {"map = 'z^2'\nformula = 'z^2'", "remove either 'map' or 'formula'"},
      {"map = 'z^2'\nmethod = 'newton'", "remove either 'map' or 'method'"},
      {"map = 'z^2'\nstop = 'root'", "a map has no f and no roots"},
      {"map = 'z^2'\nbeside_method = 'halley'", "cannot have a beside_method"},
      {"every_pixel = \"often\"", "true"},
      {"escape = 0", "the escape radius must be above 0"},
      {"escape = -2", "the escape radius must be above 0"},
      {"escape = 2e150", "at most 1e150"},
      {"escape = inf", "not a number"},
      {"limit_colours = 'bright'", "use auto, dark or full"},
      {"tolerance = '1e-400'", "outside the range"},
      {"root_colours = [1, 'red']", "list of whole numbers"},
      {"root_colours = [-1]", "from 0 to 9999"}};
  for (const auto& refusal : cases) {
    EXPECT_REFUSED(scene_from_text(refusal.first), refusal.second);
  }
}

TEST(Gallery, EveryEntryIsDescribedAndReadable) {
  ASSERT_GE(gallery_names().size(), 20U);
  for (const std::string_view name : gallery_names()) {
    const Scene entry = gallery_scene(name);
    EXPECT_FALSE(entry.caption.title.empty() || entry.caption.description.empty()) << name;
    EXPECT_NO_THROW(iteration_of(entry, read_formula(entry))) << name;
  }
  EXPECT_REFUSED(gallery_scene("quintik"), "did you mean 'quintic'?");
}

TEST(ReadFormula, SharesAFormulaForAsLongAsAnyoneHoldsIt) {
  Scene scene{.formula = "z^40 - c z + 1", .parameters = {{"c", DecimalComplex::parse("2i")}}};
  auto on_other_thread =
      std::async(std::launch::async, [scene] { return read_formula(scene); }).share();
  auto held = read_formula(scene);
  EXPECT_EQ(on_other_thread.get(), held);
  scene.parameters["unused"] = {};
  EXPECT_EQ(read_formula(scene), held);
  scene.parameters["c"] = {};
  EXPECT_NE(read_formula(scene), held);
  const std::weak_ptr<const Formula> watched = held;
  held.reset();
  on_other_thread = {};
  EXPECT_TRUE(watched.expired());
}

}  // namespace
}  // namespace basins
