#include "compute/plans/planner/projection.h"

#include <array>

#include "compute/plans/deep/orbit_start.h"

namespace basins {

void project(PlanSpec& plan, const Viewport& curved, const WorkingCoordinates& coordinates,
             std::complex<double> turn) {
  constexpr slong kBits = 512;
  // In pixels, so that no sample lies right on infinity.
  constexpr std::complex<double> kAside{0x3p-33, 0x4p-33};
  const View& view = curved.view;
  const bool is_sphere = view.projection == Projection::kSphere;
  const double radius = radius_of(curved.size);
  const Ball centre = midpoint(view.center.to_ball(kBits));
  const Ball pixel = divide(view.width.to_ball(kBits), Ball(curved.spacings_across()), kBits);
  const Ball step = multiply(pixel, Ball(turn * (is_sphere ? 0.5 : 1.0)), kBits);

  // The start is (a v + b) / (c v + d), where v = step * u.
  Ball minus_conjugate;
  acb_conj(minus_conjugate.get(), centre.get());
  acb_neg(minus_conjugate.get(), minus_conjugate.get());
  const Ball one(1.0);
  const auto [a, b, c, d] = is_sphere ? std::array{one, centre, minus_conjugate, one}
                                      : std::array{Ball(), one, one, centre};
  const auto line = [&](const Ball& slope, const Ball& constant) {
    const Ball by_pixel = multiply(slope, step, kBits);
    Series series(midpoint(add(constant, multiply(by_pixel, Ball(kAside), kBits), kBits)));
    acb_poly_set_coeff_acb(series.get(), 1,
                           midpoint(multiply(by_pixel, Ball(radius), kBits)).get());
    return series;
  };
  const auto from_origin = [&](const Ball& above, const Ball& below) {
    return subtract(above, multiply(coordinates.origin, below, kBits), kBits);
  };
  const PlacedView placed =
      place_view(PoleStep{.numerator = line(from_origin(a, c), from_origin(b, d)),
                          .to_pole = line(c, d),
                          .pole = coordinates.origin},
                 coordinates, radius);
  for (ProgramSpec* program : plan.programs()) {
    set_start(*program, placed);
    program->constants.start.curvature = is_sphere ? pixel.to_complex().real() : 0;
    program->constants.shading.style.is_on_sphere = is_sphere;
    program->constants.shading.is_styled |= is_sphere;
  }
  plan.cell_rule.reset();
  plan.is_flat = false;
}

}  // namespace basins
