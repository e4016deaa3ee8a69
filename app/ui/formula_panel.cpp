#include "app/ui/formula_panel.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "app/ui/theme.h"
#include "app/ui/widgets.h"

namespace basins {
namespace {

/// The text around the fault, with the fault itself marked.
void point_at(std::string_view text, TextSpan place) {
  constexpr std::size_t kContextBytes = 14;
  const std::size_t begin = std::min(place.begin, text.size());
  const std::size_t end = std::clamp(place.end, begin, text.size());
  const std::size_t skipped = begin - std::min(begin, kContextBytes);
  const std::size_t from = start_of_character(text, skipped);

  label((from > 0 ? "…" : "") + std::string(text.substr(from, begin - from)), theme::kQuietText);
  ImGui::SameLine(0, 0);
  label(end > begin ? shortened(text.substr(begin, end - begin), kContextBytes) : "  ",
        theme::kError);
  const ImVec2 corner = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x, corner.y},
                                            {corner.x, corner.y + theme::scaled(2)}, theme::kError);
  ImGui::SameLine(0, 0);
  label(shortened(text.substr(end), kContextBytes), theme::kQuietText);
}

void draw_error(const std::string& text, const InputError& error) {
  if (const auto place = error.place(); place && !text.empty()) {
    point_at(text, *place);
  }
  const FontSize small(theme::kSmallFontSize);
  paragraph(error.what(), theme::kError);
}

void draw_reading(const Formula& formula) {
  // One line, whatever its length, so that the panel keeps still while a root is dragged.
  constexpr std::size_t kBytesInLine = 36;
  constexpr std::size_t kBytesInTooltip = 1200;
  label("f(z) = " + typeset(shortened(formula.reading, kBytesInLine)), theme::kQuietText);
  tooltip("The formula as it was read: " + typeset(shortened(formula.reading, kBytesInTooltip)));
  const FontSize small(theme::kSmallFontSize);
  for (const std::string& note : formula.notes) {
    paragraph(note, theme::kWarning);
  }
}

void draw_field(Session& session) {
  const FontSize large(theme::kLargeFontSize);
  std::string text = session.text();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (live_text("##formula", "z^3 - 2z + 2", text)) {
    session.apply(action::TypeFormula{text});
  }
  const bool entered = ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter, false);
  if (ImGui::IsItemActivated() || entered) {
    session.apply(action::EndGesture{});
  }
  tooltip(
      "Type any formula, such as z^5 - 3i z + 1 or sin(z) - a z. Other letters are parameters.");
}

}  // namespace

void draw_formula_panel(Session& session) {
  draw_field(session);
  const std::optional<Draft>& draft = session.draft();
  if (draft && draft->error) {
    draw_error(draft->text, *draft->error);
  } else if (draft) {
    label("Solving…", theme::kQuietText);
  } else {
    draw_reading(*session.document().formula);
  }
}

}  // namespace basins
