#include "app/ui/explorer/keys.h"

#include <gtest/gtest.h>

#include "tests/headless_ui.h"

namespace basins {
namespace {

TEST(Keys, EscapeClosesTheWindowsBeforeTheInstruments) {
  const HeadlessUi ui;
  const Session session(Document::read({}));
  Actions actions;
  WindowState state;
  const auto after = [&](ImGuiKey key) {
    HeadlessUi::press(key);
    ui.settle([&] { handle_keys(session, actions, state, {}); });
    return std::pair(state.page == Page::kGallery, state.instruments.marks.orbit);
  };
  EXPECT_EQ(after(ImGuiKey_G), std::pair(true, false));
  EXPECT_EQ(after(ImGuiKey_O), std::pair(true, true));
  EXPECT_EQ(after(ImGuiKey_Escape), std::pair(false, true));
  EXPECT_EQ(after(ImGuiKey_Escape), std::pair(false, false));
  EXPECT_TRUE(actions.empty());
}

TEST(Keys, F12SavesWhileShiftIsHeld) {
  const HeadlessUi ui;
  const Session session(Document::read({}));
  Actions actions;
  WindowState state;
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, true);
  HeadlessUi::press(ImGuiKey_F12);
  ui.settle([&] { handle_keys(session, actions, state, {}); });
  ASSERT_EQ(actions.size(), 1U);
  EXPECT_EQ(std::get<Request>(actions.front()), Request::kSavePicture);
}

}  // namespace
}  // namespace basins
