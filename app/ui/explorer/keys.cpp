#include "app/ui/explorer/keys.h"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/ui/panels/colour_panel.h"
#include "app/ui/toolkit/toolkit.h"

namespace basins {
namespace {

constexpr double kZoomPerKey = 1.25;
/// An arrow moves the picture by this share of its shorter side.
constexpr double kNudgeShare = 0.06;

struct Arrow {
  ImGuiKey key;
  /// The way that the picture moves: against the arrow, which moves the eye.
  double right;
  double down;
};
constexpr std::array kArrows{Arrow{ImGuiKey_LeftArrow, 1, 0}, Arrow{ImGuiKey_RightArrow, -1, 0},
                             Arrow{ImGuiKey_UpArrow, 0, 1}, Arrow{ImGuiKey_DownArrow, 0, -1}};

struct Shortcut {
  ImGuiKeyChord chord;
  Request request;
  /// Whether it works while a text field has the keyboard.
  bool works_in_field;
};
constexpr auto kShortcuts = std::to_array<Shortcut>({
    {ImGuiKey_B, Request::kAddBookmark, false},
    {ImGuiKey_Home, Request::kFrame, false},
    {ImGuiMod_Ctrl | ImGuiKey_C, Request::kCopyScene, false},
    {ImGuiMod_Ctrl | ImGuiKey_V, Request::kPasteScene, false},
    {ImGuiMod_Ctrl | ImGuiKey_S, Request::kSaveScene, true},
    {ImGuiMod_Ctrl | ImGuiKey_O, Request::kOpenScene, true},
    {ImGuiKey_F11, Request::kToggleFullScreen, true},
    {ImGuiMod_Ctrl | ImGuiKey_Q, Request::kQuit, true},
});

bool pressed(ImGuiKeyChord chord) {
  return ImGui::IsKeyChordPressed(chord);
}

void toggle(bool& shown, bool asked) {
  shown = shown != asked;
}

/// The instruments go only when nothing else is open, since a pin goes with them.
void close_windows(WindowState& state) {
  const bool was_open =
      state.show_help || state.page != Page::kNone || state.output != Output::kNone;
  state.show_help = false;
  state.page = Page::kNone;
  state.output = Output::kNone;
  if (!was_open) {
    state.show_tour = state.instruments.marks.orbit = state.instruments.statistics = false;
  }
}

void handle_picture_keys(const Session& session, Actions& actions, WindowState& state) {
  if (pressed(ImGuiKey_P)) {
    deal_palette(session, actions);
  }
  if (pressed(ImGuiKey_L) && session.stops_after_steps()) {
    actions.emplace_back(action::StopAfter{});
  } else if (pressed(ImGuiKey_L)) {
    Colouring colouring = session.scene().colouring;
    colouring.base().look = static_cast<Look>(
        (static_cast<std::size_t>(colouring.base().look) + 1) % look_names().size());
    set_colouring(session, actions, colouring);
  }
  if (pressed(ImGuiKey_G) || pressed(ImGuiKey_V)) {
    toggle_to(state.page, pressed(ImGuiKey_G) ? Page::kGallery : Page::kVariations);
    state.show_panel = true;
  }
  if (pressed(ImGuiKey_F)) {
    toggle_to(state.output, Output::kFilm);
  }
  toggle(state.instruments.marks.orbit, pressed(ImGuiKey_O));
  toggle(state.instruments.statistics, pressed(ImGuiKey_I));
  if (pressed(ImGuiKey_Escape) && !close_menus()) {
    close_windows(state);
  }
}

void handle_view_keys(Actions& actions, WindowState& state, const PaneArea& area) {
  const Size size = area.viewport.size;
  const double step = kNudgeShare * std::min(size.width, size.height);
  for (const Arrow& arrow : kArrows) {
    if (ImGui::IsKeyPressed(arrow.key)) {
      actions.emplace_back(action::Nudge{step * arrow.right, step * arrow.down});
    }
  }
  // By character, since every keyboard layout has + and - somewhere else.
  const PixelPosition middle{size.width / 2.0, size.height / 2.0};
  for (const ImWchar character : ImGui::GetIO().InputQueueCharacters) {
    if (character == '+' || character == '=') {
      actions.emplace_back(action::Zoom{kZoomPerKey, middle});
    } else if (character == '-') {
      actions.emplace_back(action::Zoom{1 / kZoomPerKey, middle});
    }
  }
  const PixelPosition pointer =
      ImGui::GetIO().WantCaptureMouse ? middle : area.pointer().value_or(middle);
  if (pressed(ImGuiKey_A)) {
    actions.emplace_back(action::ToggleAutopilot{area.pane});
  } else if (pressed(ImGuiKey_D)) {
    actions.emplace_back(DiveFrom{area.pane, pointer});
  } else if (pressed(ImGuiKey_M) || pressed(ImGuiMod_Shift | ImGuiKey_M)) {
    actions.emplace_back(
        FindCopy{area.pane == Pane::kFirst ? pointer : middle, ImGui::GetIO().KeyShift});
  }
  toggle(state.show_panel, pressed(ImGuiKey_Tab));
}

}  // namespace

void handle_keys(const Session& session, Actions& actions, WindowState& state,
                 const PaneArea& area) {
  if (!ImGui::GetIO().WantTextInput) {
    handle_view_keys(actions, state, area);
    handle_picture_keys(session, actions, state);
  }
  if (pressed(ImGuiMod_Ctrl | ImGuiKey_Z)) {
    leave_text_field();
    actions.emplace_back(action::Undo{});
  }
  if (pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z) || pressed(ImGuiMod_Ctrl | ImGuiKey_Y)) {
    leave_text_field();
    actions.emplace_back(action::Redo{});
  }
  // With any modifier, since Shift may be held for a flight.
  if (ImGui::IsKeyPressed(ImGuiKey_F12, false)) {
    actions.emplace_back(Request::kSavePicture);
  }
  toggle(state.show_help, pressed(ImGuiKey_F1));
  toggle(state.show_tour, pressed(ImGuiKey_F2));
  if (pressed(ImGuiMod_Ctrl | ImGuiKey_E)) {
    toggle_to(state.output, Output::kExport);
  }
  for (const auto& [chord, request, works_in_field] : kShortcuts) {
    if (pressed(chord) && (works_in_field || !ImGui::GetIO().WantTextInput)) {
      actions.emplace_back(request);
    }
  }
}

bool repeating_key_held() {
  return ImGui::IsKeyDown(ImGuiKey_Backspace) || ImGui::IsKeyDown(ImGuiKey_Delete) ||
         std::ranges::any_of(kArrows,
                             [](const Arrow& arrow) { return ImGui::IsKeyDown(arrow.key); });
}

}  // namespace basins
