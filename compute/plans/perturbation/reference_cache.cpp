#include "compute/plans/perturbation/reference_cache.h"

#include <cmath>
#include <numbers>

#include "compute/formulas/tape/plane_starts.h"
#include "compute/plans/deep/deep_view_cache.h"

namespace basins {
namespace {

constexpr slong kOffsetBits = 128;

/// The same for widths within a factor of 4, and for centres within a fraction of them.
Disc disc_around(const Viewport& viewport) {
  // Off the grid by an odd amount, so that no pixel has dc = 0 and no symmetry hides a term.
  constexpr std::complex<double> kAskew{0.1093749, 0.1718753};
  const double octaves = 2 * std::ceil(viewport.view.width.log10_abs() * std::log2(10) / 2);
  const auto log2_cell = static_cast<slong>(octaves) - 3;
  const double cells = 8 * radius_of(viewport.size) / viewport.spacings_across() + 1;
  return {add(rounded_to_grid(centre_of(viewport.view), log2_cell),
              times_power_of_two(Ball(kAskew), log2_cell), ARF_PREC_EXACT),
          times_power_of_two(Ball(std::ceil(cells)), log2_cell)};
}

PlaneLoop plane_loop_of(const kernel::Constants<double>& program) {
  return {program.stop.rule,
          program.stop.escape_rule,
          program.stop.log2_tolerance / 2,
          std::log2(program.stop.escape) / 2,
          program.tape.log2_close / 2,
          std::log2(program.tape.length_squared) / 2};
}

}  // namespace

PlaneReferences::PlaneReferences(const Iteration& plane) {
  for (const Iteration& single : by_start(plane)) {
    by_start_.emplace_back(single);
  }
}

std::optional<ReferenceTable> PlaneReferences::table_for(const Disc& disc, const PlaneLoop& loop,
                                                         const std::stop_token& stop) const {
  std::vector<PlaneOrbit> orbits;
  for (const PreciseIteration& iteration : by_start_) {
    std::optional<PlaneOrbit> orbit = follow_plane_orbit(iteration, loop, disc, stop);
    if (!orbit) {
      return std::nullopt;
    }
    orbits.push_back(std::move(*orbit));
  }
  return table_of(orbits);
}

bool PlaneReferences::add_to(PlanSpec& plan, const Viewport& viewport, std::complex<double> turn,
                             const std::stop_token& stop) {
  const Disc disc = disc_around(viewport);
  const PlaneLoop loop = plane_loop_of(plan.retry.constants);
  if (loop != loop_ || acb_equal(disc.centre.get(), disc_.centre.get()) == 0 ||
      acb_equal(disc.radius.get(), disc_.radius.get()) == 0) {
    table_ = table_for(disc, loop, stop);
    disc_ = disc;
    loop_ = loop;
  }
  if (!table_) {
    return false;
  }
  const WideNumber pixel = to_wide(divide(viewport.view.width.to_ball(kOffsetBits),
                                          Ball(viewport.spacings_across()), kOffsetBits));
  const Ball offset = subtract(centre_of(viewport.view), disc.centre, kOffsetBits);
  kernel::Reference<double> placed{.is_used = true};
  placed.centre =
      to_kernel(times_power_of_two(offset, -static_cast<slong>(pixel.exponent)).to_complex());
  placed.unit = to_kernel(pixel.mantissa.re * turn);
  placed.exponent = pixel.exponent;
  for (ProgramSpec* program : plan.programs()) {
    placed.orbits = program->add_table(table_->orbits);
    program->constants.reference = placed;
    program->reference = table_->rows;
  }
  return true;
}

}  // namespace basins
