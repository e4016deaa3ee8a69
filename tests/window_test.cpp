// Moving and editing in the window.

#include <algorithm>
#include <functional>
#include <thread>

#include "assets/embedded.h"
#include "compute/formulas/formula/polynomial_text.h"
#include "tests/window_fixture.h"

namespace basins {
namespace {

/// A place in the formula's text field.
constexpr std::string_view kFormulaField = "250 72";

std::vector<WrittenRoot> roots_of(const Scene& scene) {
  return written_roots(read_formula(scene.formula)->solved.value());
}

void expect_at(const Scene& scene, const DecimalComplex& point, PixelPosition expected,
               double tolerance = 0.01) {
  const PixelPosition position = scene.viewport().position_of(point);
  EXPECT_NEAR(position.x, expected.x, tolerance);
  EXPECT_NEAR(position.y, expected.y, tolerance);
}

bool is_blue(Rgba8 pixel) {
  return (pixel >> 16 & 0xFFU) > (pixel & 0xFFU);
}

TEST_F(WindowTest, PansAndZoomsAtThePointerAndUndoesEachGesture) {
  open();
  const Scene first = scene_after("");
  EXPECT_EQ(first.size, (Size{900, 600}));
  const DecimalComplex point = first.viewport().point_at({850.5, 100.5});

  const Scene panned = scene_after("mousemove 850 100 mousedown 1 mousemove 727 145 mouseup 1");
  EXPECT_EQ(panned.view.width, first.view.width);
  expect_at(panned, point, {727.5, 145.5});

  const Scene zoomed = scene_after("click 4 click 4 click 4");
  EXPECT_NEAR(ratio(first.view.width, zoomed.view.width), 1.25 * 1.25 * 1.25, 1e-9);
  expect_at(zoomed, point, {727.5, 145.5});

  EXPECT_EQ(scene_after("key ctrl+z"), panned);
  EXPECT_EQ(scene_after("key ctrl+z"), first);
  EXPECT_EQ(scene_after("key ctrl+shift+z"), panned);

  const Scene flown = scene_after("mousedown 3 sleep 0.7 mouseup 3");
  EXPECT_LT(flown.view.width, panned.view.width);
  expect_at(flown, point, {727.5, 145.5});

  const Scene keyed = scene_after("key Right key plus");
  EXPECT_GT(keyed.view.center.re, flown.view.center.re);
  EXPECT_LT(keyed.view.width, flown.view.width);
  EXPECT_EQ(scene_after("key Home"), first);
  quit();
}

TEST_F(WindowTest, DragsAddsAndDeletesRoots) {
  open();
  const Scene first = scene_after("");
  const PixelPosition handle = first.viewport().position_of(roots_of(first)[0].value);
  const Scene dragged = scene_after(formatted(
      "mousemove {:.0f} {:.0f} mousedown 1 mousemove 800 90 mouseup 1", handle.x, handle.y));
  EXPECT_EQ(dragged.view, first.view);
  EXPECT_EQ(dragged.root_colours, (std::vector{0, 1, 2}));
  expect_at(dragged, roots_of(dragged)[0].value, {800, 90}, 1.5);

  const Scene added = scene_after("mousemove 820 480 click 1 click 1");
  ASSERT_EQ(roots_of(added).size(), 4);
  expect_at(added, roots_of(added)[3].value, {820.5, 480.5}, 1);
  EXPECT_EQ(scene_after("key Delete"), dragged);
  EXPECT_EQ(scene_after("key ctrl+z key ctrl+z key ctrl+z"), first);
  quit();
}

TEST_F(WindowTest, TakesTypedTextAndKeepsThePictureWhileItIsInvalid) {
  open();
  const Scene first = scene_after("");
  send(formatted("mousemove {} click 1 key ctrl+a", kFormulaField));
  type("z^4 - 2z + 2");
  const Scene typed = scene_after("");
  EXPECT_EQ(typed.formula, "z^4 - 2z + 2");
  EXPECT_EQ(typed.view, first.view) << "the + and - of the text must not zoom";
  type(")");
  EXPECT_EQ(scene_after("").formula, "z^4 - 2z + 2");
  EXPECT_EQ(scene_after("key ctrl+z ctrl+z"), first);

  send(formatted("mousemove {} click 1 key ctrl+a", kFormulaField));
  type("z^4*a");
  send("sleep 0.3");
  type("cot(z)-");
  EXPECT_EQ(scene_after("key Return"), first);
  send("key ctrl+z");

  send(formatted("mousemove {} click 1 key ctrl+a", kFormulaField));
  type("z^5+1");
  send("key F12 key ctrl+q");
  EXPECT_EQ(load_scene(new_picture()).formula, "z^5+1");
  quit();
}

TEST_F(WindowTest, OffersTheMapAndSwitchesBack) {
  open();
  send(formatted("mousemove {} click 1 key ctrl+a", kFormulaField));
  type("z^2+c");
  const Scene typed = scene_after("key Return");
  const Scene taken = scene_after("mousemove 170 154 sleep 0.1 click 1");
  EXPECT_TRUE(taken.is_map && taken.plane == "c");
  const Scene back = scene_after("mousemove 60 103 sleep 0.1 click 1");
  EXPECT_TRUE(!back.is_map && back.plane == "c");
  EXPECT_EQ(scene_after("key ctrl+z key ctrl+z"), typed);
  quit();
}

TEST_F(WindowTest, TakesAnyFormulaAndDragsItsParameter) {
  open({"--size", "900x600", "--method", "halley"});
  send(formatted("mousemove {} click 1 key ctrl+a", kFormulaField));
  type("sin(z) - c z^2");
  const Scene typed = scene_after("key Return mousemove 880 20");
  ASSERT_EQ(typed.formula, "sin(z) - c z^2");
  send("key Tab key F12");
  expect_screen_to_show(new_picture());

  const PixelPosition handle = typed.viewport().position_of(typed.parameters.at("c"));
  const Scene dragged = scene_after(
      formatted("key Tab mousemove {:.0f} {:.0f} mousedown 1 mousemove 600 200 mouseup 1", handle.x,
                handle.y));
  expect_at(dragged, dragged.parameters.at("c"), {600, 200}, 2);
  EXPECT_EQ(dragged.view, typed.view);
  EXPECT_EQ(dragged.method, "halley");
}

TEST_F(WindowTest, ShowsTheSavedPictureAtEverySizeAndThenSleeps) {
  open();
  send("key Tab");
  for (const Size size : {Size{1, 1}, Size{333, 211}, Size{1, 77}, Size{1001, 703}}) {
    resize(size);
    send("key F12");
    const std::filesystem::path png = new_picture();
    EXPECT_EQ(load_scene(png).size, size);
    expect_screen_to_show(png);
  }
  EXPECT_TRUE(wait_until([&] { return sleeps(); }));
  quit();
}

TEST_F(WindowTest, ZoomsPastThirtyDigitsWithTheWheelAndComesBack) {
  // The pointer's pixel is the middle one, which lies on a boundary at every depth.
  open({"--size", "901x601", "--dive", "40"});
  const Scene deepest = scene_after("mousemove 450 300 key Tab");
  send("click --repeat 410 5 key F12");
  const std::filesystem::path surface = new_picture();
  EXPECT_GT(load_scene(surface).view.width, Decimal(0.5));

  send("click --repeat 330 4 key F12");
  const std::filesystem::path deep = new_picture();
  EXPECT_LT(load_scene(deep).view.width, Decimal(1e-32));
  EXPECT_EQ(load_scene(deep).view.center, deepest.view.center);
  EXPECT_GT(std::ranges::count_if(read_png(deep).pixels, is_blue), 1000);
  EXPECT_GT(std::ranges::count_if(read_png(deep).pixels, std::not_fn(is_blue)), 1000);
  expect_screen_to_show(deep);

  send("click --repeat 330 5");
  expect_screen_to_show(surface);
  quit();
}

TEST_F(WindowTest, HasTheIconThatItsSceneGives) {
  open();
  const Image icon = display().icon(window());
  ASSERT_EQ(icon.size, (Size{64, 64}));
  write_file(home / "icon.toml", embedded_file("assets/icon.toml"));
  run_basins({"render", home / "icon.toml", "--size", "64x64", "--device", "cpu", "-o",
              home / "icon.png"});
  EXPECT_TRUE(icon.pixels == read_png(home / "icon.png").pixels);
  quit();
}

TEST_F(WindowTest, DivesAtThePointerAndFliesOnAutopilot) {
  open();
  const Scene first = scene_after("");
  send("mousemove 520 310 key d");
  Scene dived;
  EXPECT_TRUE(wait_until([&] { return (dived = scene_after("sleep 0.1")) != first; }));
  EXPECT_EQ(dived.view.width, Decimal(1e-30));
  expect_at(first, dived.view.center, {520, 310}, 40);

  send("key a");
  EXPECT_TRUE(wait_until([&] { return scene_after("sleep 0.3").view.width < Decimal(5e-31); }));
  EXPECT_EQ(scene_after("key a key ctrl+z"), dived);
  quit();
}

}  // namespace
}  // namespace basins
