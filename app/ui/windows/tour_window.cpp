#include "app/ui/windows/tour_window.h"

#include <array>
#include <string_view>

#include "app/session/framing.h"
#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "assets/embedded.h"
#include "base/formatted.h"

namespace basins {
namespace {

struct Stop {
  /// In assets/tour.
  std::string_view name;
  InstrumentSwitches switches;
};

constexpr std::array kStops{
    Stop{"tangent", {.marks = {.orbit = true, .axes = true}, .tangents = true}},
    Stop{"two-roots", {.marks = {.orbit = true, .axes = true}}},
    Stop{"nearest-root", {.wants_controls = true}},
    Stop{"dots", {.dots = true, .wants_controls = true}},
    Stop{"pole", {.marks = {.orbit = true, .poles = true}}},
    Stop{"boundary", {}},
    Stop{"methods", {}},
    Stop{"cycle", {.marks = {.critical_points = true, .cycles = true}}},
    Stop{"mandelbrot", {}},
};

}  // namespace

void TourWindow::go_to(std::size_t stop, Actions& actions, InstrumentSwitches& switches,
                       double covered_share) {
  stop_ = stop;
  Scene scene =
      scene_from_text(embedded_file(formatted("assets/tour/{}.toml", kStops.at(stop).name)));
  caption_ = std::exchange(scene.caption, {});
  if (!scene.is_split()) {
    scene.view = widened_under_panel(scene.view, covered_share);
  }
  actions.emplace_back(action::Open{Document::read(std::move(scene))});
  switches = kStops.at(stop).switches;
}

void TourWindow::draw(bool& open, Actions& actions, InstrumentSwitches& switches,
                      double covered_share) {
  if (!open) {
    stop_.reset();
    switches.tangents = false;
    return;
  }
  if (!stop_) {
    go_to(0, actions, switches, covered_share);
  }
  const std::size_t stop = stop_.value_or(0);
  const bool is_last = stop + 1 == kStops.size();
  const ToolWindow window("tour",
                          formatted("{} of {}:  {}", stop + 1, kStops.size(), caption_.title),
                          ToolWindow::Dock::kBottom);
  paragraph(caption_.description, theme::kText);
  ImGui::Spacing();
  const float width = theme::scaled(120);
  const bool back = button("Back", "The stop before (Page Up)", stop > 0, width) ||
                    (stop > 0 && ImGui::IsKeyPressed(ImGuiKey_PageUp, false));
  ImGui::SameLine();
  const bool next =
      button(is_last ? "Finish###next" : "Next###next", "Go on (Page Down)", true, width) ||
      ImGui::IsKeyPressed(ImGuiKey_PageDown, false);
  if (window.was_closed() || (next && is_last)) {
    open = false;
  } else if (back || next) {
    go_to(next ? stop + 1 : stop - 1, actions, switches, covered_share);
  }
}

}  // namespace basins
