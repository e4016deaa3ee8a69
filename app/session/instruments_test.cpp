// The second pane, the dots and the probes, without a window.

#include <gtest/gtest.h>

#include <set>

#include "app/session/dots_player.h"
#include "app/session/probes.h"
#include "compute/plans/planner/planner.h"
#include "compute/plans/scalar/host_sample.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_text.h"
#include "tests/support.h"

namespace basins {
namespace {

/// 800x600 pixels of 0.005 each, with the origin at (400, 300).
Session session_showing(const std::string& formula) {
  const Scene scene{.formula = formula, .view = {{}, Decimal(4.0)}, .size = {800, 600}};
  return Session(Document::open(scene, read_for_editing({formula})));
}

TEST(SecondPane, AnotherMethodSharesTheViewAndGivesItBack) {
  Session session = session_showing("z^3 - 1");
  session.apply(action::ShowMethodBeside{"halley", 0.25});
  EXPECT_EQ(session.scene().view, (View{{Decimal(0.5)}, Decimal(3.0)}));
  EXPECT_EQ(session.scene_in(Pane::kSecond).method, "halley");
  session.apply(action::Attend{Pane::kSecond});
  session.apply(action::Zoom{2, {400, 300}});
  EXPECT_EQ(session.scene_in(Pane::kFirst).view.width, Decimal(1.5));
  EXPECT_EQ(scene_from_text(scene_to_text(session.scene())), session.scene());

  session.apply(action::Undo{});
  session.apply(action::ShowAlone{0.25});
  EXPECT_EQ(session.scene(), session_showing("z^3 - 1").scene());
}

TEST(SecondPane, MayBeAnInsetOrHidden) {
  Session session = session_showing("z^3 + c z + 1");
  session.apply(action::ShowPlane{"c"});
  const Scene halved = session.scene();
  session.apply(action::Attend{Pane::kSecond});
  session.apply(action::SetBeside{Beside::kInset, 0.5});
  EXPECT_EQ(session.scene().view.width, Decimal(10.0));
  EXPECT_EQ(session.shown_scene(Pane::kSecond).size, (Size{266, 200}));
  EXPECT_EQ(session.scene_to_save(Pane::kSecond).size, (Size{800, 600}));
  session.apply(action::Zoom{2, {133, 100}});
  EXPECT_EQ(session.scene().second_pane.view, (View{{}, Decimal(2.0)}));
  EXPECT_EQ(scene_from_text(scene_to_text(session.scene())), session.scene());
  session.apply(action::Undo{});

  session.apply(action::SetBeside{Beside::kHidden, 0.5});
  EXPECT_EQ(session.attended(), Pane::kFirst);
  session.apply(action::SetBeside{Beside::kHalf, 0.5});
  EXPECT_EQ(session.scene(), halved);
  session.apply(action::SetBeside{Beside::kHidden});
  session.apply(action::Zoom{1e30, {10, 10}});
  session.apply(action::FrameRoots{});
  EXPECT_GE(session.scene().view.width, Decimal(5.0));
  session.apply(action::ShowAlone{});
  EXPECT_FALSE(session.scene().has_plane());
  EXPECT_EQ(scene_from_text(scene_to_text(session.scene())), session.scene());
}

TEST(SecondPane, ColoursARootAsThePlaneDoes) {
  Session session = session_showing("z^3 + (c - 1)z - c");
  session.apply(action::ShowPlane{"c"});
  const auto colour_at = [](Scene scene, const DecimalComplex& centre) {
    scene.view = {centre, Decimal(5.0)};
    const FramePlan plan = Planner().plan(scene);
    const HostSample sample = sample_on_host(plan.retry, 0, {});
    EXPECT_GE(sample.raw.root, 0);
    // The middle shade of its ramp.
    return plan.retry.spec().ramps->colours.at(
        (sample.ramp + kernel::kFailureCount) * kernel::kShades + kernel::kShades / 2);
  };
  session.apply(action::MatchPlane(Planner().plan(session.scene_in(Pane::kFirst))));
  for (const char* value : {"0.3+2i", "-1.5+0.2i", "4-i", "0.5-0.1i"}) {
    const DecimalComplex c = DecimalComplex::parse(value);
    session.apply(action::SetParameter{"c", c});
    session.apply(action::FormulaSolved{read_for_editing(session.typed(), {{"c", c}})});
    const Rgba8 in_plane = colour_at(session.scene_in(Pane::kFirst), c);
    // The plane's orbits start at 0.
    EXPECT_LE(difference(colour_at(session.scene_in(Pane::kSecond), {}), in_plane), 8) << value;
  }
}

TEST(SecondPane, APlaneHasItsOwnViewWhichHasNoBottom) {
  Session session = session_showing("z^3 + c z + 1");
  session.apply(action::ShowPlane{"c"});
  const Scene plane = session.scene_in(Pane::kFirst);
  session.apply(action::Attend{Pane::kSecond});
  session.apply(action::Zoom{2, {400, 300}});
  session.apply(action::SetParameter{"c", {Decimal(2.0)}});
  session.apply(action::DeleteRoot{0});
  EXPECT_EQ(session.scene_in(Pane::kFirst), plane);
  EXPECT_EQ(session.scene_in(Pane::kSecond).view.width, Decimal(2.0));
  EXPECT_EQ(session.scene_in(Pane::kSecond).parameters.at("c").re, Decimal(2.0));
  EXPECT_EQ(scene_from_text(scene_to_text(session.scene())), session.scene());

  session.apply(action::Attend{Pane::kFirst});
  session.apply(action::Zoom{1e30, {400, 300}});
  EXPECT_NEAR(session.scene().view.width.to_double(), 6e-30, 2e-30);
}

TEST(SecondPane, ARootBecomesTheParameterAndTheOthersStayFreeToMove) {
  Session session = session_showing("(z - 1)(z + 1)(z - i)");
  session.apply(action::ShowPlane{std::size_t{2}});
  EXPECT_EQ(session.scene().formula, "(z - c)(z - 1)(z + 1)");
  EXPECT_EQ(session.scene().root_colours, (std::vector{2, 0, 1}));

  session.apply(action::SetParameter{"c", DecimalComplex::parse("2i")});
  session.apply(action::PlaceRoot{1, {}});
  EXPECT_EQ(session.scene().formula, "(z - c)z(z + 1)");
  EXPECT_EQ(session.document().handles[0].root.value.to_string(), "2i");
  session.apply(action::PlaceRoot{0, {}});
  EXPECT_EQ(session.scene().formula, "(z - c)z(z + 1)");
  EXPECT_EQ(session.scene().parameters.at("c"), DecimalComplex());
}

TEST(StepSlider, GivesBackTheLookAndTheLimit) {
  Session session = session_showing("z^3 - 1");
  Scene scene = session.scene();
  scene.colouring.base().look = Look::kRelief;
  scene.max_steps = 50;
  session.apply(action::ChangeSettings{scene});
  session.apply(action::StopAfter{0});
  session.apply(action::StopAfter{3});
  EXPECT_TRUE(session.stops_after_steps());
  session.apply(action::StopAfter{});
  EXPECT_EQ(session.scene(), scene);
}

TEST(Probes, FollowTheMarksOrbitIntoItsCycle) {
  Session session = session_showing("z^3 + (c - 1)z - c");
  session.apply(action::ShowPlane{"c"});
  Probes probes([] {});
  for (const auto& [c, period] : {std::pair{"0.3194484597+1.6331702409i", 2}, {"0.2+1.6i", 0}}) {
    session.apply(action::SetParameter{"c", DecimalComplex::parse(c)});
    ASSERT_TRUE(wait_until([&] {
      probes.pinned_orbit.follow(pinned_subject(session, Pane::kSecond));
      return probes.pinned_orbit.is_current();
    }));
    ASSERT_NE(probes.pinned_orbit.output(), nullptr) << probes.pinned_orbit.error();
    EXPECT_EQ(probes.pinned_orbit.output()->end.period, period);
  }
  probes.pinned_orbit.follow(std::nullopt);
  EXPECT_EQ(probes.pinned_orbit.output(), nullptr);
}

TEST(Dots, TakeTheColourOfTheRootAtWhichTheyArrive) {
  Planner planner;
  const Dots dots = follow_dots(planner, session_showing("z^2 - 1").scene());
  std::set<std::pair<bool, Rgba8>> kinds;
  for (const auto& [path, colour] : dots.dots) {
    const bool is_right = path.front().to_complex().real() > 0;
    EXPECT_NEAR(path.back().to_complex().real(), is_right ? 1 : -1, 1e-12);
    kinds.emplace(is_right, colour);
  }
  ASSERT_EQ(kinds.size(), 2);
  EXPECT_NE(kinds.begin()->second, kinds.rbegin()->second);
  EXPECT_TRUE(dots.steps > 4 && dots.steps < 12) << dots.steps;
}

TEST(Dots, StepForwardTakeTheirColoursAndRewind) {
  DotsPlayer player;
  double farthest = 0;
  const auto run = [&] {
    for (int frame = 0; frame < 10'000 && player.moving(); ++frame) {
      player.advance(0.02, 5);
      farthest = std::max(farthest, player.place());
    }
  };
  player.step(5);
  run();
  EXPECT_EQ(std::pair(player.place(), player.tint()), std::pair(1.0, 0.0));
  player.play(5);
  run();
  EXPECT_EQ(farthest, 5);
  EXPECT_EQ(std::pair(player.place(), player.tint()), std::pair(0.0, 1.0));
}

}  // namespace
}  // namespace basins
