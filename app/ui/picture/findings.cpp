#include "app/ui/picture/findings.h"

#include <algorithm>
#include <cmath>

#include "app/ui/picture/pane_area.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/formulas/method/method.h"

namespace basins {
namespace {

ImU32 mixed(ImU32 from, ImU32 to, float share) {
  const ImVec4 a = ImGui::ColorConvertU32ToFloat4(from);
  const ImVec4 b = ImGui::ColorConvertU32ToFloat4(to);
  return ImGui::ColorConvertFloat4ToU32(
      {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share), std::lerp(a.z, b.z, share), 1});
}

}  // namespace

void draw_dots(const PaneArea& area, const Dots& dots, const DotsPlayer& player) {
  constexpr ImU32 kVeil = IM_COL32(14, 15, 19, 215);
  const Overlay overlay(area);
  overlay.list().AddRectFilled(area.top_left(), area.bottom_right(), kVeil);
  const Drawing places = area.new_drawing();
  const auto step = static_cast<std::size_t>(player.place());
  const auto part = static_cast<float>(player.place() - static_cast<double>(step));
  const float eased = part * part * (3 - 2 * part);
  const auto tint = static_cast<float>(player.tint());
  const ImVec2 size{area.bottom_right().x - area.top_left().x,
                    area.bottom_right().y - area.top_left().y};
  const float spacing = std::sqrt(size.x * size.y / static_cast<float>(dots.dots.size()));
  for (const auto& [path, colour] : dots.dots) {
    const PixelPosition from = places.place_of(path[std::min(step, path.size() - 1)]);
    const PixelPosition to = places.place_of(path[std::min(step + 1, path.size() - 1)]);
    const PixelPosition place{std::lerp(from.x, to.x, eased), std::lerp(from.y, to.y, eased)};
    if (places.shows(place)) {
      overlay.list().AddCircleFilled(area.place_of(place), spacing * std::lerp(0.1F, 0.3F, tint),
                                     mixed(theme::kText, colour, tint));
    }
  }
}

void draw_caption(const PaneArea& area, const Session& session) {
  const Scene& scene = session.scene();
  std::string text;
  if (!scene.has_plane()) {
    const bool is_first = area.pane == Pane::kFirst;
    const auto method =
        is_first ? session.document().method : built_in_method(scene.second_pane.method);
    text = method->title.empty() ? scene.method : method->title;
    for (const auto& [name, value] : parameter_values(*method, scene.parameters)) {
      text += formatted(", {} = {}", name, typeset(value.to_string()));
    }
  } else if (area.pane == Pane::kFirst) {
    text = formatted("The plane of {}", scene.plane);
  } else {
    const Parameters values = session.document().parameters();
    const auto marked = values.find(scene.plane);
    text = marked == values.end() ? "The plane of z"
                                  : formatted("The plane of z, for {} = {}", scene.plane,
                                              typeset(marked->second.to_string()));
  }
  const Overlay overlay(area);
  if (scene.has_inset()) {
    overlay.list().AddRect(area.top_left(), area.bottom_right(), theme::kTagGround, 0, 0,
                           theme::scaled(4));
  }
  overlay.tag(shortened(text, session.is_split() ? 80 : 50),
              {area.top_left().x + theme::scaled(theme::kMargin),
               area.top_left().y + theme::scaled(theme::kMargin)},
              {0, 0});
}

}  // namespace basins
