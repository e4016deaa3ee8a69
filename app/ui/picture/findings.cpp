#include "app/ui/picture/findings.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "app/ui/picture/pane_area.h"
#include "app/ui/picture/status_bar.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/formulas/method/method.h"
#include "compute/measures/analysis/digits.h"
#include "compute/scenes/scene/ticks.h"

namespace basins {
namespace {

constexpr float kMarkRadius = 6;
/// More labels than this would hide the picture.
constexpr std::size_t kMostLabels = 30;

ImVec2 shifted(ImVec2 place, float right, float down = 0) {
  return {place.x + theme::scaled(right), place.y + theme::scaled(down)};
}

/// A circle for no corners.
void draw_outline(const Overlay& overlay, ImVec2 place, int corners, float radius) {
  for (const auto& [colour, width] :
       {std::pair{theme::kHandleShadow, 3.75F}, {theme::kHandleRing, 1.75F}}) {
    if (corners == 0) {
      overlay.list().AddCircle(place, theme::scaled(radius), colour, 0, theme::scaled(width));
    } else {
      overlay.list().AddNgon(place, theme::scaled(radius), colour, corners, theme::scaled(width));
    }
  }
}

void draw_cross(const Overlay& overlay, ImVec2 place) {
  constexpr float kArm = 0.8F * kMarkRadius;
  for (const float rise : {kArm, -kArm}) {
    overlay.line(shifted(place, -kArm, -rise), shifted(place, kArm, rise), theme::kHandleRing,
                 1.75F);
  }
}

/// Calls mark(place) for those in sight, and labels them with words(zero) if they are few.
template <class Mark, class Words>
void draw_zeros(const Overlay& overlay, std::span<const Zero> zeros, const Mark& mark,
                const Words& words) {
  std::vector<std::pair<ImVec2, const Zero*>> in_sight;
  for (const Zero& zero : zeros) {
    if (const ImVec2 place = overlay.place_of(zero.value); overlay.shows(place)) {
      in_sight.emplace_back(place, &zero);
    }
  }
  for (const auto& [place, zero] : in_sight) {
    mark(place);
    if (const std::string text = in_sight.size() <= kMostLabels ? words(*zero) : "";
        !text.empty()) {
      overlay.tag(text, shifted(place, 0, -2 * kMarkRadius), {0.5F, 1});
    }
  }
}

void draw_cycle(const Overlay& overlay, const std::vector<Ball>& cycle) {
  std::vector<ImVec2> places(cycle.size());
  std::ranges::transform(cycle, places.begin(), [&](const Ball& z) { return overlay.place_of(z); });
  for (std::size_t k = 0; k < places.size(); ++k) {
    overlay.line(places[k], places[(k + 1) % places.size()], theme::kAccent, 1);
  }
  for (const ImVec2 place : places) {
    overlay.list().AddCircleFilled(place, theme::scaled(5), theme::kHandleShadow);
    overlay.list().AddCircleFilled(place, theme::scaled(3.5F), theme::kAccent);
  }
  const auto first = std::ranges::find_if(places, [&](ImVec2 at) { return overlay.shows(at); });
  if (first != places.end()) {
    overlay.tag(cycle.size() == 1 ? "false fixed point" : formatted("period {}", cycle.size()),
                shifted(*first, 0, -2 * kMarkRadius), {0.5F, 1});
  }
}

ImU32 mixed(ImU32 from, ImU32 to, float share) {
  const ImVec4 a = ImGui::ColorConvertU32ToFloat4(from);
  const ImVec4 b = ImGui::ColorConvertU32ToFloat4(to);
  return ImGui::ColorConvertFloat4ToU32(
      {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share), std::lerp(a.z, b.z, share), 1});
}

}  // namespace

void draw_axes(const PaneArea& area, float covered_left) {
  constexpr float kSpacing = 90;
  constexpr ImU32 kGrid = IM_COL32(255, 255, 255, 40);
  const Overlay overlay(area);
  const ImVec2 least = area.top_left();
  const ImVec2 most = area.bottom_right();
  const PixelPosition exact = area.viewport.position_of({});
  const bool shows_real_axis = exact.y >= 0 && exact.y <= area.viewport.size.height;
  const bool shows_imaginary_axis = exact.x >= 0 && exact.x <= area.viewport.size.width;
  const ImVec2 crossing = area.place_of(
      PixelPosition{shows_imaginary_axis ? exact.x : 0, shows_real_axis ? exact.y : 0});
  if (shows_real_axis) {
    overlay.line({least.x, crossing.y}, {most.x, crossing.y}, theme::kHandleRing, 1);
  }
  if (shows_imaginary_axis) {
    overlay.line({crossing.x, least.y}, {crossing.x, most.y}, theme::kHandleRing, 1);
  }

  // Labels follow the axes, or else the edges.
  const float lowest = most.y - status_bar_height() - theme::scaled(28);
  const float leftmost = std::max(least.x, covered_left);
  const float row = shows_real_axis ? std::min(crossing.y, lowest) : lowest;
  const float column = shows_imaginary_axis ? std::max(crossing.x, leftmost) : leftmost;
  const Ticks ticks =
      ticks_of(area.viewport, theme::scaled(kSpacing) * ImGui::GetIO().DisplayFramebufferScale.x);
  for (const auto& [place, label] : ticks.real) {
    const float x = area.place_of(PixelPosition{place, 0}).x;
    overlay.list().AddLine({x, least.y}, {x, most.y}, kGrid);
    overlay.tag(typeset(label), shifted({x, row}, 4, 4), {0, 0});
  }
  for (const auto& [place, label] : ticks.imaginary) {
    const float y = area.place_of(PixelPosition{0, place}).y;
    overlay.list().AddLine({least.x, y}, {most.x, y}, kGrid);
    if (std::abs(y - row) > theme::scaled(24)) {
      overlay.tag(typeset(label), shifted({column, y}, 4, 4), {0, 0});
    }
  }
}

void draw_roots(const PaneArea& area, const ViewRoots& found, bool with_labels) {
  const Overlay overlay(area);
  // Marks shrink as they multiply, so that they do not hide the picture.
  const float radius = found.roots.size() > kMostLabels ? kMarkRadius / 2 : kMarkRadius;
  draw_zeros(
      overlay, found.roots, [&](ImVec2 at) { draw_outline(overlay, at, 0, radius); },
      [&](const Zero& root) -> std::string {
        if (!with_labels) {
          return root.multiplicity > 1 ? formatted("×{}", root.multiplicity) : "";
        }
        return typeset(brief_digits(root.value, 4).to_string()) +
               (root.multiplicity > 1 ? formatted(", multiplicity {}", root.multiplicity) : "");
      });
}

void draw_landmarks(const PaneArea& area, const Landmarks& landmarks, const ShownLandmarks& shown) {
  const Overlay overlay(area);
  if (shown.poles) {
    draw_zeros(
        overlay, landmarks.poles, [&](ImVec2 at) { draw_cross(overlay, at); },
        [](const Zero& pole) {
          return pole.multiplicity > 1 ? formatted("pole of order {}", pole.multiplicity) : "";
        });
  }
  if (shown.critical_points) {
    draw_zeros(
        overlay, landmarks.free_critical_points,
        [&](ImVec2 at) { draw_outline(overlay, at, 3, kMarkRadius + 3); },
        [](const Zero&) { return std::string(); });
  }
  if (shown.cycles) {
    for (const std::vector<Ball>& cycle : landmarks.cycles) {
      draw_cycle(overlay, cycle);
    }
  }
}

void draw_orbit(const PaneArea& area, const TracedOrbit& orbit, bool is_pinned) {
  constexpr std::size_t kMostDrawn = 1000;
  constexpr std::size_t kMostNumbered = 12;
  const Overlay overlay(area);
  const ImU32 colour = is_pinned ? theme::kPinned : theme::kHandleRing;
  const std::size_t count = orbit.iterates.size();
  const std::size_t first = count - std::min(count, kMostDrawn);
  std::vector<ImVec2> places;
  for (const Ball& z : std::span(orbit.iterates).subspan(first)) {
    places.push_back(overlay.place_of(z));
  }
  for (std::size_t k = 1; k < places.size(); ++k) {
    // Laps of a cycle would only thicken its lines.
    const auto lap = static_cast<std::size_t>(orbit.end.period);
    const bool repeats = lap > 0 && k > lap && distance(places[k], places[k - lap]) < 0.5F &&
                         distance(places[k - 1], places[k - 1 - lap]) < 0.5F;
    if (!repeats) {
      overlay.line(places[k - 1], places[k], colour, is_pinned ? 1.75F : 1.25F);
    }
  }
  places.insert(places.begin(), first > 0 ? 1 : 0, overlay.place_of(orbit.iterates.front()));
  for (std::size_t k = 0; k < places.size(); ++k) {
    const float radius = theme::scaled(k == 0 ? 5 : 3);
    overlay.list().AddCircleFilled(places[k], radius + 1, theme::kHandleShadow);
    overlay.list().AddCircleFilled(places[k], radius, colour);
  }
  const std::size_t numbered = is_pinned && first == 0 ? std::min(count, kMostNumbered) : 0;
  for (std::size_t k = 0; k < numbered; ++k) {
    if (std::ranges::none_of(std::span(places).first(k), [&](ImVec2 earlier) {
          return distance(earlier, places[k]) < theme::scaled(20);
        })) {
      overlay.tag(std::to_string(k), shifted(places[k], 6, -6), {0, 1});
    }
  }
}

void draw_dots(const PaneArea& area, const Dots& dots, const DotsPlayer& player) {
  constexpr ImU32 kVeil = IM_COL32(14, 15, 19, 215);
  const Overlay overlay(area);
  overlay.list().AddRectFilled(area.top_left(), area.bottom_right(), kVeil);
  const auto step = static_cast<std::size_t>(player.place());
  const auto part = static_cast<float>(player.place() - static_cast<double>(step));
  const float eased = part * part * (3 - 2 * part);
  const auto tint = static_cast<float>(player.tint());
  const ImVec2 size{area.bottom_right().x - area.top_left().x, area.bottom_right().y};
  const float spacing = std::sqrt(size.x * size.y / static_cast<float>(dots.dots.size()));
  for (const auto& [path, colour] : dots.dots) {
    const ImVec2 from = overlay.place_of(path[std::min(step, path.size() - 1)]);
    const ImVec2 to = overlay.place_of(path[std::min(step + 1, path.size() - 1)]);
    const ImVec2 place{std::lerp(from.x, to.x, eased), std::lerp(from.y, to.y, eased)};
    if (overlay.shows(place)) {
      overlay.list().AddCircleFilled(place, spacing * std::lerp(0.1F, 0.3F, tint),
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
              shifted(area.top_left(), theme::kMargin, theme::kMargin), {0, 0});
}

}  // namespace basins
