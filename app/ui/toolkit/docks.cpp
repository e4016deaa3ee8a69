#include "app/ui/toolkit/docks.h"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"

namespace basins {
namespace {

constexpr const char* kPanel = "side panel";
constexpr const char* kRightDock = "right dock";
constexpr const char* kBottomDock = "bottom dock";
constexpr float kRightDockWidth = 390;

/// Null unless it is on screen.
const ImGuiWindow* shown_window(const char* name) {
  const ImGuiWindow* window = ImGui::FindWindowByName(name);
  return window != nullptr && (window->Active || window->WasActive) ? window : nullptr;
}

float top_of(const char* name, float otherwise) {
  const ImGuiWindow* window = shown_window(name);
  return window != nullptr ? window->Pos.y : otherwise;
}

float top_of_status_line() {
  return top_of(kStatusLine, ImGui::GetIO().DisplaySize.y);
}

/// Tab goes from field to field only while one is being typed in; else it hides the panel.
void begin_docked(const char* name, ImVec2 corner, ImVec2 pivot, float width, float most_height,
                  ImGuiWindowFlags flags = 0) {
  ImGui::SetNextWindowPos(corner, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(most_height, 1.0F)});
  ImGui::Begin(
      name, nullptr,
      kFloatingPanel | flags | (ImGui::GetIO().WantTextInput ? 0 : ImGuiWindowFlags_NoNavInputs));
}

void begin_scrolling(const char* id, float panel_height, float height_below) {
  const float most =
      panel_height - ImGui::GetCursorPosY() - height_below - ImGui::GetStyle().WindowPadding.y;
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, std::max(most, ImGui::GetFrameHeight())});
  ImGui::BeginChild(id, {0, 0}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_NavFlattened,
                    ImGui::GetIO().WantTextInput ? 0 : ImGuiWindowFlags_NoNavInputs);
}

}  // namespace

FreeArea free_area() {
  const ImGuiWindow* panel = shown_window(kPanel);
  const ImGuiWindow* right = shown_window(kRightDock);
  return {panel != nullptr ? panel->Pos.x + panel->Size.x : 0,
          right != nullptr ? right->Pos.x : ImGui::GetIO().DisplaySize.x,
          top_of(kBottomDock, top_of_status_line())};
}

float begin_panel() {
  const float margin = theme::scaled(theme::kMargin);
  const float height = top_of_status_line() - 2 * margin;
  begin_docked(kPanel, {margin, margin}, {0, 0}, theme::scaled(theme::kPanelWidth), height,
               ImGuiWindowFlags_NoScrollbar);
  return height;
}

ScrollingPart::ScrollingPart(const char* id, float panel_height, float height_below) {
  begin_scrolling(id, panel_height, height_below);
}

ToolWindow::ToolWindow(const char* id, const std::string& title, Dock dock) : dock_(dock) {
  const float margin = theme::scaled(theme::kMargin);
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  const FreeArea free = free_area();
  // In a window that is too small, a dock must cover the panel.
  const float beside = std::max(room.x - free.left - 2 * margin,
                                std::min(theme::scaled(theme::kPanelWidth), room.x));
  float panel_height = 0;
  if (dock == Dock::kLeft) {
    panel_height = begin_panel();
  } else if (dock == Dock::kRight) {
    begin_docked(kRightDock, {room.x - margin, margin}, {1, 0},
                 std::min(theme::scaled(kRightDockWidth), beside), free.bottom - 2 * margin);
  } else {
    begin_docked(kBottomDock, {room.x - margin, top_of_status_line() - margin}, {1, 1}, beside,
                 0.6F * room.y);
  }
  ImGui::PushID(id);
  int& last_pass = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("pass"), -1);
  appears_ = std::exchange(last_pass, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1;
  if (ImGui::GetCurrentWindow()->BeginCount > 1) {
    ImGui::Separator();
  }
  const float side = ImGui::GetTextLineHeight();
  const float right_edge = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  label(title, theme::kAccent);
  ImGui::SameLine(right_edge - side);
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  was_closed_ = button("×", "Close (Escape)", true, side);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (dock == Dock::kLeft) {
    begin_scrolling("page", panel_height, 0);
  }
}

ToolWindow::~ToolWindow() {
  if (dock_ == Dock::kLeft) {
    ImGui::EndChild();
  }
  ImGui::PopID();
  ImGui::End();
}

void flow(float width, const char* name) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float of_name = name != nullptr ? ImGui::CalcTextSize(name).x + 2 * gap : 0;
  const float right_edge = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  if (ImGui::GetItemRectMax().x + gap + of_name + theme::scaled(width) <= right_edge) {
    ImGui::SameLine(0, name != nullptr ? 2 * gap : gap);
  }
  if (name != nullptr) {
    ImGui::AlignTextToFramePadding();
    label(name, theme::kQuietText);
    ImGui::SameLine();
  }
  ImGui::SetNextItemWidth(theme::scaled(width));
}

}  // namespace basins
