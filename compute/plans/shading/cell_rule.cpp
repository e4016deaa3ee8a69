#include "compute/plans/shading/cell_rule.h"

#include <algorithm>
#include <span>

#include "compute/kernel/record.h"

namespace basins {
namespace {

/// A smaller picture has too few pixels that lie far from a boundary.
constexpr std::size_t kFewestPixels = 100'000;

/// The longest part of a lap across which the gradient holds no band that the colours at its ends,
/// and as far again beyond them, would not betray.
double finest_detail(const Ramps& ramps) {
  constexpr int kLap = kernel::kGradientEntries - 1;
  constexpr int kLongest = kLap / 16;
  std::vector<Rgba8> colours;
  for (const Light& light : std::span(ramps.lights).first(kLap)) {
    colours.push_back(to_rgba(to_colour(light)));
  }
  const auto hides_band = [&](int first, int span) {
    const auto at = [&](int offset) { return colours[(first + offset + kLap) % kLap]; };
    if (kernel::bends_by_more(4U, at(-span), at(0), at(span)) ||
        kernel::bends_by_more(4U, at(0), at(span), at(2 * span))) {
      return false;
    }
    // Shorter spans have shown that each half hides nothing.
    return kernel::bends_by_more(4U, at(0), at(span / 2), at(span));
  };
  int span = 2;
  for (; span <= kLongest; span *= 2) {
    for (int first = 0; first < kLap; ++first) {
      if (hides_band(first, span)) {
        return 0.5 * span / kLap;
      }
    }
  }
  return 0.5 * span / kLap;
}

}  // namespace

std::optional<kernel::CellRule<>> cell_rule_for(const PlanSpec& plan, const Scene& scene) {
  const ProgramSpec& program = plan.first_try;
  // The user's own rules draw edges that no singularity marks, and so does the search for a plane's
  // start.
  if (scene.every_pixel || scene.stop != StopRule::kAuto || scene.tolerance || scene.max_steps ||
      scene.escape || (program.code && program.code->start_rounds > 1) || plan.piecewise ||
      program.reference || program.numbers == Numbers::kWide || plan.size.area() < kFewestPixels) {
    return std::nullopt;
  }
  const kernel::Shading<double>& shading = program.constants.shading;
  const auto detail = [&] { return static_cast<float>(finest_detail(*program.ramps)); };
  // A jump in colour shows as a bend of its own size, and may put a pixel off by three quarters of
  // it. A kink does half as much, and only gradients have jumps.
  constexpr int kBendOfJump = 3;
  constexpr int kBendOfKink = 6;
  // Towards the rim of a cycle's region, the count grows as 1 / distance.
  constexpr float kShareOfCount = 0.25F;
  switch (scene.colouring.look) {
    case Look::kSteps:
      return {{kBendOfJump, kernel::kStepsField,
               detail() / static_cast<float>(shading.style.laps_per_step), 0}};
    case Look::kTraps:
    case Look::kPhase:
      return {{kBendOfJump, kernel::kMeasureField, detail(), 0}};
    default:
      return {{kBendOfKink, kernel::kStepsField,
               kShareOfCount * static_cast<float>(shading.halfway), kShareOfCount}};
  }
}

}  // namespace basins
