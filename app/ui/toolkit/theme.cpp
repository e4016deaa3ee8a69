#include "app/ui/toolkit/theme.h"

#include <initializer_list>

namespace basins::theme {
namespace {

constexpr ImU32 kPanel = IM_COL32(19, 20, 25, 242);
constexpr ImU32 kPopup = IM_COL32(30, 32, 39, 252);
constexpr ImU32 kNothing = IM_COL32(0, 0, 0, 0);
constexpr ImU32 kFaint = IM_COL32(255, 255, 255, 15);
constexpr ImU32 kHovered = IM_COL32(255, 255, 255, 30);
constexpr ImU32 kPressed = IM_COL32(255, 255, 255, 46);
constexpr ImU32 kSelection = IM_COL32(138, 180, 248, 80);

void set_colours(ImGuiStyle& style) {
  const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    }
  };
  set(kText, {ImGuiCol_Text});
  set(kQuietText, {ImGuiCol_TextDisabled});
  set(kPanel, {ImGuiCol_WindowBg});
  set(kPopup, {ImGuiCol_PopupBg});
  set(kNothing,
      {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(IM_COL32(48, 51, 60, 245), {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  set(kFaint,
      {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_Tab});
  set(kHovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderActive,
                 ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TabHovered});
  set(kPressed, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_ScrollbarGrabHovered,
                 ImGuiCol_ScrollbarGrabActive, ImGuiCol_TabSelected});
  set(kAccent, {ImGuiCol_CheckMark, ImGuiCol_InputTextCursor, ImGuiCol_NavCursor});
  // Text is written over these.
  set(kSelection, {ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram, ImGuiCol_Header});
}

}  // namespace

ImGuiStyle style(float scale) {
  ImGuiStyle style;
  set_colours(style);
  style.WindowPadding = {14, 12};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {6, 6};
  style.WindowMinSize = {1, 1};
  style.WindowRounding = 10;
  style.PopupRounding = 6;
  style.FrameRounding = 5;
  style.ScrollbarSize = 9;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = kFontSize;
  style.FontScaleDpi = scale;
  return style;
}

}  // namespace basins::theme
