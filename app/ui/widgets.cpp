#include "app/ui/widgets.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <array>

#include "app/ui/theme.h"
#include "compute/base/formatted.h"
#include "compute/base/text.h"

namespace basins {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

}  // namespace

void label(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos();
  label(text, colour);
  ImGui::PopTextWrapPos();
}

void tooltip(std::string_view text) {
  constexpr float kWidth = 320;
  if (!ImGui::IsItemActive() && ImGui::BeginItemTooltip()) {
    {
      const FontSize small(theme::kSmallFontSize);
      ImGui::PushTextWrapPos(theme::scaled(kWidth));
      label(text, theme::kText);
      ImGui::PopTextWrapPos();
    }
    ImGui::EndTooltip();
  }
}

bool section(const char* title, bool open_at_first) {
  const FontSize small(theme::kSmallFontSize);
  ImGui::Separator();
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kQuietText);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, theme::scaled(4));
  const bool open =
      ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  return open;
}

void field_name(std::string_view name) {
  constexpr float kNameWidth = 104;
  ImGui::AlignTextToFramePadding();
  label(name, theme::kQuietText);
  ImGui::SameLine(theme::scaled(kNameWidth));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool button(const char* title, std::string_view help, bool enabled, float width) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(title, {width, 0});
  ImGui::EndDisabled();
  tooltip(help);
  return pressed;
}

void choose_samples(int& samples) {
  constexpr std::array kSamples{1, 4, 16, 64};
  field_name("Smoothing");
  choose("##samples", samples, kSamples, [](int count) {
    return count == 1 ? std::string("off") : formatted("up to {} samples", count);
  });
  tooltip("Anti-aliasing: the samples are spent where neighbouring pixels differ.");
}

float share_of_row(int count) {
  const auto controls = static_cast<float>(count);
  return (ImGui::GetContentRegionAvail().x - (controls - 1) * ImGui::GetStyle().ItemSpacing.x) /
         controls;
}

ToolWindow::ToolWindow(const char* title, bool& open, float width) {
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  const float margin = theme::scaled(theme::kMargin);
  const float size = theme::scaled(width);
  const float left =
      std::min(theme::scaled(theme::kPanelWidth) + 2 * margin, std::max(room.x - size, 0.0F));
  ImGui::SetNextWindowPos({left, margin}, ImGuiCond_Appearing);
  ImGui::SetNextWindowSizeConstraints({size, 0}, {size, std::max(room.y - 4 * margin, 1.0F)});
  ImGui::Begin(title, &open,
               ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_AlwaysAutoResize |
                   (ImGui::GetIO().WantTextInput ? 0 : ImGuiWindowFlags_NoNavInputs));
}

std::optional<std::string> committed_text(const char* id, std::string text) {
  ImGui::InputText(id, &text, ImGuiInputTextFlags_AutoSelectAll);
  return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(text) : std::nullopt;
}

bool live_text(const char* id, const char* hint, std::string& text) {
  std::string edited = text;
  // Undo is the session's.
  const bool changed = ImGui::InputTextWithHint(id, hint, &edited, ImGuiInputTextFlags_NoUndoRedo);
  // A field that has just been left offers its last text once more, though an undo or a drag may
  // have replaced it since.
  const bool by_user = ImGui::IsItemActive() || ImGui::IsKeyPressed(ImGuiKey_Escape, false) ||
                       ImGui::IsKeyPressed(ImGuiKey_Enter, false);
  if (!changed || !by_user || edited == text) {
    return false;
  }
  text = edited;
  return true;
}

void scrolling_rows(const char* id, std::size_t count,
                    const std::function<void(std::size_t)>& draw_row) {
  constexpr float kMostRowsInSight = 7.5F;
  const float row_height = ImGui::GetFrameHeightWithSpacing();
  const float height = (std::min(static_cast<float>(count), kMostRowsInSight) * row_height) -
                       ImGui::GetStyle().ItemSpacing.y;
  if (ImGui::BeginChild(id, {0, height}, ImGuiChildFlags_NavFlattened)) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), row_height);
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        draw_row(row);
      }
    }
  }
  ImGui::EndChild();
}

std::size_t start_of_character(std::string_view text, std::size_t byte) {
  while (byte > 0 && byte < text.size() && continues_character(text[byte])) {
    --byte;
  }
  return byte;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) {
    return std::string(text);
  }
  return std::string(text.substr(0, start_of_character(text, bytes))) + "…";
}

std::string typeset(std::string_view formula) {
  constexpr std::array kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string result;
  for (std::size_t i = 0; i < formula.size(); ++i) {
    std::size_t end = i + 1;
    while (formula[i] == '^' && end < formula.size() && is_digit(formula[end])) {
      ++end;
    }
    const bool goes_on = end < formula.size() && (formula[end] == '.' || formula[end] == '^');
    if (end > i + 1 && !goes_on) {
      while (i + 1 < end) {
        result += kRaised[formula[++i] - '0'];
      }
    } else if (formula[i] == '-') {
      result += "−";
    } else {
      result += formula[i];
    }
  }
  return result;
}

}  // namespace basins
