#include "compute/plan/orbit_planner.h"

#include "compute/base/formatted.h"

namespace basins {

void add_notes(const SolvedPolynomial& solved, const RootLayout& layout,
               std::vector<std::string>& notes) {
  if (const std::size_t merged = solved.roots.size() - layout.roots.size(); merged > 0) {
    notes.push_back(
        formatted("Some roots lie too close for double precision to tell apart: {} {} drawn as "
                  "part of a neighbour's cluster.",
                  merged, merged == 1 ? "is" : "are"));
  }
}

bool counts_must_be_exact(const Scene& scene) {
  return scene.stop != StopRule::kAuto || scene.tolerance || scene.max_steps;
}

kernel::Arrival arrival_of(const Scene& scene, kernel::Arrival automatic) {
  switch (scene.stop) {
    case StopRule::kResidual:
      return kernel::Arrival::kSmallResidual;
    case StopRule::kRoot:
      return kernel::Arrival::kNearRoot;
    case StopRule::kStep:
      return kernel::Arrival::kSmallStep;
    case StopRule::kAuto:
      break;
  }
  return scene.tolerance ? kernel::Arrival::kSmallStep : automatic;
}

Course course_by_rule(const Scene& scene, const Formula& formula, kernel::Arrival arrival,
                      double log2_tolerance) {
  Course course{.measure = StopMeasure::kSettling, .log2_tolerance = log2_tolerance};
  course.most_steps = scene.max_steps ? *scene.max_steps : course.most_steps;
  if (arrival == kernel::Arrival::kSmallStep) {
    course.measure = StopMeasure::kStep;
  } else if (arrival == kernel::Arrival::kSmallResidual) {
    course.measure = StopMeasure::kResidual;
  } else if (arrival == kernel::Arrival::kNearRoot && formula.solved) {
    course.measure = StopMeasure::kDistanceToRoot;
    for (const Zero& root : formula.solved->roots) {
      course.roots.push_back(midpoint(root.value));
    }
  }
  return course;
}

}  // namespace basins
