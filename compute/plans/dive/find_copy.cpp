#include "compute/plans/dive/find_copy.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "base/formatted.h"
#include "compute/formulas/tape/plane_starts.h"
#include "compute/plans/deep/placed_view.h"
#include "compute/plans/perturbation/copy_search.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

FoundCopy framed(const MandelbrotCopy& copy, Size size) {
  constexpr double kSizesAcross = 3.4;
  constexpr slong kSpareDigits = 6;
  const auto exponent = static_cast<slong>(std::floor(copy.scale.log2_abs() * std::log10(2)));
  const auto rounded = [&](const Ball& z) {
    return DecimalComplex::from_ball(z, exponent - kSpareDigits);
  };
  // The set of z^2 + c lies mostly to the left of its centre.
  const Ball aside = multiply(copy.scale, Ball(copy.degree == 2 ? -0.55 : 0), FLINT_BITS);
  const double across = kSizesAcross * std::max(1.0 * size.width / size.height, 1.0);
  const Decimal width =
      rounded(power_of_two(copy.scale.log2_abs() + std::log2(across))).re.rounded_to_digits(3);
  if (width < Decimal::power_of_ten(kMinWidthExponent)) {
    throw InputError(formatted("the nearest copy is smaller than 1e{}", kMinWidthExponent));
  }
  return {copy.period, rounded(copy.centre), {rounded(copy.centre) + rounded(aside), width}};
}

}  // namespace

std::string FoundCopy::description() const {
  return formatted("a copy of period {}, in a view {} wide", period, frame.width.to_string());
}

FoundCopy find_copy(Scene scene, const DecimalComplex& near, const std::stop_token& stop) {
  // As shares of the view's width.
  constexpr double kLog2Reach = -6;
  constexpr double kLog2ReachOnBoundary = -3;
  constexpr double kNearnessToBoundary = 1e-6;
  if (!scene.has_plane()) {
    throw InputError("copies of the Mandelbrot set lie in a parameter plane, and this is none");
  }
  scene = picture_alone(std::move(scene));
  scene.view = scene.view.flat();
  const double rotation = scene.view.rotation;
  const Iteration plane = plane_iteration_of(scene, read_formula(scene, stop));
  if (plane.code->kept_values() > 0) {
    throw InputError("a method with memory has no critical point, and so no copies to find");
  }
  if (!plane.code->is_analytic()) {
    throw InputError("copies are found only where the step is analytic");
  }
  const Decimal width = scene.view.width;
  const double log2_width = width.log10_abs() * std::log2(10);
  const auto search = [&](const DecimalComplex& point, double log2_reach) {
    const CopyRequest request{midpoint(centre_of({point, width})), log2_width + log2_reach,
                              log2_width - 1};
    std::optional<MandelbrotCopy> largest;
    for (const Iteration& single : by_start(plane)) {
      std::optional<MandelbrotCopy> copy = search_for_copy(PreciseIteration(single), request, stop);
      if (copy && (!largest || copy->scale.log2_abs() > largest->scale.log2_abs())) {
        largest = std::move(copy);
      }
    }
    return largest;
  };
  std::optional<MandelbrotCopy> copy = search(near, kLog2Reach);
  if (!copy) {
    scene.view = {near, width * Decimal(std::exp2(kLog2Reach))};
    copy = search(Diver().dive(scene, width * Decimal(kNearnessToBoundary), stop).center,
                  kLog2ReachOnBoundary);
  }
  if (!copy) {
    throw InputError("there is no copy of the Mandelbrot set to be found near here");
  }
  FoundCopy found = framed(*copy, scene.size);
  found.frame.rotation = rotation;
  return found;
}

}  // namespace basins
