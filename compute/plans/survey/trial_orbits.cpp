#include "compute/plans/survey/trial_orbits.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/plans/deep/orbit_start.h"
#include "compute/plans/scalar/host_sample.h"
#include "compute/plans/survey/formula_survey.h"

namespace basins {

TrialOrbits follow_trial_orbits(ProgramSpec spec, std::span<const std::complex<double>> starts,
                                bool roots_attract) {
  constexpr int kMostSteps = 300;
  constexpr double kStepsWithoutLimit = 20;
  spec.constants.start = {.unit = 1, .iterate = {.terms = {{0, 0}, {1, 0}}, .count = 2}};
  spec.constants.stop.limit = kMostSteps;
  spec.constants.shading.steps_per_lap = 0;
  const PackedProgram program(std::move(spec));
  const double share = 1 / static_cast<double>(starts.size());
  TrialOrbits trial{.typical_steps = roots_attract ? kMostSteps : kStepsWithoutLimit,
                    .mean_steps = 0};
  double arrivals = 0;
  double speeds = 0;
  for (const std::complex<double> start : starts) {
    const HostSample orbit = sample_on_host(program, start);
    if (orbit.sets_depth(roots_attract)) {
      // A harmonic mean, which the odd long orbit hardly moves.
      speeds += 1 / std::max(orbit.record.smooth_steps, 1.0);
      trial.typical_steps = ++arrivals / speeds;
    }
    if (orbit.raw.steps < kMostSteps) {
      trial.mean_steps += share * orbit.raw.steps;
    } else {
      trial.share_endless += share;
    }
    if (orbit.raw.root == kernel::kFixedPoint || orbit.raw.root == kernel::kCycle) {
      trial.limits.push_back(to_standard(orbit.raw.limit));
      trial.has_cycle = trial.has_cycle || orbit.raw.root == kernel::kCycle;
    }
  }
  return trial;
}

void set_depth_of_shading(const TrialOrbits& trial, kernel::Shading<double>& shading) {
  shading.lightest = 0.25 * trial.typical_steps;
  shading.halfway = 1.1 * trial.typical_steps;
}

bool float_agrees(ProgramSpec rough, ProgramSpec exact, const PlacedView& view) {
  set_start(rough, view);
  set_start(exact, view);
  // A start is firm if its fate is the same this many pixels away.
  constexpr double kFirm = 1.0 / 32;
  constexpr double kRoundingError = 64 * kernel::Format<float>::kEpsilon;
  constexpr int kStarts = 16;
  const double length = std::sqrt(exact.constants.tape.length_squared);
  const auto strays_within = [&](int steps, const auto& differ) {
    rough.constants.stop.limit = exact.constants.stop.limit = steps;
    const PackedProgram in_float(rough);
    const PackedProgram in_double(exact);
    int strays = 0;
    for (int k = 0; k < kStarts; ++k) {
      // A sunflower's seeds.
      const std::complex<double> place =
          std::polar(0.9 * view.radius * std::sqrt((k + 0.5) / kStarts), kGoldenAngle * k);
      const auto truth = [&](std::complex<double> shift) {
        return trace_on_host(in_double, place + shift);
      };
      const kernel::RawResult found = trace_on_host(in_float, place);
      strays += found.root != kernel::kRetry && differ(found, truth) ? 1 : 0;
    }
    return strays;
  };

  // Errors show in the early iterates long before they change many fates.
  const auto lies_elsewhere = [&](const kernel::RawResult& found, const auto& truth) {
    const kernel::RawResult here = truth(0);
    const std::complex<double> z = to_standard(here.z);
    const double error =
        std::abs(to_standard(found.z) - z) - kRoundingError * std::max(std::abs(z), length);
    return found.steps == here.steps && error > 0 &&
           error > std::abs(to_standard(truth(2 * kFirm).z) - z);
  };
  const auto ends_otherwise = [&](const kernel::RawResult& found, const auto& truth) {
    const int root = truth(0).root;
    constexpr std::array<std::complex<double>, 3> kAround{{{1, 0}, {-0.5, 0.87}, {-0.5, -0.87}}};
    return found.root != root && std::max(found.root, root) >= kernel::kRoot &&
           std::min(found.root, root) != kernel::kUndecided &&
           std::ranges::all_of(kAround, [&](auto way) { return truth(kFirm * way).root == root; });
  };
  constexpr int kEarlySteps = 3;
  constexpr int kUsualSteps = 60;
  return strays_within(kEarlySteps, lies_elsewhere) <= 2 &&
         strays_within(kUsualSteps, ends_otherwise) == 0;
}

}  // namespace basins
