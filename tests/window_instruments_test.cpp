// Orbits, parameter planes and the tour in the window.

#include "app/session/session.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/plane.h"
#include "tests/window_fixture.h"

namespace basins {
namespace {

/// With the panel hidden, each of two panes is this wide in a window of 900.
constexpr int kPaneWidth = 448;

TEST_F(WindowTest, PinsAnOrbitAndDrawsItUntilItsWindowCloses) {
  open();
  send("key Tab");
  EXPECT_FALSE(scene_after("mousemove 200 450 click 1").second_pane.pin);

  const Scene pinned = scene_after("key o sleep 0.4 mousemove 300 500 click 1 mousemove 50 50");
  const PixelPosition place = pinned.viewport().position_of(pinned.second_pane.pin.value());
  EXPECT_NEAR(place.x, 300.5, 0.6);
  EXPECT_NEAR(place.y, 500.5, 0.6);
  const auto shows_pin = [&] { return pixel_at(300, 500) == 0xFF8CE2FF; };
  EXPECT_TRUE(wait_until(shows_pin));

  EXPECT_FALSE(scene_after("key o").second_pane.pin);
  EXPECT_TRUE(wait_until([&] { return !shows_pin(); }));
  quit();
}

TEST_F(WindowTest, MovingTheParametersPointRedrawsTheOtherPane) {
  open({"--gallery", "mandelbrot", "--size", "900x600", "--samples", "1"});
  const Scene first = scene_after("key Tab mousemove 100 100");
  ASSERT_EQ(first.size, (Size{kPaneWidth, 600}));

  const Scene clicked = scene_after("click 1");
  const PixelPosition place = clicked.viewport().position_of(clicked.parameters.at("c"));
  EXPECT_NEAR(place.x, 98.5, 0.6);
  EXPECT_NEAR(place.y, 100.5, 0.6);

  // In mid-drag the other pane already shows the new value, where nothing is drawn over it.
  const Scene dragged = scene_after("sleep 0.4 mousedown 1 mousemove 150 200 mousemove 120 480");
  EXPECT_NEAR(dragged.viewport().position_of(dragged.parameters.at("c")).y, 480.5, 1.2);
  EXPECT_EQ(dragged.view, first.view);
  const auto beside = [](const Scene& scene) {
    Session session(Document::read(scene));
    session.apply(action::MatchPlane(Planner().plan(scene)));
    return session.scene_in(Pane::kSecond);
  };
  EXPECT_TRUE(wait_until([&] { return share_shown(beside(dragged), 900 - kPaneWidth) > 0.9; }));
  EXPECT_LT(share_shown(beside(clicked), 900 - kPaneWidth), 0.5);

  // The second pane has a view of its own, and F12 saves the pane under the pointer.
  const Scene second = scene_after("mouseup 1 mousemove 676 300 click 4");
  EXPECT_FALSE(second.has_plane());
  EXPECT_EQ(second.view.width, Decimal(0.8));
  EXPECT_EQ(scene_after("mousemove 100 100").view, first.view);
  quit();
}

TEST_F(WindowTest, MeasuresARootBeyondTheRangeOfDouble) {
  open({"--size", "900x600", "--formula", "(z - 1e400)(z - 1)(z + 1)", "--width", "4"});
  send("key i");
  // The window grows past this place when the figures come.
  EXPECT_TRUE(wait_until([&] { return (pixel_at(503, 300) & 0xC0C0C0U) == 0; }));
  quit();
}

TEST_F(WindowTest, TheTourLeadsFromTwoRootsPastTwoMethodsToAPlane) {
  open();
  EXPECT_EQ(scene_after("mousemove 400 100 key F2").formula, "z^2 - 1");
  EXPECT_EQ(scene_after("key Next sleep 0.1 key Next").max_steps, 0);
  const Scene methods = scene_after("key Next Next Next Next Tab");
  EXPECT_EQ(methods.second_pane.method, "halley");
  EXPECT_TRUE(wait_until([&] {
    return share_shown(methods, 2) > 0.7 && share_shown(second_scene(methods), 452) > 0.7;
  }));
  EXPECT_TRUE(is_plane_of_root(scene_after("key Next Next i")));
  quit();
}

TEST_F(WindowTest, EscapeClosesAMenuAndLeavesThePinAlone) {
  open();
  const Scene pinned = scene_after("key o mousemove 450 520 sleep 0.2 click 1 sleep 0.5");
  ASSERT_TRUE(pinned.second_pane.pin);
  const std::string open_menu = "mousemove 130 38 sleep 0.1 click 1 sleep 0.2 ";
  const std::string click_item = "mousemove 130 68 sleep 0.1 click 1 sleep 0.2";
  EXPECT_EQ(scene_after(open_menu + "key Escape " + click_item), pinned);
  EXPECT_NE(scene_after(open_menu + click_item).method, pinned.method);
  quit();
}

TEST_F(WindowTest, TheChartsAreRightBeforeThePointerMoves) {
  open({"--gallery", "cubic", "--size", "1200x800"});
  send("mousemove 1190 790 key i");
  const Image resting = resting_screen();
  send("mousemove 1190 792 mousemove 1190 790");
  EXPECT_TRUE(resting_screen().pixels == resting.pixels);
  quit();
}

TEST_F(WindowTest, ADiveGoesIntoThePictureUnderThePointer) {
  open({"--gallery", "mandelbrot", "--size", "1200x600"});
  ASSERT_TRUE(scene_after("mousemove 500 100").has_plane());
  send("key d");
  EXPECT_TRUE(wait_until([&] { return scene_after("").view.width.log10_abs() < -20; }));
  send("key m");
  expect_told("Found a copy of period");
  EXPECT_GT(scene_after("mousemove 1000 300").view.width.log10_abs(), -1);
  send("mousemove 1000 300 key d");
  EXPECT_TRUE(wait_until([&] { return scene_after("").view.width.log10_abs() < -20; }));
  quit();
}

}  // namespace
}  // namespace basins
