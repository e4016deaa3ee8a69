#include "compute/plans/shading/styling.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace basins {
namespace {

static_assert(static_cast<int>(Look::kPhase) == static_cast<int>(kernel::Look::kPhase));
static_assert(static_cast<int>(TrapShape::kPoint) == static_cast<int>(kernel::TrapShape::kPoint));

void apply_to(ProgramSpec& spec, const Scene& scene, const Pattern& pattern, const Ramps& ramps) {
  constexpr double kStandardWidth = 1920;
  /// In units of Shading::halfway.
  constexpr double kStepsPerLap = 2.5;
  /// Nearer than this, in pixels, rounding errors would show in a derivative.
  constexpr double kNearestTwin = 0.35;
  kernel::Constants<double>& program = spec.constants;
  const Colouring& colouring = scene.colouring;
  const double pixel = scene.viewport().spacings_across() / kStandardWidth;
  const double half_line = 0.5 * colouring.line_width * pixel;
  const bool measures_steps = program.stop.rule != StopRule::kResidual;
  // A shorter step is lost in rounding, however small the user's tolerance is. The phase doubles
  // with each step, so it is taken before the last few.
  const double shortest = pattern.feature * (colouring.look == Look::kPhase ? 0.3 : 1e-4);

  kernel::Shading<double>& shading = program.shading;
  // So that a stored picture comes out the same to the last bit.
  const auto as_packed = [&](double value) {
    return spec.numbers == Numbers::kFloat ? static_cast<float>(value) : value;
  };
  const double halfway = as_packed(shading.halfway);
  shading.first_hue_ramp = ramps.first_hue;
  shading.first_limit_ramp = ramps.first_limit;
  shading.limit_ramps = ramps.limits;
  shading.is_styled = colouring.look != Look::kRoots;
  shading.style = {
      .look = static_cast<kernel::Look>(colouring.look),
      .origin = to_kernel(pattern.origin),
      .to_pattern = to_kernel(pattern.to_pattern),
      .feature = pattern.feature * pattern.feature,
      .long_step =
          std::max(measures_steps ? std::exp2(as_packed(program.stop.log2_tolerance)) : 0.0,
                   shortest * shortest),
      .laps_per_step = colouring.look == Look::kSteps
                           ? static_cast<float>(colouring.density / (kStepsPerLap * halfway))
                           : 0,
      .shift = colouring.shift,
      .to_lamp = to_kernel(std::polar(1.0, colouring.lamp * std::numbers::pi / 180)),
      .relief = colouring.relief,
      .half_line = half_line,
      .twin_distance = std::max(0.5 * std::min(half_line, pixel), kNearestTwin),
      .trap = static_cast<kernel::TrapShape>(colouring.trap),
      .trap_size = colouring.trap_size,
      .dimming = ramps.dimming,
  };
  shading.halfway = halfway / as_packed(colouring.contrast);
  if (colouring.hue_turns) {
    program.hues = {to_kernel(colouring.hue_turns->to_complex())};
  }
}

}  // namespace

bool looks_at_last_steps(const Colouring& colouring) {
  return colouring.look >= Look::kRelief;
}

void apply_style(PlanSpec& plan, const Scene& scene, const Pattern& pattern,
                 const std::shared_ptr<const Ramps>& ramps) {
  constexpr double kWorkOfStats = 4;
  const double slowness = looks_at_last_steps(scene.colouring) ? kWorkOfStats : 1;
  for (ProgramSpec* program : plan.programs()) {
    apply_to(*program, scene, pattern, *ramps);
    program->ramps = ramps;
    program->work_per_step *= slowness;
  }
  plan.work_per_sample *= slowness;
  plan.most_work_per_sample *= slowness;
}

FramePlan with_light(const FramePlan& plan) {
  PlanSpec styled = plan.spec();
  // Cells are filled with 8 bits.
  styled.cell_rule.reset();
  for (ProgramSpec* program : styled.programs()) {
    program->constants.shading.is_styled = true;
  }
  return FramePlan(std::move(styled));
}

}  // namespace basins
