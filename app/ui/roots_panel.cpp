#include "app/ui/roots_panel.h"

#include <utility>

#include "app/ui/root_handles.h"
#include "app/ui/theme.h"
#include "app/ui/widgets.h"
#include "compute/base/formatted.h"

namespace basins {
namespace {

void draw_swatch(ImU32 colour) {
  constexpr float kRadius = 6;
  const float radius = theme::scaled(kRadius);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float side = ImGui::GetFrameHeight();
  ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + (side / 2), corner.y + (side / 2)},
                                              radius, colour);
  ImGui::Dummy({side, side});
}

}  // namespace

void RootsPanel::draw(Session& session) {
  const Document& document = session.document();
  if (document.handles.empty()) {
    return;
  }
  const int degree = document.degree();
  if (!section(formatted("Roots  ·  degree {}###roots", degree).c_str(), true)) {
    return;
  }
  std::optional<Action> asked;
  scrolling_rows("root list", document.handles.size(), [&](std::size_t row) {
    ImGui::PushID(static_cast<int>(row));
    if (auto action = draw_row(document.handles[row], row, degree > 1)) {
      asked = std::move(action);
    }
    ImGui::PopID();
  });
  if (asked) {
    session.apply(*asked);
  }

  const FontSize small(theme::kSmallFontSize);
  if (!error_.empty()) {
    paragraph(error_, theme::kError);
  }
  paragraph(degree < kMaxDegree ? "Drag a root. Double-click to add or delete one."
                                : "This is the highest degree: no root can be added.",
            theme::kQuietText);
  ImGui::Spacing();
}

std::optional<Action> RootsPanel::draw_row(const RootHandle& handle, std::size_t index,
                                           bool may_delete) {
  std::optional<Action> asked;
  draw_swatch(handle_colour(handle));
  ImGui::SameLine();
  if (handle.root.multiplicity > 1) {
    ImGui::AlignTextToFramePadding();
    label(formatted("×{}", handle.root.multiplicity), theme::kQuietText);
    tooltip("A multiple root. Hold Shift while you drag it to pull one away.");
    ImGui::SameLine();
  }

  const float side = ImGui::GetFrameHeight();
  ImGui::SetNextItemWidth(-(side + ImGui::GetStyle().ItemSpacing.x));
  if (const auto text = committed_text("##value", handle.root.value.to_string())) {
    try {
      asked = action::PlaceRoot{index, DecimalComplex::parse(*text)};
      error_.clear();
    } catch (const InputError& error) {
      error_ = error.what();
    }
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
