#include "compute/plans/shading/styling.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace basins {
namespace {

constexpr double kStandardWidth = 1920;

/// So that a stored picture comes out the same to the last bit.
double as_packed(const ProgramSpec& spec, double value) {
  return spec.numbers == Numbers::kFloat ? static_cast<float>(value) : value;
}

/// `halfway` is the shading's, before any contrast.
kernel::Layer<double> styled_layer(const Layer& layer, const Scene& scene, double halfway) {
  /// In units of `halfway`.
  constexpr double kStepsPerLap = 2.5;
  /// Newton's steps are short and rather straight, so two averages lie this far below a half.
  constexpr float kLift = 0.2F;
  const bool runs_low = layer.look == Look::kTriangle || layer.look == Look::kCurvature;
  const double pixel = scene.viewport().spacings_across() / kStandardWidth;
  return {
      .look = layer.look,
      .blend = layer.blend,
      .opacity = layer.opacity,
      .depth_scale = scene.colouring.base().contrast / layer.contrast,
      .laps = layer.look == Look::kSteps
                  ? static_cast<float>(layer.density / (kStepsPerLap * halfway))
                  : layer.density,
      .shift = layer.shift + (runs_low ? kLift * layer.density : 0),
      .transfer = layer.transfer,
      .knee = 2 * halfway,
      .to_lamp = to_kernel(std::polar(1.0, layer.lamp * std::numbers::pi / 180)),
      .relief = layer.relief,
      .half_line = 0.5 * layer.line_width * pixel,
      .trap = layer.trap,
      .trap_size = layer.trap_size,
      .stripes = layer.stripes,
  };
}

void apply_to(ProgramSpec& spec, const Scene& scene, const Pattern& pattern, const ResultKey& key) {
  /// Nearer than this, in pixels, rounding errors would show in a derivative.
  constexpr double kNearestTwin = 0.35;
  constexpr double kLog2Farthest = 40;
  kernel::Constants<double>& program = spec.constants;
  const Colouring& colouring = scene.colouring;
  const Ramps& ramps = *spec.ramps;
  const double tolerance = program.stop.rule != StopRule::kResidual
                               ? std::exp2(as_packed(spec, program.stop.log2_tolerance))
                               : 0.0;
  const auto step_of = [&](double features) {
    return std::max(tolerance, std::pow(pattern.feature * features, 2));
  };

  kernel::Shading<double>& shading = program.shading;
  const double halfway = as_packed(spec, shading.halfway);
  shading.first_hue_ramp = ramps.first_hue;
  shading.first_limit_ramp = ramps.first_limit;
  shading.limit_ramps = ramps.limits;
  shading.is_styled = colouring.base().look != Look::kRoots || colouring.layers.size() > 1;
  kernel::Style<double>& style = shading.style;
  style = {
      .layer_count = static_cast<unsigned char>(colouring.layers.size()),
      .origin = to_kernel(pattern.origin),
      .to_pattern = to_kernel(pattern.to_pattern),
      .feature = pattern.feature * pattern.feature,
      // A shorter step is lost in rounding, however small the user's tolerance is. The phase
      // doubles with each step, so it is taken before the last few.
      .long_step = step_of(1e-4),
      .phase_step = step_of(0.3),
      .log2_far = std::clamp(std::log2(program.stop.escape * std::norm(pattern.to_pattern)), 1.0,
                             kLog2Farthest),
      .twin_distance = 0.5 * scene.viewport().spacings_across() / kStandardWidth,
      .dimming = ramps.dimming,
  };
  for (std::size_t k = 0; k < colouring.layers.size(); ++k) {
    const Layer& layer = colouring.layers[k];
    kernel::Layer<double>& styled = style.layers.at[k] = styled_layer(layer, scene, halfway);
    styled.gradient = ramps.gradients.at(k).first;
    styled.trap_centre =
        to_kernel(layer.trap_center ? (layer.trap_center->to_complex() - key.origin) / key.scale
                                    : pattern.origin);
    style.twin_distance = std::min(style.twin_distance, 0.5 * styled.half_line);
  }
  style.twin_distance = std::max(style.twin_distance, kNearestTwin);
  shading.halfway = halfway / as_packed(spec, colouring.base().contrast);
  if (colouring.hue_turns) {
    program.hues = {to_kernel(colouring.hue_turns->to_complex())};
  }
}

}  // namespace

bool looks_at_last_steps(const Colouring& colouring) {
  return std::ranges::any_of(colouring.layers,
                             [](const Layer& layer) { return needs_stats(layer.look); });
}

void apply_style(PlanSpec& plan, const Scene& scene, const Pattern& pattern,
                 const std::shared_ptr<const Ramps>& ramps) {
  constexpr double kWorkOfStats = 4;
  const double slowness = looks_at_last_steps(scene.colouring) ? kWorkOfStats : 1;
  for (ProgramSpec* program : plan.programs()) {
    program->ramps = ramps;
    apply_to(*program, scene, pattern, plan.key);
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
