#include "app/ui/windows/instruments.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "app/export/marks.h"
#include "app/session/framing.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "app/ui/windows/statistics_window.h"
#include "base/formatted.h"

namespace basins {
namespace {

constexpr std::array kPanes{Pane::kFirst, Pane::kSecond};

bool shows_orbits(const Session& session, Pane pane) {
  return session.is_dynamical(pane) && (pane == Pane::kFirst || session.has_second_pane());
}

/// A finding may lag behind a drag; but at rest, one of another map would be a lie.
template <class Output>
const Output* worth_drawing(const AsyncValue<Subject, Output>& value, const Session& session,
                            Pane pane) {
  const Subject* subject = value.input();
  const bool fits =
      value.is_current() || session.dragging() || ImGui::IsAnyItemActive() ||
      (subject != nullptr && have_same_dynamics(subject->scene, session.scene_in(pane)));
  return fits ? value.output() : nullptr;
}

/// A frame shows only what will be saved.
Marks marks_in_sight(const Session& session, const InstrumentSwitches& switches) {
  return session.is_composing() ? session.scene().marks : switches.marks;
}

std::string remark_on(const ViewRoots* found, const std::string& error) {
  if (found == nullptr) {
    return "No roots are marked: " + error + ".";
  }
  return formatted("Roots: {}{}{}.", found->roots.size(), found->doubt.empty() ? "" : "; ",
                   found->doubt);
}

}  // namespace

void Instruments::update(double seconds, const Session& session, const InstrumentSwitches& switches,
                         DeviceChoice device) {
  is_behind_ = false;
  const Marks marks = marks_in_sight(session, switches);
  for (const Pane pane : kPanes) {
    const auto only_if = [&](bool wanted, const auto& subject) -> std::optional<Subject> {
      return wanted && shows_orbits(session, pane) ? subject() : std::optional<Subject>();
    };
    Probes& own = probes(pane);
    own.hovered_orbit.follow(only_if(switches.marks.orbit && hovered_, [&] {
      return orbit_subject(session, pane, hovered_.value());
    }));
    own.pinned_orbit.follow(only_if(true, [&] { return pinned_subject(session, pane); }));
    // A polynomial's roots have handles. Those of other formulas are marked when handles would be.
    const Formula& formula = *session.document().formula;
    const bool marks_roots = !formula.is_map && (marks.roots || (shows_panel_ && !formula.solved));
    if (marks_roots && session.moving()) {
      own.roots.pause();
    } else {
      own.roots.follow(only_if(marks_roots, [&] { return landmarks_subject(session, pane); }));
    }
    own.landmarks.follow(
        only_if(marks.has_landmarks(), [&] { return landmarks_subject(session, pane); }));
    own.dots.follow(only_if(switches.dots, [&] { return dots_subject(session, pane); }));
  }

  player_ = switches.dots ? player_ : DotsPlayer();
  player_.advance(seconds, last_step_of_dots());

  // Measuring takes every core, and would make a movement stutter.
  const Pane pane = session.has_second_pane() ? measured_pane_ : Pane::kFirst;
  if (!switches.statistics) {
    measured_.reset();
    statistics_.follow(std::nullopt);
  } else if (session.moving() || session.dragging()) {
    statistics_.pause();
  } else {
    measured_ = statistics_subject(session, pane, device);
    statistics_.follow(measured_);
  }
}

int Instruments::last_step_of_dots() const {
  int last = 0;
  for (const Probes& own : probes_) {
    last = std::max(last, own.dots.output() != nullptr ? own.dots.output()->steps : 0);
  }
  return last;
}

void Instruments::draw_overlays(const Session& session, const PaneLayout& layout,
                                const InstrumentSwitches& switches) {
  const PaneArea attended = layout.area_of(session, session.attended());
  const std::optional<PixelPosition> pointer = attended.pointer();
  is_hovering_ = switches.marks.orbit && !switches.tangents && pointer &&
                 !ImGui::GetIO().WantCaptureMouse && session.is_dynamical(attended.pane) &&
                 !session.dragging();
  if (is_hovering_ && pointer) {
    const DecimalComplex start = short_point_at(attended.viewport, *pointer);
    is_behind_ |= std::exchange(hovered_, start) != start;
  }

  const bool shows_panel = layout.pixels_under_panel > 0;
  is_behind_ |= std::exchange(shows_panel_, shows_panel) != shows_panel;
  for (const PaneArea& area : layout.areas(session)) {
    if (const Dots* dots = worth_drawing(probes(area.pane).dots, session, area.pane)) {
      draw_dots(area, *dots, player_);
    }
    const Marks marks = marks_in_sight(session, switches);
    Drawing drawing = area.new_drawing();
    if (marks.axes) {
      const int below = layout.window.height - area.top - area.viewport.size.height;
      mark_axes(drawing, std::max(layout.pixels_under_panel - area.left, 0),
                std::max(layout.pixels_at_bottom - below, 0));
    }
    const auto& solved = session.document().formula->solved;
    if (const auto& pin = session.scene().second_pane.pin; switches.tangents && pin && solved) {
      mark_tangents(drawing, solved->polynomial, pin->re.to_double());
    }
    mark_findings(drawing, session, area.pane, marks);
    area.show(drawing);
    if (!layout.output && (session.is_split() || area.pane == Pane::kSecond)) {
      draw_caption(area, session);
    }
  }
}

void Instruments::mark_findings(Drawing& drawing, const Session& session, Pane pane,
                                const Marks& marks) {
  const Probes& own = probes(pane);
  if (const ViewRoots* roots = worth_drawing(own.roots, session, pane)) {
    mark_roots(drawing, *roots, marks.roots);
  }
  if (const Landmarks* landmarks = worth_drawing(own.landmarks, session, pane)) {
    mark_landmarks(drawing, *landmarks, marks);
  }
  const TracedOrbit* pinned = worth_drawing(own.pinned_orbit, session, pane);
  const TracedOrbit* hovered = worth_drawing(own.hovered_orbit, session, pane);
  if (hovered != nullptr && (is_hovering_ || (pinned == nullptr && !session.is_composing()))) {
    mark_orbit(drawing, *hovered, false);
  }
  if (pinned != nullptr && (marks.orbit || !session.is_composing())) {
    mark_orbit(drawing, *pinned, true);
  }
}

void Instruments::match_marks(const Session& session, Actions& actions, Marks& switches) {
  const Marks& saved = session.scene().marks;
  if (std::exchange(saved_marks_, saved) != saved) {
    switches = saved == Marks() ? switches : saved | Marks{.orbit = switches.orbit};
  } else if (saved != Marks() && switches != saved) {
    Scene scene = session.scene();
    scene.marks = switches;
    // A pin alone switches the orbit on, which need not be saved for that.
    scene.marks.orbit &= saved.orbit;
    if (scene.marks != saved) {
      saved_marks_ = scene.marks;
      actions.emplace_back(action::ChangeSettings{scene});
    }
  }
}

void Instruments::draw_windows(const Session& session, Actions& actions,
                               InstrumentSwitches& switches) {
  match_marks(session, actions, switches.marks);
  // A pin brings the orbit's window out, and goes when that is put away.
  if (std::exchange(showed_orbit_, switches.marks.orbit) && !switches.marks.orbit) {
    actions.emplace_back(action::Pin{});
  } else {
    switches.marks.orbit |= session.scene().second_pane.pin.has_value();
  }
  // The dock would cover the tangents, or a picture that is being composed.
  if (session.is_composing() || switches.tangents) {
    return;
  }
  if (switches.marks.orbit) {
    draw_orbit_window_of(session, actions, switches.marks.orbit);
  }
  if (switches.statistics) {
    const Pane pane = session.has_second_pane() ? measured_pane_ : Pane::kFirst;
    const bool is_current = statistics_.is_current() &&
                            measured_ == statistics_subject(session, pane, DeviceChoice::kCpu);
    draw_statistics_window(switches.statistics, session, measured_pane_, statistics_, is_current);
  }
}

void Instruments::draw_orbit_window_of(const Session& session, Actions& actions, bool& open) {
  const Scene& scene = session.scene();
  const bool shows_pinned = scene.second_pane.pin || (scene.has_plane() && !is_hovering_);
  std::vector<NamedOrbit> orbits;
  for (const Pane pane : kPanes) {
    if (shows_orbits(session, pane)) {
      const auto& orbit = shows_pinned ? probes(pane).pinned_orbit : probes(pane).hovered_orbit;
      const bool is_of_old_pin =
          shows_pinned && orbit.input() != nullptr && orbit.input()->start != scene.second_pane.pin;
      orbits.push_back({pane == Pane::kFirst ? scene.method_name() : scene.second_pane.method,
                        is_of_old_pin ? nullptr : worth_drawing(orbit, session, pane),
                        orbit.is_current() ? orbit.error() : "", orbit.is_wanted()});
    }
  }
  orbit_window_.draw(open, session, actions, orbits);
}

void Instruments::draw_dots_controls() {
  const int last = last_step_of_dots();
  const float third = share_of_row(3);
  const bool is_at_end = last > 0 && player_.place() >= last;
  if (button(is_at_end ? "Rewind###step" : "Step###step",
             "One step of the method for every dot. At the end they take their colours, and can "
             "go back to their starts.",
             last > 0, third)) {
    player_.step(last);
  }
  ImGui::SameLine();
  if (button("Play", "All the steps, the colours, and the way back", last > 0, third)) {
    player_.play(last);
  }
  ImGui::SameLine();
  label(formatted("step {} of {}", std::lround(player_.place()), last), theme::kQuietText);
  for (const Probes& own : probes_) {
    if (const std::string error = own.dots.error(); !error.empty()) {
      paragraph(error, theme::kError);
    }
  }
}

void Instruments::draw_landmarks_remark(const Marks& shown) const {
  const FontSize small(theme::kSmallFontSize);
  for (const Probes& own : probes_) {
    if (shown.roots && own.roots.is_current()) {
      paragraph(remark_on(own.roots.output(), own.roots.error()), theme::kQuietText);
    }
    if (const FoundLandmarks* found =
            own.landmarks.is_current() ? own.landmarks.output() : nullptr) {
      paragraph(formatted("Poles: {}. Critical points: {}. Cycles: {}.{}", found->poles.size(),
                          found->free_critical_points.size(), found->cycles.size(),
                          found->are_complete ? "" : " A search of the view may miss some."),
                theme::kQuietText);
    } else if (own.landmarks.is_wanted()) {
      const std::string error = own.landmarks.is_current() ? own.landmarks.error() : "";
      paragraph(error.empty() ? "Searching…" : error,
                error.empty() ? theme::kAccent : theme::kError);
    }
  }
}

}  // namespace basins
