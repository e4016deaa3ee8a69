#include "app/ui/panels/side_panel.h"

#include <utility>

#include "app/ui/panels/formula_panel.h"
#include "app/ui/panels/instruments_panel.h"
#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"

namespace basins {
namespace {

void draw_heading(const Session& session, Actions& actions, WindowState& state) {
  constexpr float kButtons = 3;
  const float side = ImGui::GetFrameHeight();
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  ImGui::SetNextItemWidth(-kButtons * (side + gap));
  draw_method_chooser(session, actions);
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
  if (button("↶", "Undo (Ctrl+Z)", session.can_undo(), side)) {
    actions.emplace_back(action::Undo{});
  }
  ImGui::SameLine();
  if (button("↷", "Redo (Ctrl+Shift+Z)", session.can_redo(), side)) {
    actions.emplace_back(action::Redo{});
  }
  ImGui::SameLine();
  if (button("?", "Help: a guided tour, and all the controls", true, side)) {
    ImGui::OpenPopup("help menu");
  }
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (ImGui::BeginPopup("help menu")) {
    state.show_tour |= ImGui::MenuItem("Guided tour", "F2");
    state.show_help |= ImGui::MenuItem("All the controls", "F1");
    ImGui::EndPopup();
  }
}

/// The label and the tooltip of the button that does what Home does.
std::pair<const char*, const char*> framing_words(const Session& session) {
  if (!session.is_dynamical(session.attended())) {
    return {"Zoom out", "Show the whole parameter plane again (Home)"};
  }
  if (session.scene().is_map) {
    return {"Frame the map", "Show the plane about 0 (Home)"};
  }
  return {"Frame the roots", "Show all the roots (Home)"};
}

void draw_buttons(const Session& session, Actions& actions, WindowState& state) {
  ImGui::Separator();
  ImGui::Spacing();
  const float half = share_of_row(2);
  if (const auto [label, help] = framing_words(session); button(label, help, true, half)) {
    actions.emplace_back(Request::kFrame);
  }
  ImGui::SameLine();
  if (button("Save picture",
             "Save a PNG of what is framed, without the panels (F12). Drop it on the window to "
             "come back to this scene.",
             true, half)) {
    actions.emplace_back(Request::kSavePicture);
  }
  const float quarter = share_of_row(4);
  const auto opens = [&]<class Kind>(const char* title, const char* help, Kind& open, Kind wanted) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(open == wanted ? ImGuiCol_Header : ImGuiCol_Button));
    if (button(title, help, true, quarter)) {
      toggle_to(open, wanted);
    }
    ImGui::PopStyleColor();
  };
  opens("Gallery", "Built-in scenes and your bookmarks (G)", state.page, Page::kGallery);
  ImGui::SameLine();
  opens("Vary", "Nine variations of this scene (V)", state.page, Page::kVariations);
  ImGui::SameLine();
  opens("Export", "A picture of any size (Ctrl+E)", state.output, Output::kExport);
  ImGui::SameLine();
  opens("Film", "A film through some scenes (F)", state.output, Output::kFilm);
}

void draw_way_back(const Session& session, Actions& actions) {
  ImGui::Spacing();
  paragraph("This view lies within one basin.", theme::kWarning);
  const float third = share_of_row(3);
  if (button("Frame it", "Show the whole of this formula (Home)", true, third)) {
    actions.emplace_back(Request::kFrame);
  }
  ImGui::SameLine();
  if (button("Boundary", "Go to a nearby boundary point, at this depth", true, third)) {
    actions.emplace_back(Request::kFindBoundary);
  }
  ImGui::SameLine();
  if (button("Go back", "Undo the last change (Ctrl+Z)", session.can_undo(), third)) {
    actions.emplace_back(action::Undo{});
  }
}

}  // namespace

void SidePanel::draw(const Session& session, Actions& actions, WindowState& state,
                     Instruments& instruments, const Surroundings& surroundings) {
  const float height = begin_panel();
  draw_heading(session, actions, state);
  draw_formula_panel(session, actions);
  ImGui::Spacing();
  {
    const ScrollingPart sections("sections", height, height_of_buttons_);
    parameters_.draw(session, actions);
    roots_.draw(session, actions);
    coefficients_.draw(session, actions);
    method_.draw(session);
    colour_.draw(session, actions, surroundings.imported_palettes);
    view_.draw(session, actions, state, surroundings.pixels_covered);
    draw_instruments_panel(session, actions, instruments, state.instruments,
                           surroundings.covered_share);
  }
  const float top_of_buttons = ImGui::GetCursorPosY();
  draw_buttons(session, actions, state);
  if (surroundings.view_is_flat) {
    draw_way_back(session, actions);
  }
  height_of_buttons_ = ImGui::GetCursorPosY() - top_of_buttons;
  ImGui::End();
  method_.draw_editor(session, actions);
}

}  // namespace basins
