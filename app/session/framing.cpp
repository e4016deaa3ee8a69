#include "app/session/framing.h"

#include <algorithm>
#include <cmath>

namespace basins {
namespace {

/// The way that is left shrinks by a factor of e in this time.
constexpr double kEasingSeconds = 0.055;
constexpr double kArrivedWithinPixels = 0.4;
constexpr double kLargestLogZoom = 12;
constexpr double kFarthestInWidths = 4;
constexpr double kNoLogZoom = 1e-9;

DecimalComplex step_right(const View& view, const Decimal& length) {
  constexpr int kDigits = 4;
  const std::complex<double> way = view.turn();
  return {(length * Decimal(way.real())).rounded_to_digits(kDigits),
          (length * Decimal(way.imag())).rounded_to_digits(kDigits)};
}

}  // namespace

DecimalComplex short_point_at(const Viewport& viewport, PixelPosition position) {
  const DecimalComplex point = viewport.point_at(position);
  double log_spacing = viewport.view.width.log10_abs() - std::log10(viewport.spacings_across());
  if (viewport.view.projection != Projection::kPlane) {
    const DecimalComplex way = viewport.point_at({position.x + 1, position.y + 1}) - point;
    log_spacing = way == DecimalComplex() ? log_spacing
                                          : std::max(way.re.log10_abs(), way.im.log10_abs()) - 0.5;
  }
  const auto place = static_cast<std::int64_t>(std::floor(log_spacing));
  return {point.re.rounded_to_place(place), point.im.rounded_to_place(place)};
}

View uncovered_part(const View& view, double covered_share) {
  constexpr int kWidthDigits = 4;
  // The sphere stays in the middle of its picture.
  if (covered_share == 0 || view.projection == Projection::kSphere) {
    return view;
  }
  return view.moved_to(view.center + step_right(view, view.width * Decimal(covered_share / 2)),
                       (view.width * Decimal(1 - covered_share)).rounded_to_digits(kWidthDigits));
}

View widened_under_panel(const View& view, double covered_share) {
  // The sphere stays in the middle of its picture.
  if (covered_share == 0 || view.projection == Projection::kSphere) {
    return view;
  }
  constexpr int kDigits = 3;
  const Decimal width = (view.width * Decimal(1 / (1 - covered_share))).rounded_to_digits(kDigits);
  return view.moved_to(view.center - step_right(view, width * Decimal(covered_share / 2)), width);
}

View framing_view_clear_of_panel(const Formula& formula, Size size, int covered_left) {
  if (2 * covered_left > size.width) {
    return framing_view(formula, size);
  }
  return widened_under_panel(framing_view(formula, {size.width - covered_left, size.height}),
                             static_cast<double>(covered_left) / size.width);
}

View view_around(const DecimalComplex& value) {
  const double size = std::min(std::abs(value.to_complex()), 1e100);
  return {{}, Decimal(std::max(5.0, 3 * size)).rounded_to_digits(2)};
}

View glide(const View& from, const Viewport& target, double seconds) {
  const Size size = target.size;
  const PixelPosition middle{size.width / 2.0, size.height / 2.0};
  const PixelPosition aim = Viewport{from, size, target.grid}.position_of_centre(target.view);
  const double log_zoom = std::log(ratio(from.width, target.view.width));
  const double distance = std::hypot(aim.x - middle.x, aim.y - middle.y);
  const double left = std::exp(-seconds / kEasingSeconds);

  const bool related =
      from.rotation == target.view.rotation && from.projection == target.view.projection &&
      !(from.projection == Projection::kSphere && from.center != target.view.center) &&
      std::abs(log_zoom) < kLargestLogZoom &&
      distance < kFarthestInWidths * size.width * (1 + std::exp(-log_zoom));
  if (!related || left * (distance + (std::abs(log_zoom) * middle.x)) < kArrivedWithinPixels) {
    return target.view;
  }

  // In a zoom about a fixed point, the centre's way is in proportion to the change of width.
  const double shift =
      std::abs(log_zoom) < kNoLogZoom ? left : std::expm1(-left * log_zoom) / std::expm1(-log_zoom);
  Viewport next = target;
  next.view = target.zoomed(std::exp(-left * log_zoom), middle);
  return next.panned(shift * (aim.x - middle.x), shift * (aim.y - middle.y));
}

View steer(const Viewport& from, const View& goal, double seconds) {
  constexpr double kDoublingsPerSecond = 1.25;
  constexpr double kCentringSeconds = 1.2;
  const PixelPosition middle{from.size.width / 2.0, from.size.height / 2.0};
  const DecimalComplex way = goal.center - from.view.center;
  const double decades_out_of_sight =
      std::max(way.re.log10_abs(), way.im.log10_abs() + std::log10(middle.x / middle.y)) -
      from.view.width.log10_abs() + std::log10(2);
  if (decades_out_of_sight > 0) {
    const double decades = seconds * (1 + 3 * decades_out_of_sight);
    return from.zoomed(std::pow(10, -std::min(decades, 100.0)), middle);
  }

  const PixelPosition aim = from.position_of(goal.center);
  Viewport next = from;
  if (from.view.width > goal.width) {
    next.view = from.zoomed(std::exp2(kDoublingsPerSecond * seconds), aim);
  }
  const double share = -std::expm1(-seconds / kCentringSeconds);
  return next.panned(share * (middle.x - aim.x), share * (middle.y - aim.y));
}

}  // namespace basins
