#pragma once

#include <imgui.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/decimal.h"
#include "base/typesetting.h"

namespace basins {

/// For panels that float over the picture, in a place and a size that the program gives.
inline constexpr ImGuiWindowFlags kFloatingPanel =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
    ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

/// Sets the size of text for as long as it lives.
class FontSize {
 public:
  explicit FontSize(float size) { ImGui::PushFont(nullptr, size); }
  FontSize(const FontSize&) = delete;
  FontSize& operator=(const FontSize&) = delete;
  ~FontSize() { ImGui::PopFont(); }
};

// None of these takes a format, so any text is safe in them.
void label(std::string_view text, ImU32 colour);
/// Without a width, its lines fill the rest of the window's.
void paragraph(std::string_view text, ImU32 colour, std::optional<float> width = std::nullopt);
/// For the last item.
void tooltip(std::string_view text);

/// The head of a part of the panel. Returns whether that part is open. It opens by itself at the
/// moment when it becomes needed. One that the user opens, or that must show, scrolls into sight.
bool section(const char* title, bool is_needed, bool must_show = false);
/// Names the control that follows, which takes the rest of the row.
void field_name(std::string_view name);
/// The same after a control that stands for the name.
void same_line_as_field();
bool button(const char* title, std::string_view help, bool enabled = true, float width = 0);

/// A menu of a few values, in which `name` gives the words for each.
template <typename Value, std::size_t Count, typename Name>
void choose(const char* id, Value& value, const std::array<Value, Count>& choices, Name name) {
  if (ImGui::BeginCombo(id, name(value).c_str(), ImGuiComboFlags_HeightLarge)) {
    for (const Value& choice : choices) {
      if (ImGui::Selectable(name(choice).c_str(), choice == value)) {
        value = choice;
      }
    }
    ImGui::EndCombo();
  }
}

/// The same for an enumeration, with the words for each of its values in order.
template <typename Value, typename Names>
void choose_named(const char* id, Value& value, const Names& names) {
  const auto name = [&](std::size_t index) { return std::string(names.at(index)); };
  if (ImGui::BeginCombo(id, name(static_cast<std::size_t>(value)).c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (ImGui::Selectable(name(index).c_str(), static_cast<Value>(index) == value)) {
        value = static_cast<Value>(index);
      }
    }
    ImGui::EndCombo();
  }
}

struct SliderRange {
  double least = 0;
  double most = 1;
  const char* format = "%.2f";
  bool is_logarithmic = false;
};
/// It shows its value as a bar below the digits, so that no handle covers them. A number that is
/// typed, after Ctrl+click, may lie outside the range. Returns whether the value has changed.
bool slider(const char* id, double& value, const SliderRange& range);

/// A menu for the number of samples a pixel.
void choose_samples(int& samples);

/// The width of each of this many controls that fill the rest of the row.
float share_of_row(int count);

/// One line, with no label. Returns what ImGui::InputText does.
bool text_field(const char* id, const char* hint, std::string& text, ImGuiInputTextFlags flags = 0);
/// A field for maths that gives its text when the user has finished changing it.
std::optional<std::string> committed_text(const char* id, std::string text, const char* hint = "");
/// The same for a complex number. Text that is none leaves the reason in `error`.
std::optional<DecimalComplex> committed_number(const char* id,
                                               const std::optional<DecimalComplex>& value,
                                               const char* hint, std::string& error);
/// A field for maths that tells of each change to `text`.
bool live_text(const char* id, const char* hint, std::string& text);

/// Rows of controls, which scroll if they are many. Only those in sight are drawn.
void scrolling_rows(const char* id, std::size_t count,
                    const std::function<void(std::size_t)>& draw_row);

float distance(ImVec2 a, ImVec2 b);

}  // namespace basins
