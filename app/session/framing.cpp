#include "app/session/framing.h"

#include <cmath>

namespace basins {

DecimalComplex short_point_at(const Viewport& viewport, PixelPosition position) {
  const double log_spacing =
      viewport.view.width.log10_abs() - std::log10(viewport.spacings_across());
  const auto place = static_cast<std::int64_t>(std::floor(log_spacing));
  const DecimalComplex point = viewport.point_at(position);
  return {point.re.rounded_to_place(place), point.im.rounded_to_place(place)};
}

View uncovered_part(const View& view, double covered_share) {
  constexpr int kWidthDigits = 4;
  const Decimal shift = (view.width * Decimal(covered_share / 2)).rounded_to_digits(kWidthDigits);
  return {view.center + DecimalComplex{shift},
          (view.width * Decimal(1 - covered_share)).rounded_to_digits(kWidthDigits)};
}

View widened_under_panel(const View& view, double covered_share) {
  if (covered_share == 0) {
    return view;
  }
  constexpr int kDigits = 3;
  const Decimal width = (view.width * Decimal(1 / (1 - covered_share))).rounded_to_digits(kDigits);
  const Decimal shift = (width * Decimal(covered_share / 2)).rounded_to_digits(kDigits + 1);
  return {view.center - DecimalComplex{shift}, width};
}

View framing_view_clear_of_panel(const Formula& formula, Size size, int covered_left) {
  if (2 * covered_left > size.width) {
    return framing_view(formula, size);
  }
  return widened_under_panel(framing_view(formula, {size.width - covered_left, size.height}),
                             static_cast<double>(covered_left) / size.width);
}

}  // namespace basins
