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

StopRule rule_of(const Scene& scene, StopRule automatic) {
  if (scene.stop != StopRule::kAuto) {
    return scene.stop;
  }
  return scene.tolerance ? StopRule::kStep : automatic;
}

Course course_by_rule(const Scene& scene, const Formula& formula, StopRule rule,
                      double log2_tolerance) {
  Course course{.measure = StopMeasure::kSettling, .log2_tolerance = log2_tolerance};
  course.most_steps = scene.max_steps ? *scene.max_steps : course.most_steps;
  if (rule == StopRule::kStep) {
    course.measure = StopMeasure::kStep;
  } else if (rule == StopRule::kResidual) {
    course.measure = StopMeasure::kResidual;
  } else if (rule == StopRule::kRoot && formula.solved) {
    course.measure = StopMeasure::kDistanceToRoot;
    for (const Zero& root : formula.solved->roots) {
      course.roots.push_back(midpoint(root.value));
    }
  }
  return course;
}

}  // namespace basins
