#include "app/ui/root_handles.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "app/ui/theme.h"
#include "compute/base/formatted.h"
#include "compute/colour/palette.h"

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

void draw_handle(const RootHandle& handle, Colour colour, ImVec2 place, float radius) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float ring = std::min(theme::scaled(kRingWidth), radius / 3);
  list.AddCircleFilled(place, radius + ring, theme::kHandleShadow);
  list.AddCircleFilled(place, radius, theme::kHandleRing);
  list.AddCircleFilled(place, radius - ring, to_rgba(colour));
  if (handle.root.multiplicity > 1) {
    draw_handle_label(formatted("×{}", handle.root.multiplicity),
                      {place.x + radius + (2 * ring), place.y});
  }
}

}  // namespace

std::optional<ImVec2> place_in_window(const DecimalComplex& point, const Viewport& viewport) {
  const PixelPosition position = viewport.position_of(point);
  const double margin = theme::scaled(theme::kMargin);
  if (!(position.x > -margin && position.x < viewport.size.width + margin && position.y > -margin &&
        position.y < viewport.size.height + margin)) {
    return std::nullopt;
  }
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  return ImVec2(static_cast<float>(position.x) / density.x,
                static_cast<float>(position.y) / density.y);
}

void draw_handle_label(const std::string& text, ImVec2 left) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImVec2 corner{left.x, left.y - (ImGui::GetFontSize() / 2)};
  list.AddText({corner.x + 1, corner.y + 1}, theme::kHandleShadow, text.c_str());
  list.AddText(corner, theme::kHandleRing, text.c_str());
}

std::optional<std::size_t> root_handle_at(const Session& session, ImVec2 place) {
  const auto& handles = session.document().handles;
  const Viewport viewport = session.shown();
  float nearest = handle_radius(handles.size()) + theme::scaled(kReach);
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < handles.size(); ++i) {
    if (const auto centre = place_in_window(handles[i].root.value, viewport)) {
      const float distance = std::hypot(centre->x - place.x, centre->y - place.y);
      if (distance < nearest) {
        nearest = distance;
        found = i;
      }
    }
  }
  return found;
}

void draw_root_handles(const Session& session, std::optional<std::size_t> hovered, bool all) {
  const auto& handles = session.document().handles;
  const Viewport viewport = session.shown();
  const std::optional<DecimalComplex> dragged = session.dragged_root();
  const RootColours colours(session.scene().colouring.palette);
  const float radius = handle_radius(handles.size());
  for (std::size_t i = 0; i < handles.size(); ++i) {
    const bool in_hand = dragged ? handles[i].root.value == *dragged : i == hovered;
    if (const auto place =
            all || in_hand ? place_in_window(handles[i].root.value, viewport) : std::nullopt) {
      draw_handle(handles[i], colours.of(handles[i].colour), *place,
                  in_hand ? radius + theme::scaled(2) : radius);
    }
  }
}

}  // namespace basins
