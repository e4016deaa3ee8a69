#include "compute/plan/placed_view.h"

#include <algorithm>
#include <cmath>

#include "compute/base/formatted.h"

namespace basins {

bool PlacedView::is_resolved(double epsilon, double length, double shrinking) const {
  constexpr double kErrorsPerSpacing = 256;
  return spacing.log2_abs() + std::log2(shrinking) - std::max(log2_reach, std::log2(length)) >=
         std::log2(kErrorsPerSpacing * epsilon);
}

PlacedView place_view(const Viewport& viewport, const WorkingFrame& frame) {
  constexpr slong kBits = 96;
  const View& view = viewport.view;
  const double digits_across =
      std::max(view.center.re.log10_abs(), view.center.im.log10_abs()) - view.width.log10_abs();
  const slong bits = kBits + static_cast<slong>(std::max(digits_across, 0.0) * std::log2(10));

  PlacedView placed{frame.from_plane(view.center.to_ball(bits), kBits)};
  placed.spacing = divide(view.width.to_ball(kBits), frame.scale, kBits);
  acb_div_si(placed.spacing.get(), placed.spacing.get(), viewport.spacings_across(), kBits);
  const double log2_diameter =
      placed.spacing.log2_abs() + std::log2(std::hypot(viewport.size.width, viewport.size.height));
  placed.log2_reach = std::max(placed.centre.log2_abs(), log2_diameter - 1);
  return placed;
}

void add_notes(const PlacedView& view, double length, std::vector<std::string>& notes) {
  // There is no better precision to go to, so double may come closer to its end than float.
  if (!view.is_resolved(kernel::Format<double>::kEpsilon / 16, length)) {
    notes.emplace_back("The view is too small for double precision: the picture is not exact.");
  }
}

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

}  // namespace basins
