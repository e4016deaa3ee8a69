#include "app/ui/panels/roots_panel.h"

#include <utility>

#include "app/ui/panels/colour_panel.h"
#include "app/ui/toolkit/colour_widgets.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/scenes/colour/palette.h"

namespace basins {
namespace {

void draw_swatch(const Session& session, Actions& actions, const RootColours& colours, int number) {
  Colour colour = colours.of(number);
  if (colour_button("##colour", colour, "Choose this root's colour")) {
    Colouring colouring = session.scene().colouring;
    colouring.palette.picked[number] = colour;
    set_colouring(session, actions, colouring);
  }
}

}  // namespace

void RootsPanel::draw(const Session& session, Actions& actions) {
  const Document& document = session.document();
  if (document.handles.empty()) {
    return;
  }
  const int degree = document.degree();
  if (!section(formatted("Roots  ·  degree {}###roots", degree).c_str(), true)) {
    return;
  }
  const RootColours colours(session.palette_of_roots());
  std::optional<Action> asked;
  scrolling_rows("root list", document.handles.size(), [&](std::size_t row) {
    ImGui::PushID(static_cast<int>(row));
    draw_swatch(session, actions, colours, document.handles[row].colour);
    ImGui::SameLine();
    ImGui::BeginDisabled(!session.roots_are_editable());
    if (auto action = draw_row(document.handles[row], row, degree > 1)) {
      asked = std::move(action);
    }
    ImGui::EndDisabled();
    ImGui::PopID();
  });
  if (asked) {
    actions.emplace_back(*asked);
  }

  const FontSize small(theme::kSmallFontSize);
  if (!error_.empty()) {
    paragraph(error_, theme::kError);
  }
  if (!session.roots_are_editable()) {
    paragraph("The roots follow the plane's parameter.", theme::kQuietText);
  } else {
    paragraph(degree < kMaxDegree ? "Drag a root. Double-click to add or delete one."
                                  : "This is the highest degree: no root can be added.",
              theme::kQuietText);
  }
  ImGui::Spacing();
}

std::optional<Action> RootsPanel::draw_row(const RootHandle& handle, std::size_t index,
                                           bool may_delete) {
  std::optional<Action> asked;
  if (handle.root.multiplicity > 1) {
    ImGui::AlignTextToFramePadding();
    label(formatted("×{}", handle.root.multiplicity), theme::kQuietText);
    tooltip("A multiple root. Hold Shift while you drag it to pull one away.");
    ImGui::SameLine();
  }

  const float side = ImGui::GetFrameHeight();
  ImGui::SetNextItemWidth(-(side + ImGui::GetStyle().ItemSpacing.x));
  if (const auto value = committed_number("##value", handle.root.value, "", error_)) {
    asked = action::PlaceRoot{index, *value};
  }
  tooltip("The root's place, such as -0.5+0.866i. Enter applies it.");

  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kQuietText);
  if (button("×", may_delete ? "Delete this root" : "The last root stays", may_delete, side)) {
    asked = action::DeleteRoot{index};
  }
  ImGui::PopStyleColor(2);
  return asked;
}

}  // namespace basins
