#include "compute/plans/shading/shading_range.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "compute/plans/deep/deep_view_cache.h"
#include "compute/plans/scalar/host_sample.h"

namespace basins {
namespace {

/// The lattice's origin moves when the view has gone this many octaves more than a cell.
constexpr slong kOctavesPerOrigin = 8;

/// A view is between 2^this and twice as many cells wide.
int octaves_across(const FramePlan& plan) {
  constexpr double kHeavyWork = 4e6;
  return plan.most_work_per_sample < kHeavyWork ? 3 : 2;
}

struct WeightedSteps {
  double weight = 0;
  double steps = 0;
};

std::optional<double> soft_minimum(const std::vector<WeightedSteps>& counts, double softness) {
  if (counts.empty()) {
    return std::nullopt;
  }
  const double least = std::ranges::min(counts, {}, &WeightedSteps::steps).steps;
  double sum = 0;
  double weights = 0;
  for (const auto [weight, steps] : counts) {
    sum += weight * std::exp((least - steps) / softness);
    weights += weight;
  }
  return least - softness * std::log(sum / weights);
}

/// The geometric mean of softness + excess, less the softness.
double usual_excess(const std::vector<WeightedSteps>& counts, double fewest, double softness) {
  double sum = 0;
  double weights = 0;
  for (const auto [weight, steps] : counts) {
    sum += weight * std::log1p(std::max(steps - fewest, 0.0) / softness);
    weights += weight;
  }
  return softness * std::expm1(sum / weights);
}

}  // namespace

std::complex<double> ShadingRangeEstimator::move_lattice(const Ball& centre, slong log2_cell) {
  const Ball origin = rounded_to_grid(centre, log2_cell + kOctavesPerOrigin);
  if (log2_cell_ != log2_cell || acb_equal(origin.get(), origin_.get()) == 0) {
    probes_.clear();
    origin_ = origin;
    log2_cell_ = log2_cell;
  }
  return times_power_of_two(subtract(centre, origin, FLINT_BITS), -log2_cell).to_complex();
}

ShadingRange ShadingRangeEstimator::estimate(const FramePlan& plan, const Viewport& viewport,
                                             double softness, const std::stop_token& stop) {
  const double log2_width = viewport.view.width.log10_abs() * std::log2(10);
  const double octave = std::floor(log2_width);
  const std::complex<double> centre =
      move_lattice(centre_of(viewport.view), static_cast<slong>(octave) - octaves_across(plan));
  const double radius = std::exp2(log2_width - octave + octaves_across(plan) - 1);
  const double pixels_per_cell = viewport.spacings_across() / (2 * radius);
  // Every other row and column has faded out by the time that the cells double.
  const double weight_of_fine_points = 1 - (log2_width - octave);

  HostSampler sampler(plan, plan.first_try, stop);
  std::vector<WeightedSteps> arrivals;
  std::vector<Probe> all;
  const auto first = [&](double middle) { return static_cast<int>(std::ceil(middle - radius)); };
  for (int y = first(centre.imag()); y < centre.imag() + radius; ++y) {
    for (int x = first(centre.real()); x < centre.real() + radius; ++x) {
      const std::complex<double> offset = std::complex<double>(x, y) - centre;
      const double share = std::norm(offset) / (radius * radius);
      if (share >= 1) {
        continue;
      }
      auto known = probes_.find({x, y});
      if (known == probes_.end()) {
        const HostSample sample =
            sampler.take(offset * pixels_per_cell * std::conj(viewport.view.turn()));
        const double steps = static_cast<double>(plan.key.skipped) + sample.record.smooth_steps;
        const Probe probe{sample.ramp, sample.has_limit(),
                          sample.sets_depth(plan.key.roots_attract) &&
                              !(plan.key.is_plane && sample.raw.root == kernel::kCycle),
                          steps};
        known = probes_.emplace(std::pair(x, y), probe).first;
      }
      const double fading = (1 - share * share) * (1 - share * share);
      all.push_back(known->second);
      if (known->second.sets_depth) {
        const bool is_fine = x % 2 != 0 || y % 2 != 0;
        arrivals.push_back({fading * (is_fine ? weight_of_fine_points : 1), known->second.steps});
      }
    }
  }

  // Near a boundary the counts rise, even if no point has crossed it.
  const bool is_flat = std::ranges::all_of(all, [&](const Probe& probe) {
    return probe.ramp == all.front().ramp &&
           (!probe.has_limit || std::abs(probe.steps - all.front().steps) < 0.5);
  });
  const std::optional<double> fewest = soft_minimum(arrivals, softness);
  return {fewest, fewest ? usual_excess(arrivals, *fewest, softness) : 0, is_flat};
}

}  // namespace basins
