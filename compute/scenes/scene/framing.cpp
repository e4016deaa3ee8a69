#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "compute/scenes/scene/scene.h"

namespace basins {
namespace {

constexpr double kDigitsPerBit = std::numbers::ln2 / std::numbers::ln10;
constexpr slong kFramingBits = 64;

/// The rectangle that holds the roots. It is measured from one of them, and in a unit of their own
/// size, so that doubles serve wherever they lie and however close they are.
struct Bounds {
  Ball origin;
  slong log2_unit = 0;
  std::complex<double> low;
  std::complex<double> high;
};

Bounds bounds_of(std::span<const Zero> roots) {
  Bounds bounds{.origin = roots.front().value};
  const auto offset_of = [&](const Zero& root) {
    return subtract(root.value, bounds.origin, kFramingBits);
  };
  double log2_reach = Ball().log2_abs();
  for (const Zero& root : roots) {
    log2_reach = std::max(log2_reach, offset_of(root).log2_abs());
  }
  if (!std::isfinite(log2_reach)) {
    return bounds;
  }
  bounds.log2_unit = std::lround(log2_reach);
  for (const Zero& root : roots) {
    const auto z = times_power_of_two(offset_of(root), -bounds.log2_unit).to_complex();
    bounds.low = {std::min(bounds.low.real(), z.real()), std::min(bounds.low.imag(), z.imag())};
    bounds.high = {std::max(bounds.high.real(), z.real()), std::max(bounds.high.imag(), z.imag())};
  }
  return bounds;
}

/// The least width of two significant digits that is at least 10^log_width, within the limits.
Decimal round_width(double log_width) {
  const double limited = std::clamp<double>(log_width, kMinWidthExponent, kMaxWidthExponent);
  const double place = std::floor(limited) - 1;
  return Decimal(std::ceil(std::pow(10, limited - place))) *
         Decimal::power_of_ten(static_cast<std::int64_t>(place));
}

/// A point with few digits that is no further from `point` than `slack` on either axis.
DecimalComplex round_point(const Ball& point, const Decimal& slack) {
  const DecimalComplex fine = DecimalComplex::from_ball(point, slack.leading_place() - 1);
  const auto shortened = [&](const Decimal& part) {
    for (const int coarser : {2, 1}) {
      Decimal rounded = part.rounded_to_place(slack.leading_place() + coarser);
      if (std::abs(ratio(rounded - part, slack)) <= 1) {
        return rounded;
      }
    }
    return part.rounded_to_place(slack.leading_place());
  };
  return {shortened(fine.re), shortened(fine.im)};
}

}  // namespace

View framing_view(const Formula& formula, Size size) {
  // The picture is this many times as large as the roots' rectangle.
  constexpr double kRoom = 1.7;
  // The share of the picture's shorter side by which the centre may move to become round.
  constexpr double kSlack = 0.09;
  if (formula.is_map) {
    // The Mandelbrot set, and each connected Julia set of z^2 + c, lies within 2 of 0.
    return {.width = Decimal(4.0)};
  }
  if (!formula.solved || formula.solved->roots.empty()) {
    // It holds a period of the trigonometric functions to either side.
    constexpr double kGeneralWidth = 14;
    return {.width = Decimal(kGeneralWidth)};
  }
  const Bounds bounds = bounds_of(formula.solved->roots);
  const double aspect = static_cast<double>(std::max(size.width, 1)) / std::max(size.height, 1);
  const std::complex<double> extent = bounds.high - bounds.low;

  View view;
  if (std::abs(extent) > 0) {
    // Roots in a row have their pattern above and below them, so the height needs room too.
    const double height = std::max(extent.imag(), extent.real() / 2);
    const double width = kRoom * std::max(extent.real(), height * aspect);
    view.width =
        round_width(std::log10(width) + static_cast<double>(bounds.log2_unit) * kDigitsPerBit);
  } else if (const double log_size = bounds.origin.log2_abs() * kDigitsPerBit; log_size > 0) {
    // A lone root has no scale of its own: show it with the origin.
    view.width = round_width(log_size + std::log10(2 * kRoom * std::max(aspect, 1.0)));
  }

  const Ball middle = times_power_of_two(Ball((bounds.low + bounds.high) / 2.0), bounds.log2_unit);
  const double digits_to_pixel = bounds.origin.log2_abs() * kDigitsPerBit - view.width.log10_abs();
  const auto bits =
      static_cast<slong>(std::max(digits_to_pixel, 0.0) / kDigitsPerBit) + kFramingBits;
  view.center = round_point(add(bounds.origin, middle, bits),
                            view.width * Decimal(kSlack / std::max(aspect, 1.0)));
  return view;
}

View projected_view(const View& framing, Projection projection, Size size) {
  const double aspect = std::max(size.width / (size.height + 0.0), 1.0);
  if (projection == Projection::kSphere) {
    constexpr double kRadiiAcross = 2.4;
    return {{}, Decimal(kRadiiAcross * aspect).rounded_to_digits(3), 0, projection};
  }
  if (projection == Projection::kInverted) {
    // Roots that fill the plane's view then fill this one.
    constexpr double kProductOfSides = 9;
    const double digits = std::log10(kProductOfSides * aspect * aspect) - framing.width.log10_abs();
    const double whole = std::floor(digits);
    return {{},
            Decimal(std::pow(10, digits - whole)).rounded_to_digits(2) *
                Decimal::power_of_ten(static_cast<std::int64_t>(whole)),
            0,
            projection};
  }
  return framing;
}

}  // namespace basins
