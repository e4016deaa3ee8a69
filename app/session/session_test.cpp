#include "app/session/session.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cmath>

#include "app/io/scene_file.h"
#include "app/session/exports.h"
#include "app/session/files.h"
#include "app/session/formula_reader.h"
#include "app/session/map_offer.h"
#include "app/session/planning.h"
#include "base/formatted.h"
#include "compute/formulas/method/method.h"
#include "tests/support.h"

namespace basins {
namespace {

constexpr double kFrame = 1.0 / 60;

/// 800x600 pixels of 0.005 each, with the origin at (400, 300).
Session session_on(const std::string& formula) {
  Scene scene;
  scene.formula = formula;
  scene.size = {800, 600};
  scene.view.width = Decimal(4.0);
  return Session(Document::open(scene, read_for_editing({formula})));
}

void type(Session& session, const std::string& text, bool is_map = false) {
  const TypedFormula typed{text, is_map};
  session.apply(action::TypeFormula{typed});
  try {
    session.apply(action::FormulaRead{read_for_editing(typed, session.parameters_for_typing())});
  } catch (const InputError& error) {
    session.apply(action::FormulaRefused{typed, error});
  }
}

void drag_root(Session& session, std::size_t index, PixelPosition to, bool split = false) {
  const auto from = session.shown().position_of(session.document().handles[index].root.value);
  session.apply(action::GrabRoot{index, from, split});
  session.apply(action::DragTo{{(from.x + to.x) / 2, 7}, 5});
  session.apply(action::DragTo{to, 5});
  session.apply(action::EndGesture{});
}

/// Each root as value*multiplicity#colour.
std::string roots_of(const Document& document) {
  std::string text;
  for (const RootHandle& handle : document.handles) {
    text += formatted("{}*{}#{} ", handle.root.value.to_string(), handle.root.multiplicity,
                      handle.colour);
  }
  return text;
}

/// The roots, if the handles agree with what the scene alone would give.
std::string checked_roots(const Session& session) {
  const Scene& scene = session.scene();
  const std::string reopened = roots_of(Document::open(scene, read_for_editing({scene.formula})));
  EXPECT_EQ(roots_of(session.document()), reopened) << scene.formula;
  return reopened;
}

TEST(Session, AMapDropsTheMethodAndTheRootsAndUndoBringsThemBack) {
  Session session = session_on("z^2 - 1");
  session.apply(action::SetMethod{"relaxed", built_in_method("relaxed"), true});
  session.apply(action::ShowPlane{"a"});
  const Scene before = session.scene();
  type(session, "z^2 - 1", true);
  session.apply(action::SetMethod{"halley", built_in_method("halley"), true});
  session.apply(action::ShowMethodBeside{"halley"});
  session.apply(action::AddRoot{{10, 10}});
  const Scene map{
      .formula = "z^2 - 1", .is_map = true, .view = before.second_pane.view, .size = before.size};
  EXPECT_EQ(session.scene(), map);
  EXPECT_TRUE(session.document().handles.empty() && session.document().parameters().empty());

  // A plan of the formula may still arrive.
  session.apply(action::FormulaSolved{reading_of(read_formula("z^2 - 1"))});
  EXPECT_TRUE(session.document().formula->is_map);
  session.apply(action::Undo{});
  EXPECT_EQ(session.scene(), before);
  session.apply(action::Redo{});
  type(session, "z^2 - 1", false);
  EXPECT_EQ(checked_roots(session), "1*1#0 -1*1#1 ");
}

TEST(Session, AMapsPlaneGetsAStartOnlyIfItFindsNone) {
  for (const auto& [text, start] : {std::pair{"z^2 + c", ""}, {"c exp(z)", "0.5+0.5i"}}) {
    Session session = session_on("z^2 - 1");
    type(session, text, true);
    session.apply(action::ShowPlane{"c"});
    EXPECT_EQ(session.scene().plane, "c");
    EXPECT_EQ(session.scene().start, start);
  }
}

TEST(Session, TheMandelbrotSetIsOfferedForItsFormula) {
  EXPECT_EQ(offered_plane(session_on("z^2 - c").document()), std::nullopt);
  const Document typed = session_on("z^2+k = 0").document();
  ASSERT_EQ(offered_plane(typed), "k");
  const Document taken = mandelbrot_document(typed, "k");
  EXPECT_TRUE(taken.formula->is_map);
  EXPECT_EQ(taken.scene.formula, "z^2 + k");
  EXPECT_EQ(taken.scene.plane, "k");
  EXPECT_EQ(offered_plane(taken), std::nullopt);
}

TEST(Session, ADraggedParameterMovesTheRootsWithTheirColoursAndIsOneStep) {
  Session session = session_on("z^3 - 1");
  type(session, "z^2 - c");
  const std::string before = roots_of(session.document());
  session.apply(action::GrabParameter{"c", {600, 300}});
  session.apply(action::DragTo{{500, 301}});
  session.apply(action::DragTo{{450, 300}});
  session.apply(action::EndGesture{});
  EXPECT_EQ(session.document().parameters().at("c").to_string(), "0.25");

  session.apply(
      action::FormulaSolved{reading_of(read_formula("z^2 - c", session.scene().parameters))});
  EXPECT_EQ(before, "1*1#0 -1*1#1 ");
  EXPECT_EQ(roots_of(session.document()), "0.5*1#0 -0.5*1#1 ");
  session.apply(action::Undo{});
  EXPECT_EQ(roots_of(session.document()), before);
  EXPECT_EQ(session.scene().parameters.at("c").to_string(), "1");
}

TEST(Session, ABuiltInMethodStartsFromItsDefaultsAndAnEditKeepsTheValues) {
  Session session = session_on("sin(z) - c");
  session.apply(action::SetMethod{"king", built_in_method("king"), true});
  session.apply(action::SetParameter{"b", DecimalComplex::parse("7")});
  session.apply(action::SetParameter{"c", DecimalComplex::parse("2i")});
  const std::string text = built_in_method("king")->text + "# mine\n";
  session.apply(action::SetMethod{"my-king", read_method(text), false, true});
  EXPECT_EQ(session.scene().method_text, text);
  EXPECT_EQ(session.document().parameters().at("b").to_string(), "7");

  session.apply(action::SetMethod{"king", built_in_method("king"), true});
  EXPECT_EQ(session.scene().method_text, "");
  EXPECT_EQ(session.document().parameters().at("b").to_string(), "1");
  EXPECT_EQ(session.document().parameters().at("c").to_string(), "2i");
}

TEST(Session, ADragMovesThePictureWithThePointerAndIsOneStep) {
  Session session = session_on("z^3 - 1");
  const Scene before = session.scene();
  session.apply(action::GrabPicture{{100, 100}});
  for (int step = 1; step <= 300; ++step) {
    session.apply(action::DragTo{{100 + (step / 3.0), 100 - (step / 6.0)}});
  }
  session.apply(action::EndGesture{});
  EXPECT_EQ(session.scene().view.center.to_string(), "-0.5-0.25i");
  EXPECT_FALSE(session.moving());

  session.apply(action::Undo{});
  EXPECT_EQ(session.scene(), before);
  EXPECT_FALSE(session.can_undo());
  session.apply(action::Redo{});
  EXPECT_EQ(session.scene().view.center.to_string(), "-0.5-0.25i");
}

TEST(Session, AClickChangesNothing) {
  Session session = session_on("z^3 - 1");
  session.apply(action::GrabRoot{1, {3, 4}});
  session.apply(action::DragTo{{3, 4}});
  session.apply(action::EndGesture{});
  EXPECT_EQ(session.typed().text, "z^3 - 1");
  EXPECT_FALSE(session.can_undo());
}

TEST(Session, TheZoomGlidesAndItsPointStaysPutAtAnyDepth) {
  for (const char* width : {"4", "1e-10000"}) {
    Session session = session_on("z^3 - 1");
    Scene deep = session.scene();
    deep.view = {DecimalComplex::parse("0.3-0.7i"), Decimal::parse(width)};
    session.apply(action::ChangeSettings{deep});
    session.apply(action::Arrive{});
    const PixelPosition anchor{700, 50};
    const DecimalComplex point = session.shown().point_at(anchor);

    session.apply(action::Zoom{8, anchor});
    int frames = 0;
    for (; session.moving() && frames < 100; ++frames) {
      const Decimal before = session.shown().view.width;
      session.apply(action::Tick{kFrame});
      EXPECT_LT(session.shown().view.width, before);
      EXPECT_NEAR(session.shown().position_of(point).x, anchor.x, 0.02);
      EXPECT_NEAR(session.shown().position_of(point).y, anchor.y, 0.02);
    }
    EXPECT_GT(frames, 5);
    EXPECT_LT(frames, 40);
    EXPECT_DOUBLE_EQ(ratio(deep.view.width, session.shown().view.width), 8);
  }
}

TEST(Session, APauseEndsABurstOfWheelClicks) {
  Session session = session_on("z^3 - 1");
  for (const double pause : {0.1, 0.1, 2.0, 0.1, 0.1}) {
    session.apply(action::Zoom{2, {400, 300}});
    session.apply(action::Tick{pause});
  }
  session.apply(action::Undo{});
  EXPECT_EQ(session.scene().view.width, Decimal(0.5));
  session.apply(action::Undo{});
  EXPECT_EQ(session.scene().view.width, Decimal(4.0));
}

TEST(Session, AFlightGoesByTheClockAndComesToRest) {
  Session session = session_on("z^3 - 1");
  session.apply(action::Fly{{600, 300}});
  for (int frame = 0; frame < 60; ++frame) {
    session.apply(action::Tick{kFrame});
  }
  session.apply(action::EndGesture{});
  session.apply(action::Tick{1});
  EXPECT_FALSE(session.moving());
  EXPECT_NEAR(session.scene().view.width.to_double(), 1, 1e-9);
  EXPECT_NEAR(session.shown().point_at({600, 300}).re.to_double(), 1, 1e-5);
  session.apply(action::Undo{});
  EXPECT_FALSE(session.can_undo());
}

TEST(Session, InvalidTextKeepsTheSceneAndASpellOfTypingIsOneStep) {
  Session session = session_on("z^3 - 1");
  for (const char* text : {"z", "z^", "z^4", "z^4 +", "z^4 + 2", "z^4 + 2 )"}) {
    type(session, text);
  }
  EXPECT_EQ(session.scene().formula, "z^4 + 2");
  EXPECT_EQ(session.typed().text, "z^4 + 2 )");
  EXPECT_EQ(session.draft().value().error.value().place().value().begin, 8);
  session.apply(action::Undo{});
  EXPECT_EQ(session.typed().text, "z^3 - 1");
  EXPECT_FALSE(session.can_undo());
}

/// Types the text key by key, in place of what the field holds.
void type_keys(Session& session, const std::string& text) {
  for (std::size_t length = 1; length <= text.size(); ++length) {
    type(session, text.substr(0, length));
  }
}

TEST(Session, TypingThatEndsRefusedBringsBackTheSceneFromBefore) {
  for (const Action& end : {Action(action::EndTyping{}), Action(action::Tick{4}),
                            Action(action::GrabPicture{{1, 1}})}) {
    for (const char* text : {"erf(z)^3-1", "z^4*erf(z)-1"}) {
      Session session = session_on("z^3 - k");
      const Document before = session.document();
      type_keys(session, text);
      EXPECT_TRUE(session.seconds_until_typing_ends().has_value());
      EXPECT_EQ(session.document_without_typing().scene, before.scene);
      session.apply(end);
      EXPECT_EQ(session.scene(), before.scene);
      EXPECT_EQ(roots_of(session.document()), roots_of(before));
      EXPECT_EQ(session.typed().text, text);
      session.apply(action::Undo{});
      EXPECT_EQ(session.typed().text, "z^3 - k");
      EXPECT_FALSE(session.can_undo());
    }
  }
}

TEST(Session, ALateRefusalKeepsWhatHasChangedSince) {
  Session session = session_on("z^3 - 1");
  type_keys(session, "z^4*a");
  session.apply(action::TypeFormula{{"z^4*erf(z)"}});
  session.apply(action::Zoom{2, {10, 10}});
  const View zoomed = session.scene().view;
  session.apply(action::FormulaRefused{{"z^4*erf(z)"}, InputError("no")});
  EXPECT_EQ(session.scene().formula, "z^3 - 1");
  EXPECT_EQ(session.scene().view, zoomed);
  EXPECT_TRUE(session.scene().parameters.empty());
  EXPECT_EQ(checked_roots(session), roots_of(session_on("z^3 - 1").document()));
}

TEST(Session, AParameterThatIsGoneOverridesNoDefaultButComesBackWithItsLetter) {
  Session session = session_on("z^3 - a");
  session.apply(action::SetParameter{"a", DecimalComplex::parse("7")});
  type_keys(session, "z^4 - a");
  EXPECT_EQ(session.document().parameters().at("a").to_string(), "7");
  type_keys(session, "z^4 - 1");
  EXPECT_TRUE(session.scene().parameters.empty());

  session.apply(action::SetMethod{"nova", built_in_method("nova"), true});
  const Parameters defaults = session.document().parameters();
  type_keys(session, "z^3 - cos(z) - atan(z)");
  EXPECT_EQ(session.document().parameters(), defaults);

  const auto method = read_method("param a = 0.5\nnext = z - a f(z)/f'(z)");
  for (const bool typed : {false, true}) {
    Session stale(Document::read({.parameters = {{"a", DecimalComplex::parse("7")}}}));
    stale.apply(action::SetMethod{"mine", method, false, typed});
    EXPECT_EQ(stale.document().parameters().at("a").to_string(), "0.5");
  }
}

TEST(Session, AReadingThatComesTooLateIsDropped) {
  Session session = session_on("z^3 - 1");
  session.apply(action::TypeFormula{{"z^5 - 1"}});
  session.apply(action::Undo{});
  session.apply(action::FormulaRead{read_for_editing({"z^5 - 1"})});
  EXPECT_EQ(session.typed().text, "z^3 - 1");
}

TEST(Session, DraggingARootRewritesTheTextAndUndoRestoresIt) {
  Session session = session_on("(z-1) *  (z+1)(z-i)");
  drag_root(session, 1, {500, 400});
  EXPECT_EQ(checked_roots(session), "1*1#0 0.5-0.5i*1#1 1i*1#2 ");
  drag_root(session, 1, {400, 300});
  EXPECT_EQ(checked_roots(session), "1*1#0 0*1#1 1i*1#2 ");
  session.apply(action::Undo{});
  session.apply(action::Undo{});
  EXPECT_EQ(session.typed().text, "(z-1) *  (z+1)(z-i)");
}

TEST(Session, RootsMergeAndPartAgain) {
  Session session = session_on("(z - 1)(z + 1)(z - i)");
  session.apply(action::GrabRoot{1, {200, 300}});
  session.apply(action::DragTo{{602, 301}, 5});
  EXPECT_EQ(checked_roots(session), "1*2#0 1i*1#2 ");
  session.apply(action::DragTo{{700, 300}, 5});
  EXPECT_EQ(checked_roots(session), "1*1#0 1.5*1#1 1i*1#2 ");
  session.apply(action::DragTo{{600, 300}, 5});
  session.apply(action::EndGesture{});
  drag_root(session, 0, {300, 300}, true);
  EXPECT_EQ(checked_roots(session), "1*1#0 1i*1#2 -0.5*1#1 ");
}

TEST(Session, DeletingStopsAtDegreeOneAndAddingAtTheLimit) {
  Session session = session_on("(z - 1)^2 (z + 1)");
  for (const char* left : {"1*1#0 -1*1#1 ", "-1*1#1 ", "-1*1#1 "}) {
    session.apply(action::DeleteRoot{0});
    EXPECT_EQ(checked_roots(session), left);
  }
  session.apply(action::AddRoot{{400, 100}});
  EXPECT_EQ(checked_roots(session), "-1*1#1 1i*1#0 ");

  type(session, "z^1000 - 1");
  session.apply(action::AddRoot{{400, 300}});
  EXPECT_EQ(session.typed().text, "z^1000 - 1");
  drag_root(session, 0, {400, 300});
  EXPECT_EQ(session.document().handles.size(), 1000);
  EXPECT_EQ(session.document().handles[0].root.value.to_string(), "0");
}

TEST(Session, TypedRootsKeepTheColoursOfTheNearestOldOnes) {
  Session session = session_on("(z - 1)(z + 1)(z - i)");
  type(session, "(z - 1.1i)(z - 5)(z - 0.9)(z + 2)");
  EXPECT_EQ(checked_roots(session), "1.1i*1#2 5*1#3 0.9*1#0 -2*1#1 ");
}

TEST(Session, UndoLeavesTheSizeAlone) {
  Session session = session_on("z^3 - 1");
  session.apply(action::Nudge{10, 0});
  session.apply(action::Resize{{33, 1}});
  session.apply(action::Resize{{0, 0}});
  session.apply(action::Undo{});
  EXPECT_EQ(session.scene().size, (Size{33, 1}));
}

TEST(Session, FramingKeepsTheRootsClearOfThePanel) {
  Session session = session_on("(z + 30)(z - 10)(z - 2i)");
  session.apply(action::FrameRoots{340});
  for (const RootHandle& handle : session.document().handles) {
    const double x = session.scene().viewport().position_of(handle.root.value).x;
    EXPECT_GT(x, 340);
    EXPECT_LT(x, 800);
  }
}

TEST(Session, ADroppedPolynomialIsFramedAndCanBeUndone) {
  const TemporaryFolder folder;
  write_file(folder / "far.csv", "1,0,-1000000\n");
  Session session = session_on("z^3 - 1");
  const Scene before = session.scene();
  session.apply(action::Open{open_file({folder / "far.csv", before}, {}).document.value()});
  EXPECT_EQ(checked_roots(session), "1000*1#0 -1000*1#1 ");
  EXPECT_GT(session.shown().view.width, Decimal(2000.0));
  session.apply(action::Undo{});
  EXPECT_EQ(session.scene(), before);
}

TEST(LatestJob, FinishesWhatHasBegunAndSkipsToTheNewest) {
  std::atomic<int> begun = 0;
  std::atomic<int> allowed = 0;
  LatestJob<int, int> job(
      [&](int input, const std::stop_token& stop) {
        ++begun;
        wait_until([&] { return input <= allowed || stop.stop_requested(); });
        return input;
      },
      [] {});
  job.request(1);
  ASSERT_TRUE(wait_until([&] { return begun == 1; }));
  job.request(2);
  job.request(3);
  allowed = 1;
  ASSERT_TRUE(wait_until([&] { return begun == 2; }));
  EXPECT_EQ(job.take().value().output, 1);

  job.cancel();
  EXPECT_FALSE(job.take(std::chrono::seconds(60)));
  EXPECT_EQ(begun, 2);
}

TEST(Planning, ReadsTypedTextAndPlansIt) {
  Session session = session_on("z^3 - 1");
  FormulaReader reader([] {});
  Planning planning(Pane::kFirst, [] {});
  session.apply(action::TypeFormula{{"z^7 - z"}});
  std::string planned;
  EXPECT_TRUE(wait_until([&] {
    if (const std::optional<Action> read = reader.update(session)) {
      session.apply(*read);
    }
    if (const auto view = planning.update(session)) {
      planned = view->plan.formula->text;
    }
    return planning.up_to_date(session);
  }));
  EXPECT_EQ(planned, "z^7 - z");
  EXPECT_EQ(session.document().degree(), 7);
}

TEST(FormulaReader, BringsTheRootsAfterAParameterAndTheMeaningAfterARoot) {
  Session session = session_on("z^2 - c");
  FormulaReader reader([] {});
  const auto catch_up = [&] {
    EXPECT_TRUE(reader.has_work(session));
    std::optional<Action> read;
    EXPECT_TRUE(wait_until([&] { return (read = reader.update(session)).has_value(); }));
    session.apply(read.value());
  };
  session.apply(action::SetParameter{"c", DecimalComplex::parse("4")});
  catch_up();
  EXPECT_EQ(roots_of(session.document()), "2*1#0 -2*1#1 ");
  session.apply(action::PlaceRoot{0, DecimalComplex::parse("3i")});
  catch_up();
  EXPECT_EQ(session.document().formula->text, session.scene().formula);
  EXPECT_EQ(checked_roots(session), "3i*1#0 -2*1#1 ");
}

TEST(Planning, TellsOfAViewThatANewFormulaLeavesInOneBasin) {
  Session session = session_on("z^3 - 1");
  Planning planning(Pane::kFirst, [] {});
  const auto is_flat = [&] {
    std::optional<PlannedView> planned;
    EXPECT_TRUE(wait_until([&] { return (planned = planning.update(session)).has_value(); }));
    return planned.value().plan.is_flat;
  };
  EXPECT_FALSE(is_flat());
  type(session, "z^5 - 1");
  EXPECT_FALSE(is_flat());
  type(session, "(z - 3)(z - 9)");
  EXPECT_TRUE(is_flat());
  session.apply(action::FrameRoots{});
  session.apply(action::Arrive{});
  EXPECT_FALSE(is_flat());
}

TEST(Screenshots, AllAreSavedBeforeTheEndWithTheTextThatWasJustTyped) {
  const TemporaryFolder folder;
  Session session = session_on("z^3 - 1");
  session.apply(action::Resize{{40, 30}});
  session.apply(action::TypeFormula{{"z^4 - 1"}});
  {
    Screenshots screenshots(folder.path(), [] {});
    screenshots.save(session, DeviceChoice::kCpu);
    screenshots.save(session, DeviceChoice::kAuto);
  }
  ASSERT_EQ(folder.names().size(), 2);
  EXPECT_EQ(load_scene(folder / folder.names()[0]).formula, "z^4 - 1");
}

TEST(Session, ABoxFillsWhatThePanelLeaves) {
  Session session = session_on("z^3 - 1");
  session.apply(action::SetRotation{30});
  const DecimalComplex corner = session.shown().point_at({500, 100});
  session.apply(action::ZoomToBox{{560, 130}, {500, 100}, 200});
  session.apply(action::Arrive{});
  EXPECT_NEAR(session.shown().position_of(corner).x, 200, 0.1);
  EXPECT_NEAR(session.shown().position_of(corner).y, 150, 0.1);
}

TEST(Session, ThePictureTurnsWithThePointerAsOneStep) {
  Session session = session_on("z^3 - 1");
  const DecimalComplex held = session.shown().point_at({600, 300});
  session.apply(action::GrabToRotate{{600, 300}});
  session.apply(action::DragTo{{500, 200}, 5});
  session.apply(action::DragTo{{402, 100}, 5});
  session.apply(action::EndGesture{});
  EXPECT_EQ(session.scene().view.rotation, -90);
  EXPECT_NEAR(session.shown().position_of(held).y, 100, 0.01);
  session.apply(action::Undo{});
  EXPECT_EQ(session.scene().view.rotation, 0);
}

TEST(Session, TheFrameHoldsWhatLayBesideThePanel) {
  Session session = session_on("z^3 - 1");
  const View before = session.scene().view;
  session.apply(action::Compose{Pane::kFirst, 0.25});
  EXPECT_EQ(session.scene().view, (View{{Decimal(0.5)}, Decimal(3.0)}));
  session.apply(action::Compose{std::nullopt, 0.25});
  EXPECT_EQ(session.scene().view, before);

  // Undo changes only what was edited, on either side of the frame's opening.
  session.apply(action::StopAfter{3});
  session.apply(action::Compose{Pane::kFirst, 0.25});
  session.apply(action::Undo{});
  EXPECT_EQ(session.scene().view.width, Decimal(3.0));
  session.apply(action::Compose{std::nullopt, 0.25});
  session.apply(action::Redo{});
  EXPECT_EQ(session.scene().view, before);

  // A file was composed already.
  session.apply(action::Open{session.document(), true});
  session.apply(action::Compose{Pane::kFirst, 0.25});
  EXPECT_EQ(session.scene().view, before);
}

}  // namespace
}  // namespace basins
