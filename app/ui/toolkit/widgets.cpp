#include "app/ui/toolkit/widgets.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/ui/toolkit/keyboard.h"
#include "app/ui/toolkit/theme.h"
#include "base/errors.h"
#include "base/formatted.h"
#include "compute/formulas/syntax/plain_text.h"

namespace basins {
namespace {

/// ImGui would also break a line after a full stop, and so within a number or a file's name.
std::string broken_at_spaces(std::string text, float width) {
  std::size_t line = 0;
  for (std::size_t word = 0; word < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \n", word), text.size());
    if (word > line && ImGui::CalcTextSize(&text[line], &text[end]).x > width) {
      text[word - 1] = '\n';
      line = word;
    }
    word = end + 1;
    line = text[end] == '\n' ? word : line;
  }
  return text;
}

}  // namespace

void label(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 colour, std::optional<float> width) {
  const float room = width.value_or(ImGui::GetContentRegionAvail().x);
  // For a word that is wider than that.
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + room);
  label(broken_at_spaces(std::string(text), room), colour);
  ImGui::PopTextWrapPos();
}

void tooltip(std::string_view text) {
  constexpr float kWidth = 320;
  if (!ImGui::IsItemActive() && ImGui::BeginItemTooltip()) {
    {
      const FontSize small(theme::kSmallFontSize);
      paragraph(text, theme::kText, theme::scaled(kWidth));
    }
    ImGui::EndTooltip();
  }
}

bool section(const char* title, bool is_needed, bool must_show) {
  const FontSize small(theme::kSmallFontSize);
  ImGui::Separator();
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kQuietText);
  ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, theme::scaled(4));
  ImGui::PushID(title);
  bool& was_needed = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("needed"));
  ImGui::PopID();
  if ((!std::exchange(was_needed, is_needed) && is_needed) || must_show) {
    ImGui::SetNextItemOpen(true);
  }
  const bool open = ImGui::CollapsingHeader(title);
  if (open && (must_show || ImGui::IsItemToggledOpen())) {
    ImGui::SetScrollHereY(0);
  }
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  return open;
}

void field_name(std::string_view name) {
  ImGui::AlignTextToFramePadding();
  label(name, theme::kQuietText);
  same_line_as_field();
}

void same_line_as_field() {
  constexpr float kNameWidth = 90;
  ImGui::SameLine(ImGui::GetCursorStartPos().x + ImGui::GetScrollX() + theme::scaled(kNameWidth));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool button(const char* title, std::string_view help, bool enabled, float width) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(title, {width, 0});
  ImGui::EndDisabled();
  tooltip(help);
  return pressed;
}

bool slider(const char* id, double& value, const SliderRange& range) {
  const auto& [least, most, format, is_logarithmic] = range;
  double typed = value;
  const bool changed = ImGui::SliderScalar(id, ImGuiDataType_Double, &typed, &least, &most, format,
                                           is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0) &&
                       std::isfinite(typed);
  value = changed ? typed : value;
  const double share = is_logarithmic ? std::log(value / least) / std::log(most / least)
                                      : (value - least) / (most - least);
  const float inset = ImGui::GetStyle().FrameRounding;
  const float left = ImGui::GetItemRectMin().x + inset;
  const ImVec2 end = ImGui::GetItemRectMax();
  const float right =
      std::lerp(left, end.x - inset, share > 0 ? static_cast<float>(std::min(share, 1.0)) : 0);
  ImGui::GetWindowDrawList()->AddRectFilled({left, end.y - theme::scaled(3)},
                                            {right + theme::scaled(2), end.y}, theme::kAccent,
                                            theme::scaled(1.5F));
  return changed;
}

void choose_samples(int& samples) {
  constexpr std::array kSamples{1, 4, 16, 64};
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

bool text_field(const char* id, const char* hint, std::string& text, ImGuiInputTextFlags flags) {
  resolve_dead_keys(id, false);
  // ImGui 1.92.3 lets the letters at either end stick out of the field.
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushClipRect(
      corner, {corner.x + ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight()}, true);
  const bool result = ImGui::InputTextWithHint(id, hint, &text, flags);
  ImGui::PopClipRect();
  return result;
}

std::optional<std::string> committed_text(const char* id, std::string text, const char* hint) {
  resolve_dead_keys(id, true);
  text_field(id, hint, text, ImGuiInputTextFlags_AutoSelectAll);
  return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(text) : std::nullopt;
}

std::optional<DecimalComplex> committed_number(const char* id,
                                               const std::optional<DecimalComplex>& value,
                                               const char* hint, std::string& error) {
  const auto text = committed_text(id, value ? value->to_string() : "", hint);
  if (!text) {
    return std::nullopt;
  }
  try {
    error.clear();
    return DecimalComplex::parse(*text);
  } catch (const InputError& refusal) {
    error = refusal.what();
    return std::nullopt;
  }
}

bool live_text(const char* id, const char* hint, std::string& text) {
  const std::string shown = without_maths_fonts(text);
  std::string edited = shown;
  resolve_dead_keys(id, true);
  // Undo is the session's.
  const bool changed = text_field(id, hint, edited, ImGuiInputTextFlags_NoUndoRedo);
  // A field that has just been left offers its last text once more, though an undo or a drag may
  // have replaced it since.
  const bool by_user = ImGui::IsItemActive() || ImGui::IsKeyPressed(ImGuiKey_Escape, false) ||
                       ImGui::IsKeyPressed(ImGuiKey_Enter, false);
  if (!changed || !by_user || edited == shown) {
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

float distance(ImVec2 a, ImVec2 b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

}  // namespace basins
