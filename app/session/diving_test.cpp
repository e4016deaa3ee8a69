#include "app/session/diving.h"

#include <gtest/gtest.h>

#include "tests/support.h"

namespace basins {
namespace {

/// Returns what the user is told.
std::optional<std::string> update(Diving& diving, Session& session) {
  Actions actions;
  diving.update(session, actions);
  std::optional<std::string> told;
  for (const auto& action : actions) {
    if (const auto* notice = std::get_if<Notice>(&action)) {
      told = notice->text;
    } else {
      session.apply(std::get<Action>(action));
    }
  }
  return told;
}

constexpr double kSlowFrame = 0.1;

Session session_at(const std::string& formula, std::string_view center, std::string_view width) {
  const Scene scene{.formula = formula,
                    .view = {DecimalComplex::parse(center), Decimal::parse(width)},
                    .size = {800, 600}};
  return Session(Document::open(scene, read_for_editing({formula})));
}

bool is_flat(const Session& session) {
  return Planner().plan(session.scene()).is_flat;
}

/// Lets time pass until the view is narrower than this.
bool fly_to(Session& session, Diving& diving, const Decimal& width) {
  return wait_until([&] {
    for (int frame = 0; frame < 20; ++frame) {
      EXPECT_EQ(update(diving, session), std::nullopt);
      session.apply(action::Tick{kSlowFrame});
    }
    return session.scene().view.width < width;
  });
}

TEST(Diving, TheAutopilotStaysOnTheBoundaryAndIsOneStepOfUndo) {
  Session session = session_at("z^3-1", "0", "4");
  const Scene before = session.scene();
  Diving diving([] {});
  session.apply(action::ToggleAutopilot{});
  for (const double width : {1e-3, 1e-12, 1e-40}) {
    ASSERT_TRUE(fly_to(session, diving, Decimal(width)));
    EXPECT_FALSE(is_flat(session)) << width;
  }
  session.apply(action::Undo{});
  EXPECT_FALSE(session.on_autopilot());
  EXPECT_EQ(session.scene(), before);
}

TEST(Diving, TheAutopilotBacksOutOfABasin) {
  Session session = session_at("z^3-1", "0.9", "1e-20");
  Diving diving([] {});
  session.apply(action::ToggleAutopilot{});
  ASSERT_TRUE(fly_to(session, diving, Decimal(1e-21)));
  EXPECT_FALSE(is_flat(session));
}

TEST(Diving, FindsTheBoundaryAgainAtTheSameDepth) {
  Session session = session_at("z^3-1.1", "-0.7+0.1i", "1e-60");
  ASSERT_TRUE(is_flat(session));
  Diving diving([] {});
  diving.find_boundary(session);
  ASSERT_TRUE(wait_until([&] { return update(diving, session) || !diving.busy(); }));
  EXPECT_EQ(session.scene().view.width, Decimal(1e-60));
  EXPECT_FALSE(is_flat(session));
}

TEST(Diving, OutlastsALateSolutionOfTheFormula) {
  Session session = session_at("z^3 - c", "0", "4");
  const DecimalComplex value{Decimal(-2.0)};
  session.apply(action::SetParameter{"c", value});
  Diving diving([] {});
  diving.dive(session, {.place = {300, 200}}, 30);
  const Scene before = session.scene();
  session.apply(action::FormulaSolved{read_for_editing(session.typed(), {{"c", value}})});
  ASSERT_NE(session.scene(), before);
  ASSERT_TRUE(wait_until([&] { return update(diving, session) || !diving.busy(); }));
  EXPECT_EQ(session.scene().view.width, Decimal(1e-30));
}

TEST(Diving, GivesWayToTheUserAndReportsAFailure) {
  Session session = session_at("z^3-1", "0", "4");
  Diving diving([] {});
  EXPECT_EQ(diving.dive(session, {.place = {300, 200}}, 20000), 20000);
  session.apply(action::Nudge{5, 0});
  EXPECT_EQ(update(diving, session), std::nullopt);
  EXPECT_FALSE(diving.busy());

  session = session_at("z-1", "0", "1e-50");
  EXPECT_EQ(diving.dive(session, {.place = {300, 200}}, 30), 80);
  std::optional<std::string> error;
  ASSERT_TRUE(wait_until([&] { return (error = update(diving, session)).has_value(); }));
  EXPECT_TRUE(error->starts_with("there is no boundary"));
}

}  // namespace
}  // namespace basins
