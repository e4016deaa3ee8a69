#include "app/ui/panels/instruments_panel.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/lowering.h"
#include "compute/scenes/scene/plane.h"

namespace basins {
namespace {

void draw_switch(const char* title, bool& is_on, std::string_view help, bool starts_row) {
  if (!starts_row) {
    ImGui::SameLine(theme::scaled(theme::kPanelWidth / 2 - theme::kMargin));
  }
  ImGui::Checkbox(title, &is_on);
  tooltip(help);
}

void draw_step_slider(const Session& session, Actions& actions) {
  constexpr int kMostSteps = 30;
  const Scene& scene = session.scene();
  bool is_on = session.stops_after_steps();
  double steps = scene.max_steps.value_or(0);
  if (ImGui::Checkbox("Steps", &is_on)) {
    actions.emplace_back(action::EndGesture{});
    actions.emplace_back(action::StopAfter{is_on ? std::optional(0) : std::nullopt});
  }
  tooltip("Stop every orbit after so many steps, and colour it by the root that is then nearest.");
  if (is_on) {
    same_line_as_field();
    if (slider("##steps taken", steps, {0, kMostSteps, "%.0f"})) {
      actions.emplace_back(
          action::StopAfter{static_cast<int>(std::clamp<double>(steps, 0, kMaxStepLimit))});
    }
    tooltip("At 0 this is the Voronoi diagram of the roots. Ctrl+click to type any number.");
  }
}

void draw_overlay_switches(InstrumentSwitches& switches, bool is_map) {
  Marks& shown = switches.marks;
  draw_switch("Axes", switches.marks.axes, "The real and the imaginary axis, with numbers", true);
  if (!is_map) {
    draw_switch("○ Roots", shown.roots, "The roots, with their values and multiplicities", false);
  }
  draw_switch("× Poles", shown.poles, "Where the method's step is infinite", true);
  draw_switch("▷ Critical points", shown.critical_points,
              "The free ones: where the step's derivative vanishes away from a root. Every "
              "attracting cycle draws one in. A method with memory has none to show.",
              false);
  draw_switch("● Cycles", shown.cycles, "The attracting cycles, with their periods", true);
}

void list_planes(const Session& session, Actions& actions, double covered_share) {
  constexpr std::size_t kMostRoots = 12;
  const Document& document = session.document();
  for (const auto& [name, value] : document.parameters()) {
    if (ImGui::Selectable(("The plane of " + name).c_str(), name == document.scene.plane)) {
      actions.emplace_back(action::ShowPlane{name, covered_share});
    }
    tooltip("Each pixel is a value of this parameter, coloured by the fate of one orbit.");
  }
  const std::size_t first = is_plane_of_root(document.scene) ? 1 : 0;
  for (std::size_t k = first; k < std::min(document.handles.size(), kMostRoots); ++k) {
    const std::string root = shortened(typeset(document.handles[k].root.value.to_string()), 28);
    if (ImGui::Selectable(formatted("The plane of the root {}##{}", root, k).c_str())) {
      actions.emplace_back(action::ShowPlane{k, covered_share});
    }
    tooltip("Each pixel is a place for this root, coloured by the fate of one orbit.");
  }
}

void list_methods(const Session& session, Actions& actions, double covered_share) {
  ImGui::SeparatorText("Another method");
  for (const std::string_view name : built_in_method_names()) {
    const std::shared_ptr<const Method> method = built_in_method(name);
    if (ImGui::Selectable(method->title.c_str(), name == session.scene().second_pane.method)) {
      actions.emplace_back(action::ShowMethodBeside{std::string(name), covered_share});
    }
    tooltip(method->description);
  }
}

void choose_beside(const Session& session, Actions& actions, double covered_share) {
  const Scene& scene = session.scene();
  std::string shown = scene.has_plane() ? "The plane of " + scene.plane : "Nothing";
  if (!scene.has_plane() && session.is_split()) {
    shown = built_in_method(scene.second_pane.method)->title;
  }
  field_name("Beside it");
  if (!ImGui::BeginCombo("##beside", shown.c_str(), ImGuiComboFlags_HeightLargest)) {
    tooltip("A second picture: a parameter plane, or another method on the same view");
    return;
  }
  if (ImGui::Selectable("Nothing", session.is_alone())) {
    actions.emplace_back(action::ShowAlone{covered_share});
  }
  ImGui::SeparatorText("A parameter plane");
  list_planes(session, actions, covered_share);
  if (!scene.is_map) {
    list_methods(session, actions, covered_share);
  }
  ImGui::EndCombo();
}

void choose_room(const Session& session, Actions& actions, double covered_share) {
  constexpr std::array kNames{"half the window", "an inset", "hidden"};
  Beside room = session.scene().second_pane.room;
  field_name("Plane of z");
  choose("##room", room, std::array{Beside::kHalf, Beside::kInset, Beside::kHidden},
         [&](Beside value) { return std::string(kNames.at(static_cast<std::size_t>(value))); });
  tooltip("How much room the picture for the marked value gets");
  if (room != session.scene().second_pane.room) {
    actions.emplace_back(action::SetBeside{room, covered_share});
  }
}

/// Returns the start that was chosen.
std::optional<std::string> choose_critical_point(const std::string& start, int count) {
  std::optional<std::string> chosen;
  const std::string all = formatted("all {} critical points", count);
  field_name("Follow");
  if (ImGui::BeginCombo("##critical point", (start.empty() ? all : start).c_str())) {
    if (ImGui::Selectable(all.c_str(), start.empty())) {
      chosen = "";
    }
    for (int k = 0; k < count; ++k) {
      if (const std::string name = formatted("{}{}", kCriticalWord, k);
          ImGui::Selectable(name.c_str(), name == start)) {
        chosen = name;
      }
    }
    ImGui::EndCombo();
  }
  tooltip("The joint fate of all the free critical points, or that of one");
  return chosen;
}

void draw_start(const Session& session, Actions& actions) {
  const std::string& start = session.scene().start;
  field_name("Start");
  std::optional<std::string> text = committed_text("##start", start, "the free critical points");
  tooltip(
      "Where each pixel's orbit starts, in terms of the parameters, such as (1 + c)/3. It may stay "
      "empty if a step is a rational function of z.");
  if (const int count = session.plane().critical_points; count > 1 && count <= kMaxStarts) {
    const auto chosen = choose_critical_point(start, count);
    text = chosen ? chosen : text;
  }
  if (text) {
    Scene scene = session.scene();
    scene.start = trimmed(*text);
    actions.emplace_back(action::ChangeSettings{scene});
  }
  const FontSize small(theme::kSmallFontSize);
  paragraph("Click the plane, or drag the diamond.", theme::kQuietText);
}

}  // namespace

void draw_instruments_panel(const Session& session, Actions& actions, Instruments& instruments,
                            InstrumentSwitches& switches, double covered_share) {
  const bool has_controls = !session.is_alone() || switches.dots || session.stops_after_steps();
  if (!section("Instruments", has_controls, std::exchange(switches.wants_controls, false))) {
    return;
  }
  ImGui::PushID("instruments");
  draw_switch("Orbit", switches.marks.orbit,
              "The orbit of the point under the pointer; a click pins it (O)", true);
  draw_switch("Statistics", switches.statistics,
              "Basins, steps, entropies and dimension of this view (I)", false);
  draw_overlay_switches(switches, session.scene().is_map);
  draw_switch("Dots", switches.dots, "A grid of starts that you can watch as it steps", false);
  instruments.draw_landmarks_remark(switches.marks);
  if (switches.dots) {
    instruments.draw_dots_controls();
  }
  if (!session.scene().is_map || session.stops_after_steps()) {
    draw_step_slider(session, actions);
  }
  choose_beside(session, actions, covered_share);
  if (session.scene().has_plane()) {
    choose_room(session, actions, covered_share);
    draw_start(session, actions);
  }
  ImGui::PopID();
  ImGui::Spacing();
}

}  // namespace basins
