#include "app/ui/panels/formula_panel.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "app/session/map_offer.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"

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
  const std::string of_map = formula.has_equations ? "x; y → " : formula.variable + " → ";
  const std::string of_roots = formula.has_equations ? "0; 0 = " : "f(z) = ";
  label((formula.is_map ? of_map : of_roots) + typeset(shortened(formula.reading, kBytesInLine)),
        theme::kQuietText);
  tooltip("The formula as it was read: " + typeset(shortened(formula.reading, kBytesInTooltip)));
  const FontSize small(theme::kSmallFontSize);
  for (const std::string& note : formula.notes) {
    paragraph(note, theme::kWarning);
  }
}

void draw_field(const Session& session, Actions& actions) {
  const FontSize large(theme::kLargeFontSize);
  TypedFormula typed = session.typed();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (live_text("##formula", typed.is_map ? "z^2 + c" : "z^3 - 2z + 2", typed.text)) {
    actions.emplace_back(action::TypeFormula{typed});
  }
  if (ImGui::IsItemActivated()) {
    actions.emplace_back(action::EndGesture{});
  } else if (ImGui::IsItemDeactivated()) {
    actions.emplace_back(action::EndTyping{});
  }
  // The tooltip would cover the message.
  if (session.draft() && session.draft()->error) {
    return;
  }
  tooltip(typed.is_map
              ? "Type what z becomes, such as z^2 + c or c sin(z). Other letters are parameters."
              : "Type any formula, such as z^5 - 3i z + 1 or sin(z) - a z, or two real equations "
                "such as x^3 - y; y^3 - x. Other letters are "
                "parameters.");
}

void draw_meaning(const Session& session, Actions& actions, const char* title, bool is_map,
                  std::string_view help) {
  const TypedFormula typed = session.typed();
  if (ImGui::RadioButton(title, typed.is_map == is_map)) {
    actions.emplace_back(action::EndGesture{});
    actions.emplace_back(action::TypeFormula{{typed.text, is_map}});
    actions.emplace_back(action::EndGesture{});
  }
  tooltip(help);
}

void draw_offer(const Session& session, Actions& actions) {
  const std::optional<std::string> plane = offered_plane(session.document());
  if (plane && button("Show its Mandelbrot set",
                      "Newton's method seeks this formula's roots. Iterate it as a map instead.",
                      true, ImGui::GetContentRegionAvail().x)) {
    actions.emplace_back(action::Open{mandelbrot_document(session.document(), *plane)});
  }
}

}  // namespace

void draw_formula_panel(const Session& session, Actions& actions) {
  draw_field(session, actions);
  draw_meaning(session, actions, "Roots of f", false, "A method seeks the roots of this formula.");
  ImGui::SameLine(theme::scaled(theme::kPanelWidth / 2));
  draw_meaning(session, actions, "Iterate a map", true,
               "Each step turns z into this formula's value.");
  const std::optional<Draft>& draft = session.draft();
  if (draft && draft->error) {
    draw_error(draft->typed.text, *draft->error);
  } else if (draft) {
    label("Solving…", theme::kQuietText);
  } else {
    draw_reading(*session.document().formula);
    draw_offer(session, actions);
  }
}

}  // namespace basins
