#include "app/ui/parameter_handles.h"

#include <utility>
#include <vector>

#include "app/ui/overlay.h"
#include "app/ui/theme.h"
#include "app/ui/widgets.h"

namespace basins {
namespace {

constexpr float kParameterRadius = 9;
constexpr int kCorners = 4;

std::vector<std::pair<std::string, ImVec2>> handles_in(const Session& session,
                                                       const PaneArea& area) {
  std::vector<std::pair<std::string, ImVec2>> handles;
  for (const auto& [name, value] : session.document().parameters()) {
    const std::optional<ImVec2> centre = area.place_of(value);
    if (centre && (session.is_dynamical(area.pane) || name == session.scene().plane)) {
      handles.emplace_back(name, *centre);
    }
  }
  return handles;
}

}  // namespace

std::optional<std::string> parameter_handle_at(const Session& session, const PaneArea& area,
                                               ImVec2 place) {
  for (const auto& [name, centre] : handles_in(session, area)) {
    if (distance(centre, place) < theme::scaled(kParameterRadius)) {
      return name;
    }
  }
  return std::nullopt;
}

void draw_parameter_handles(const Session& session, const PaneArea& area) {
  const Overlay overlay(area);
  const float radius = theme::scaled(kParameterRadius);
  for (const auto& [name, centre] : handles_in(session, area)) {
    overlay.list().AddNgonFilled(centre, radius, theme::kHandleShadow, kCorners);
    overlay.list().AddNgonFilled(centre, radius - theme::scaled(2), theme::kHandleRing, kCorners);
    overlay.tag(name, {centre.x + radius + theme::scaled(2), centre.y});
  }
}

}  // namespace basins
