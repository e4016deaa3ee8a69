#include "app/ui/picture/pane_area.h"

#include <algorithm>
#include <cmath>

#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"

namespace basins {
namespace {

constexpr int kPaneGap = 2;

void show_shape(const PaneArea& area, const Overlay& overlay, const Drawing::Stroke& stroke) {
  const auto width = static_cast<float>(stroke.width) / ImGui::GetIO().DisplayFramebufferScale.x;
  if (stroke.points.size() == 1) {
    overlay.list().AddCircleFilled(area.place_of(stroke.points.front()), width / 2, stroke.colour);
    return;
  }
  for (const PixelPosition point : stroke.points) {
    overlay.list().PathLineTo(area.place_of(point));
  }
  overlay.list().PathStroke(stroke.colour, 0, width);
}

void show_shape(const PaneArea& area, const Overlay& overlay, const Drawing::Tag& tag) {
  overlay.tag(tag.text, area.place_of(tag.place),
              {static_cast<float>(tag.pivot.x), static_cast<float>(tag.pivot.y)});
}

}  // namespace

ImVec2 PaneArea::place_of(PixelPosition position) const {
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  return {static_cast<float>(left + position.x) / density.x,
          static_cast<float>(top + position.y) / density.y};
}

std::optional<ImVec2> PaneArea::place_of(const DecimalComplex& point) const {
  const PixelPosition position = viewport.position_of(point);
  const double margin = theme::scaled(theme::kMargin);
  const bool is_in_sight = position.x > -margin && position.x < viewport.size.width + margin &&
                           position.y > -margin && position.y < viewport.size.height + margin;
  const bool is_covered = covered.area() > 0 && position.x > viewport.size.width - covered.width &&
                          position.y < covered.height;
  return is_in_sight && !is_covered ? std::optional(place_of(position)) : std::nullopt;
}

ImVec2 PaneArea::bottom_right() const {
  return place_of(PixelPosition{viewport.size.width + 0.0, viewport.size.height + 0.0});
}

Drawing PaneArea::new_drawing() const {
  return {viewport, theme::scaled(1) * ImGui::GetIO().DisplayFramebufferScale.x};
}

void PaneArea::show(const Drawing& drawing) const {
  const ImVec2 corner =
      place_of(PixelPosition{viewport.size.width - covered.width + 0.0, covered.height + 0.0});
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const auto& [least, most] :
       {std::pair{top_left(), ImVec2(corner.x, bottom_right().y)}, {corner, bottom_right()}}) {
    if (least.x < most.x) {
      list.PushClipRect(least, most);
      for (const Overlay overlay(*this); const Drawing::Shape& shape : drawing.shapes()) {
        std::visit([&](const auto& kind) { show_shape(*this, overlay, kind); }, shape);
      }
      list.PopClipRect();
    }
  }
}

std::optional<PixelPosition> PaneArea::pointer() const {
  if (!ImGui::IsMousePosValid()) {
    return std::nullopt;
  }
  const ImGuiIO& io = ImGui::GetIO();
  return PixelPosition{(io.MousePos.x + 0.5) * io.DisplayFramebufferScale.x - left,
                       (io.MousePos.y + 0.5) * io.DisplayFramebufferScale.y - top};
}

PaneLayout PaneLayout::around(Size pane, int pixels_under_panel) {
  return {{pixels_under_panel + 2 * (pane.width + kPaneGap), pane.height}, pixels_under_panel};
}

Region PaneLayout::room_for_frame() const {
  const auto margin =
      static_cast<int>(theme::scaled(theme::kMargin) * ImGui::GetIO().DisplayFramebufferScale.x);
  const int left = (covered_share() > 0 ? pixels_under_panel : 0) + margin;
  return {left, margin, std::max(window.width - left - margin, 1),
          std::max(window.height - pixels_at_bottom - 2 * margin, 1)};
}

Size PaneLayout::pane_size(bool is_split) const {
  if (output && window.area() > 0) {
    const Region room = room_for_frame();
    const double scale =
        std::min(room.width / (output->width + 0.0), room.height / (output->height + 0.0));
    const auto side = [&](int pixels) {
      return std::max(static_cast<int>(std::lround(scale * pixels)), 1);
    };
    return {side(output->width), side(output->height)};
  }
  const int free = window.width - (covered_share() > 0 ? pixels_under_panel : 0);
  return is_split && window.area() > 0 ? Size{std::max(free / 2 - kPaneGap, 1), window.height}
                                       : window;
}

double PaneLayout::covered_share() const {
  return 2 * pixels_under_panel < window.width ? pixels_under_panel / (window.width + 0.0) : 0;
}

int PaneLayout::pixels_covered(const Session& session) const {
  return !output && !session.is_split() && session.attended() == Pane::kFirst && covered_share() > 0
             ? pixels_under_panel
             : 0;
}

PaneArea PaneLayout::area_of(const Session& session, Pane pane) const {
  if (output) {
    const Region room = room_for_frame();
    const Size size = pane_size(false);
    return {.pane = pane,
            .viewport = session.shown(pane),
            .left = room.x + (room.width - size.width) / 2,
            .top = room.y + (room.height - size.height) / 2};
  }
  if (session.scene().has_inset()) {
    const Size inset = session.size_of(Pane::kSecond);
    return pane == Pane::kFirst ? PaneArea{pane, session.shown(pane), 0, inset}
                                : PaneArea{pane, session.shown(pane), window.width - inset.width};
  }
  const int width = pane_size(true).width;
  const int left = window.width - (pane == Pane::kFirst ? 2 * width + kPaneGap : width);
  return {pane, session.shown(pane), session.is_split() ? left : 0};
}

std::vector<PaneArea> PaneLayout::areas(const Session& session) const {
  if (output) {
    return {area_of(session, session.attended())};
  }
  std::vector<PaneArea> all{area_of(session, Pane::kFirst)};
  if (session.has_second_pane()) {
    all.push_back(area_of(session, Pane::kSecond));
  }
  return all;
}

Pane PaneLayout::pane_under_pointer(const Session& session) const {
  const std::optional<PixelPosition> in_second = area_of(session, Pane::kSecond).pointer();
  const bool is_in_second =
      in_second && in_second->x >= 0 && in_second->y <= session.size_of(Pane::kSecond).height;
  return session.has_second_pane() && is_in_second ? Pane::kSecond : Pane::kFirst;
}

void choose_pane(const Session& session, Pane& pane) {
  const bool is_split = session.is_split();
  pane =
      ImGui::RadioButton(is_split ? "Left" : "Plane", pane == Pane::kFirst) ? Pane::kFirst : pane;
  tooltip("The first picture");
  ImGui::SameLine();
  pane = ImGui::RadioButton(is_split ? "Right" : "Inset", pane == Pane::kSecond) ? Pane::kSecond
                                                                                 : pane;
  tooltip("The second picture");
}

Overlay::Overlay(const PaneArea& area) : list_(*ImGui::GetBackgroundDrawList()) {
  list_.PushClipRect(area.top_left(), area.bottom_right(), true);
}

void Overlay::frame(ImVec2 from, ImVec2 to) const {
  list_.AddRect(from, to, theme::kHandleShadow, 0, 0, theme::scaled(3));
  list_.AddRect(from, to, theme::kHandleRing, 0, 0, theme::scaled(1));
}

void Overlay::tag(const std::string& text, ImVec2 place, ImVec2 pivot) const {
  const FontSize small(theme::kSmallFontSize);
  const ImVec2 padding{theme::scaled(4), theme::scaled(1.5F)};
  const ImVec2 letters = ImGui::CalcTextSize(text.c_str());
  const ImVec2 size{letters.x + 2 * padding.x, letters.y + 2 * padding.y};
  const ImVec2 corner{std::round(place.x - pivot.x * size.x),
                      std::round(place.y - pivot.y * size.y)};
  list_.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, theme::kTagGround, padding.x);
  list_.AddText({corner.x + padding.x, corner.y + padding.y}, theme::kText, text.c_str());
}

}  // namespace basins
