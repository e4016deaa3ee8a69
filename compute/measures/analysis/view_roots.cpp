#include "compute/measures/analysis/view_roots.h"

#include <algorithm>
#include <cmath>

#include "base/formatted.h"
#include "compute/formulas/limit/root_search.h"

namespace basins {
namespace {

/// Larger by a hair, so that a root right on the edge is within.
Rectangle rectangle_of(const Viewport& viewport) {
  const auto [width, height] = viewport.size;
  const int spacings = viewport.spacings_across();
  const int rows = std::max(height - width + spacings, 1);
  const double aspect = static_cast<double>(rows) / std::max(spacings, 1);
  const Ball across = viewport.view.width.to_ball(FLINT_BITS);
  Rectangle rectangle{
      .corner = viewport.view.center.to_ball(FLINT_BITS),
      .log2_unit = std::lround(across.log2_abs() + std::log2(std::max(aspect, 1.0)))};
  rectangle.extent = times_power_of_two(across, -rectangle.log2_unit).to_complex() *
                     std::complex(1.0, aspect) * (1 + 1e-14);
  rectangle.corner = midpoint(viewport.view.center.to_ball(rectangle.depth() + FLINT_BITS));
  rectangle.corner = rectangle.point(-rectangle.extent / 2.0);
  return rectangle;
}

bool shows(const Viewport& viewport, const Ball& point) {
  constexpr int kDigitsBelowWidth = 9;
  const auto [x, y] = viewport.position_of(DecimalComplex::from_ball(
      point, viewport.view.flat().width.leading_place() - kDigitsBelowWidth));
  return x >= 0 && y >= 0 && x <= viewport.size.width && y <= viewport.size.height;
}

}  // namespace

ViewRoots roots_in_view(const std::shared_ptr<const Formula>& formula, const Viewport& viewport,
                        int most_roots, const std::stop_token& stop) {
  if (formula->solved) {
    return {formula->solved->roots};
  }
  const FoundRoots found =
      find_roots(formula, rectangle_of(viewport.upright_cover()), most_roots, stop);
  const bool is_upright =
      viewport.view.rotation == 0 && viewport.view.projection == Projection::kPlane;
  ViewRoots result;
  for (const ProvedRoot& root : found.roots) {
    if (is_upright || shows(viewport, root.place)) {
      result.roots.push_back({root.place, root.multiplicity});
    }
  }
  if (viewport.view.is_curved()) {
    result.doubt = "a curved view is searched only in part";
  } else if (found.doubt) {
    const std::int64_t place = viewport.view.width.leading_place() - 4;
    result.doubt = formatted("roots may be missing near {}, where they cannot be counted",
                             DecimalComplex::from_ball(*found.doubt, place).to_string());
  }
  return result;
}

}  // namespace basins
