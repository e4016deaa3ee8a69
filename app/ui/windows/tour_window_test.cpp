#include "app/ui/windows/tour_window.h"

#include <gtest/gtest.h>

#include "tests/headless_ui.h"

namespace basins {
namespace {

TEST(TourWindow, EachStopOpensAnotherSceneAndTheLastOneCloses) {
  const HeadlessUi ui;
  Session session(Document::read({}));
  TourWindow tour;
  Actions actions;
  InstrumentSwitches switches;
  bool open = true;
  int stops = 0;
  for (; stops < 100; ++stops) {
    const Scene before = session.scene();
    ui.settle([&] { tour.draw(open, actions, switches, 0); });
    if (!open) {
      break;
    }
    apply_all(session, actions);
    EXPECT_NE(session.scene(), before);
    HeadlessUi::press(ImGuiKey_PageDown);
  }
  EXPECT_EQ(stops, 9);
}

}  // namespace
}  // namespace basins
