#include "app/ui/picture/pane_area.h"

#include <algorithm>
#include <cmath>

#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "compute/plans/deep/placed_view.h"

namespace basins {
namespace {

constexpr int kPaneGap = 2;

/// In pixels. Points farther out are pulled in to here.
constexpr double kLog2Horizon = 16;

}  // namespace

ImVec2 PaneArea::place_of(PixelPosition position) const {
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  return {static_cast<float>(left + position.x) / density.x,
          static_cast<float>(position.y) / density.y};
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

void PaneArea::draw_around_inset(const std::function<void()>& draw) const {
  const ImVec2 corner =
      place_of(PixelPosition{viewport.size.width - covered.width + 0.0, covered.height + 0.0});
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const auto& [least, most] :
       {std::pair{top_left(), ImVec2(corner.x, bottom_right().y)}, {corner, bottom_right()}}) {
    if (least.x < most.x) {
      list.PushClipRect(least, most);
      draw();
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
                       (io.MousePos.y + 0.5) * io.DisplayFramebufferScale.y};
}

PaneLayout PaneLayout::around(Size pane, int pixels_under_panel) {
  return {{pixels_under_panel + 2 * (pane.width + kPaneGap), pane.height}, pixels_under_panel};
}

Size PaneLayout::pane_size(bool is_split) const {
  const int free = window.width - (covered_share() > 0 ? pixels_under_panel : 0);
  return is_split && window.area() > 0 ? Size{std::max(free / 2 - kPaneGap, 1), window.height}
                                       : window;
}

double PaneLayout::covered_share() const {
  return 2 * pixels_under_panel < window.width ? pixels_under_panel / (window.width + 0.0) : 0;
}

int PaneLayout::pixels_covered(const Session& session) const {
  return !session.is_split() && session.attended() == Pane::kFirst && covered_share() > 0
             ? pixels_under_panel
             : 0;
}

PaneArea PaneLayout::area_of(const Session& session, Pane pane) const {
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

Overlay::Overlay(const PaneArea& area) : area_(area), list_(*ImGui::GetBackgroundDrawList()) {
  list_.PushClipRect(area.top_left(), area.bottom_right(), true);
}

ImVec2 Overlay::place_of(const Ball& point) const {
  const Viewport& viewport = area_.viewport;
  if (!centre_and_spacing_) {
    centre_and_spacing_.emplace(centre_of(viewport.view),
                                divide(viewport.view.width.to_ball(FLINT_BITS),
                                       Ball(viewport.spacings_across()), FLINT_BITS));
  }
  const auto& [centre, spacing] = *centre_and_spacing_;
  Ball offset = divide(subtract(point, centre, FLINT_BITS), spacing, FLINT_BITS);
  if (const double excess = offset.log2_abs() - kLog2Horizon; excess > 0) {
    offset = divide(offset, power_of_two(excess), FLINT_BITS);
  }
  const std::complex<double> pixels = offset.to_complex();
  return area_.place_of(PixelPosition{viewport.size.width / 2.0 + pixels.real(),
                                      viewport.size.height / 2.0 - pixels.imag()});
}

bool Overlay::shows(ImVec2 place) const {
  const ImVec2 least = area_.top_left();
  const ImVec2 most = area_.bottom_right();
  return place.x >= least.x && place.x <= most.x && place.y >= least.y && place.y <= most.y;
}

void Overlay::line(ImVec2 from, ImVec2 to, ImU32 colour, float width) const {
  // Between two points that were pulled in, it would not run where it should.
  const auto is_far = [](ImVec2 place) {
    return !(std::hypot(place.x, place.y) < std::exp2(kLog2Horizon - 2));
  };
  if (!is_far(from) || !is_far(to)) {
    list_.AddLine(from, to, theme::kHandleShadow, theme::scaled(width + 2));
    list_.AddLine(from, to, colour, theme::scaled(width));
  }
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
