#include "app/ui/picture/handles.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "app/ui/picture/pane_area.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/scenes/colour/palette.h"

namespace basins {
namespace {

constexpr float kRingWidth = 1.75F;
/// A handle can be grabbed this far outside its ring.
constexpr float kReach = 4;

/// Handles shrink as they multiply, so that they do not hide the picture.
float handle_radius(std::size_t count) {
  constexpr float kLargest = 7;
  constexpr float kSmallest = 2.5F;
  constexpr float kCountAtWhichTheyShrink = 24;
  const float crowding = std::sqrt(static_cast<float>(count) / kCountAtWhichTheyShrink);
  return theme::scaled(std::clamp(kLargest / crowding, kSmallest, kLargest));
}

void draw_handle(const Overlay& overlay, const RootHandle& handle, Colour colour, ImVec2 place,
                 float radius) {
  ImDrawList& list = overlay.list();
  const float ring = std::min(theme::scaled(kRingWidth), radius / 3);
  list.AddCircleFilled(place, radius + ring, theme::kHandleShadow);
  list.AddCircleFilled(place, radius, theme::kHandleRing);
  list.AddCircleFilled(place, radius - ring, to_rgba(colour));
  if (handle.root.multiplicity > 1) {
    overlay.tag(formatted("×{}", handle.root.multiplicity),
                {place.x + radius + (2 * ring), place.y});
  }
}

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

std::optional<std::size_t> root_handle_at(const Session& session, const PaneArea& area,
                                          ImVec2 place) {
  if (!session.is_dynamical(area.pane) || !session.roots_are_editable()) {
    return std::nullopt;
  }
  const auto& handles = session.document().handles;
  float nearest = handle_radius(handles.size()) + theme::scaled(kReach);
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < handles.size(); ++i) {
    if (const auto centre = area.place_of(handles[i].root.value)) {
      if (distance(*centre, place) < nearest) {
        nearest = distance(*centre, place);
        found = i;
      }
    }
  }
  return found;
}

void draw_root_handles(const Session& session, const PaneArea& area,
                       std::optional<std::size_t> hovered, bool all) {
  if (!session.is_dynamical(area.pane)) {
    return;
  }
  const Overlay overlay(area);
  const auto& handles = session.document().handles;
  const std::optional<DecimalComplex> dragged = session.dragged_root();
  const RootColours colours(session.palette_of_roots());
  const float radius = handle_radius(handles.size());
  for (std::size_t i = 0; i < handles.size(); ++i) {
    const bool in_hand = dragged ? handles[i].root.value == *dragged : i == hovered;
    if (const auto place = all || in_hand ? area.place_of(handles[i].root.value) : std::nullopt) {
      draw_handle(overlay, handles[i], colours.of(handles[i].colour), *place,
                  in_hand ? radius + theme::scaled(2) : radius);
    }
  }
}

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
