#include "app/ui/parameter_handles.h"

#include <cmath>

#include "app/ui/root_handles.h"
#include "app/ui/theme.h"

namespace basins {
namespace {

constexpr float kRadius = 9;
constexpr int kCorners = 4;

}  // namespace

std::optional<std::string> parameter_handle_at(const Session& session, ImVec2 place) {
  for (const auto& [name, value] : session.document().parameters()) {
    const std::optional<ImVec2> centre = place_in_window(value, session.shown());
    if (centre && std::hypot(centre->x - place.x, centre->y - place.y) < theme::scaled(kRadius)) {
      return name;
    }
  }
  return std::nullopt;
}

void draw_parameter_handles(const Session& session) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const auto& [name, value] : session.document().parameters()) {
    if (const std::optional<ImVec2> centre = place_in_window(value, session.shown())) {
      const float radius = theme::scaled(kRadius);
      list.AddNgonFilled(*centre, radius, theme::kHandleShadow, kCorners);
      list.AddNgonFilled(*centre, radius - theme::scaled(2), theme::kHandleRing, kCorners);
      draw_handle_label(name, {centre->x + radius + theme::scaled(2), centre->y});
    }
  }
}

}  // namespace basins
