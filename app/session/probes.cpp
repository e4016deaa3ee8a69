#include "app/session/probes.h"

#include <algorithm>
#include <cmath>

#include "app/export/marks.h"
#include "compute/kernel/joint_fate.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

TracedOrbit orbit_of(const Subject& subject, const std::stop_token& stop) {
  const Scene& scene = subject.scene;
  const std::shared_ptr<const Formula> formula = read_formula(subject.scene, stop);
  const Iteration iteration = iteration_of(scene, formula);
  // Of a plane's orbits, the one that decides the marked value's fate.
  kernel::JointFate<double> joint(subject.endless_starts);
  std::optional<TracedOrbit> leading;
  for (const DecimalComplex& start :
       subject.start ? std::vector{*subject.start} : marked_starts(scene, formula)) {
    TracedOrbit orbit = trace_orbit(iteration, scene, start, steps_worth_tracing(scene.view), stop);
    if (joint.take(orbit.end.outcome, orbit.end.steps, {})) {
      leading = std::move(orbit);
    }
  }
  if (!leading) {
    throw InputError("For this value of the parameter, the start has no value.");
  }
  return std::move(*leading);
}

ViewRoots roots_of(const Subject& subject, const std::stop_token& stop) {
  return roots_in_view(read_formula(subject.scene, stop), subject.scene.viewport(),
                       kMostMarkedRoots, stop);
}

FoundLandmarks landmarks_of(const Subject& subject, const std::stop_token& stop) {
  const Iteration iteration = iteration_of(subject.scene, read_formula(subject.scene, stop));
  return {find_landmarks(iteration, subject.scene.viewport(), stop),
          landmarks_are_complete(iteration)};
}

Dots dots_of(const Subject& subject, const std::stop_token& stop) {
  Planner planner(Renewal::kOnDemand);
  return follow_dots(planner, subject.scene, stop);
}

Subject colourless(Scene scene) {
  scene.colouring = {};
  scene.root_colours.clear();
  scene.samples = 1;
  return {std::move(scene)};
}

/// Of its view an orbit needs only the depth.
Subject without_place(Subject subject) {
  const auto depth = static_cast<std::int64_t>(-subject.scene.view.width.log10_abs());
  subject.scene.view = {{}, Decimal::power_of_ten(-std::max<std::int64_t>(depth / 50 * 50, 0))};
  subject.scene.size = {1, 1};
  subject.scene.second_pane = {};
  subject.scene.marks = {};
  return subject;
}

}  // namespace

Probes::Probes(const Wake& wake)
    : hovered_orbit(orbit_of, wake),
      pinned_orbit(orbit_of, wake),
      roots(roots_of, wake),
      landmarks(landmarks_of, wake),
      dots(dots_of, wake) {}

Statistics statistics_of(const Subject& subject, const std::stop_token& stop) {
  Planner planner(Renewal::kOnDemand);
  const Measurement measurement = plan_measurement(planner, subject.scene, stop);
  return measure(*open_backend(subject.device, measurement.plan), planner, measurement, {}, {stop});
}

Subject orbit_subject(const Session& session, Pane pane, const DecimalComplex& start) {
  Subject subject = without_place(colourless(session.scene_in(pane)));
  subject.start = start;
  return subject;
}

std::optional<Subject> pinned_subject(const Session& session, Pane pane) {
  const Scene& scene = session.scene();
  if (scene.second_pane.pin) {
    return orbit_subject(session, pane, *scene.second_pane.pin);
  }
  Subject mark = without_place(colourless(scene));
  mark.endless_starts = session.plane().endless_starts;
  return scene.has_plane() ? std::optional(mark) : std::nullopt;
}

Subject landmarks_subject(const Session& session, Pane pane) {
  Subject subject = colourless(session.scene_in(pane));
  const bool is_any_view = subject.scene.has_plain_newton() && session.document().formula->solved;
  return is_any_view ? without_place(std::move(subject)) : subject;
}

Subject dots_subject(const Session& session, Pane pane) {
  return {without_cycle(session.scene_in(pane))};
}

Subject statistics_subject(const Session& session, Pane pane, DeviceChoice device) {
  // As many starts as 512x512, in the pane's shape.
  constexpr double kStarts = 1 << 18;
  constexpr int kBox = StatisticsOptions().box_side;
  Subject subject = colourless(session.scene_in(pane));
  Size& size = subject.scene.size;
  const double boxes = std::sqrt(kStarts / static_cast<double>(size.area())) / kBox;
  const auto side = [&](int pixels) {
    return kBox * std::max(static_cast<int>(std::lround(boxes * pixels)), 1);
  };
  size = {side(size.width), side(size.height)};
  subject.scene = with_common_rule(std::move(subject.scene), *session.document().formula);
  subject.device = device;
  return subject;
}

bool have_same_dynamics(const Scene& a, const Scene& b) {
  return a.formula == b.formula && a.is_map == b.is_map && a.method == b.method &&
         a.method_text == b.method_text && a.parameters == b.parameters;
}

}  // namespace basins
