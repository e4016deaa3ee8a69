#include "compute/scenes/scene/view.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace basins {
namespace {

constexpr double kDegree = std::numbers::pi / 180;
/// A view that spans less than this share of its distance from infinity is flat to within a
/// hundredth of a pixel.
constexpr double kLog10FlatShare = -5;

double log10_modulus(const DecimalComplex& z) {
  return z.to_ball(FLINT_BITS).log2_abs() * std::log10(2);
}

DecimalComplex to_decimal(std::complex<double> z, double log10_grain) {
  const auto place = static_cast<std::int64_t>(std::floor(log10_grain));
  return {Decimal(z.real()).rounded_to_place(place), Decimal(z.imag()).rounded_to_place(place)};
}

/// 1/z, which is good for changes of z by 10^place. Zero stands for a point that close to it.
DecimalComplex inverse_of(DecimalComplex z, std::int64_t place) {
  if (z == DecimalComplex()) {
    z.re = Decimal::power_of_ten(place);
  }
  const double size = log10_modulus(z);
  const double digits = std::max(size - static_cast<double>(place), 0.0) + 2;
  const auto bits = static_cast<slong>(4 * digits) + FLINT_BITS;
  return DecimalComplex::from_ball(divide(Ball(1.0), z.to_ball(bits), bits),
                                   static_cast<std::int64_t>(std::floor(-size - digits)));
}

/// What the picture's width spans near its centre, in the coordinate of that centre.
Decimal span_of(const View& view) {
  if (view.projection != Projection::kSphere) {
    return view.width;
  }
  const Decimal stretch((1 + std::norm(view.center.to_complex())) / 2);
  return (view.width * stretch).rounded_to_digits(14);
}

bool is_curved_sphere(const View& view) {
  return view.projection == Projection::kSphere && view.is_curved();
}

/// The decimal place of a thousandth of a pixel, or somewhat less.
std::int64_t finest_place(const Viewport& viewport) {
  constexpr int kDigitsBelowPixel = 3;
  const double log_spacing =
      span_of(viewport.view).log10_abs() - std::log10(viewport.spacings_across());
  return static_cast<std::int64_t>(std::floor(log_spacing)) - kDigitsBelowPixel;
}

/// So many pixels, as a share of the width and in the plane's own orientation.
std::complex<double> share_of(const Viewport& viewport, double right, double down) {
  return viewport.view.turn() * std::complex(right, -down) / (viewport.spacings_across() + 0.0);
}

PixelPosition position_at(const Viewport& viewport, std::complex<double> share) {
  // A product would make no number of a point that is infinitely far.
  const std::complex<double> upright =
      viewport.view.rotation == 0 ? share : share * std::conj(viewport.view.turn());
  return {viewport.middle().x + upright.real() * viewport.spacings_across(),
          viewport.middle().y - upright.imag() * viewport.spacings_across()};
}

/// The step of the view's centre that spans this many pixels.
DecimalComplex step_of(const Viewport& viewport, double right, double down) {
  const std::int64_t place = finest_place(viewport);
  const std::complex<double> share = share_of(viewport, right, down);
  const Decimal span = span_of(viewport.view);
  return {(Decimal(share.real()) * span).rounded_to_place(place),
          (Decimal(share.imag()) * span).rounded_to_place(place)};
}

DecimalComplex offset_from_center(const Viewport& viewport, PixelPosition position) {
  return step_of(viewport, position.x - viewport.middle().x, position.y - viewport.middle().y);
}

/// For a point in the coordinate of the view's centre.
PixelPosition flat_position_of(const Viewport& viewport, const DecimalComplex& point) {
  const DecimalComplex offset = point - viewport.view.center;
  const Decimal span = span_of(viewport.view);
  return position_at(viewport, {ratio(offset.re, span), ratio(offset.im, span)});
}

/// The rotation of the sphere that takes 0 to the view's centre c is v -> (c + v) / (1 - c* v).
DecimalComplex point_on_sphere(const Viewport& viewport, std::complex<double> v) {
  constexpr double kLeast = 1e-30;
  const std::complex<double> centre = viewport.view.center.to_complex();
  const std::complex<double> below = 1.0 - std::conj(centre) * v;
  const std::complex<double> z = (centre + v) / (below == 0.0 ? kLeast : below);
  const double grain =
      1e-4 * std::min(viewport.view.width.to_double(), 1.0) / viewport.spacings_across();
  return to_decimal(z, std::log10(grain * std::max(std::abs(z), 1.0)));
}

/// As a ball turns that is rolled by so many pixels.
View rolled(const Viewport& viewport, double right, double down) {
  const View& view = viewport.view;
  const std::complex<double> way = -share_of(viewport, right, down) * view.width.to_double();
  const std::complex<double> v = std::polar(1.0, std::arg(way)) * std::tan(std::abs(way) / 2);
  const double twist = -2 * std::arg(1.0 - std::conj(view.center.to_complex()) * v) / kDegree;
  const double rotation = std::round(std::remainder(view.rotation + twist, 360) * 1e6) / 1e6;
  return {point_on_sphere(viewport, v), view.width, rotation, view.projection};
}

/// A width that lands next to a round one is taken for it, so that zooming back is exact.
Decimal tidy_width(const Decimal& width) {
  constexpr int kDigits = 14;
  constexpr int kRoundDigits = 6;
  constexpr double kRoundingDrift = 1e-11;
  const Decimal round = width.rounded_to_digits(kRoundDigits);
  return std::abs(ratio(round, width) - 1) < kRoundingDrift ? round
                                                            : width.rounded_to_digits(kDigits);
}

}  // namespace

std::complex<double> View::turn() const {
  constexpr std::array<std::complex<double>, 4> kQuarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  int quarters = 0;
  const double rest = std::remquo(rotation, 90, &quarters);
  return kQuarters.at((quarters % 4 + 4) % 4) * std::polar(1.0, rest * kDegree);
}

bool View::is_curved() const {
  if (projection == Projection::kPlane) {
    return false;
  }
  const double size = log10_modulus(center);
  const double distance = projection == Projection::kInverted ? size : -std::max(size, 0.0);
  return width.log10_abs() - distance > kLog10FlatShare;
}

View View::flat() const {
  constexpr int kDigits = 14;
  if (projection == Projection::kPlane) {
    return *this;
  }
  const double size = log10_modulus(center);
  const auto decimal = [](const Ball& length) {
    const auto place = static_cast<std::int64_t>(length.log2_abs() * std::log10(2)) - kDigits;
    return DecimalComplex::from_ball(length, place).re;
  };
  const Ball own_width = width.to_ball(FLINT_BITS);
  // A view that holds infinity shows the plane from about 1 / width outwards.
  View around_infinity{{}, decimal(divide(Ball(8.0), own_width, FLINT_BITS))};
  if (projection == Projection::kSphere) {
    if (width.log10_abs() + std::max(size, 0.0) < 0) {
      return {center, span_of(*this), rotation};
    }
    return width.log10_abs() < 0 ? around_infinity : View{{}, Decimal(4.0)};
  }
  if (width.log10_abs() > size) {
    return around_infinity;
  }
  // d(1/w) = -dw / w^2
  const Ball w = center.to_ball(FLINT_BITS);
  const Ball unit = times_power_of_two(w, -static_cast<slong>(w.log2_abs()));
  Ball modulus;
  acb_abs(acb_realref(modulus.get()), w.get(), FLINT_BITS);
  constexpr int kDigitsBelowWidth = 9;
  return {inverse_of(center, width.leading_place() - kDigitsBelowWidth),
          decimal(divide(own_width, multiply(modulus, modulus, FLINT_BITS), FLINT_BITS)),
          std::remainder(rotation + 180 - 2 * std::arg(unit.to_complex()) / kDegree, 360)};
}

int Viewport::spacings_across() const {
  return std::max(grid == Grid::kEdges ? size.width - 1 : size.width, 1);
}

DecimalComplex Viewport::point_at(PixelPosition position) const {
  if (is_curved_sphere(view)) {
    const std::complex<double> p =
        share_of(*this, position.x - middle().x, position.y - middle().y) *
        std::min(view.width.to_double(), 1e100);
    return point_on_sphere(
        *this, p / std::max(1 + std::sqrt(std::max(1 - std::norm(p), 0.0)), std::abs(p)));
  }
  const DecimalComplex exact = view.center + offset_from_center(*this, position);
  const std::int64_t place = finest_place(*this);
  const DecimalComplex point{exact.re.rounded_to_place(place), exact.im.rounded_to_place(place)};
  return view.projection == Projection::kInverted ? inverse_of(point, place) : point;
}

PixelPosition Viewport::position_of(const DecimalComplex& point) const {
  if (is_curved_sphere(view)) {
    const std::complex<double> centre = view.center.to_complex();
    const std::complex<double> z = point.to_complex();
    const std::complex<double> v = std::isfinite(std::norm(z))
                                       ? (z - centre) / (1.0 + std::conj(centre) * z)
                                       : 1.0 / std::conj(centre);
    return std::norm(v) <= 1 + 1e-9
               ? position_at(*this, 2.0 * v / (1 + std::norm(v)) / view.width.to_double())
               : PixelPosition{HUGE_VAL, HUGE_VAL};
  }
  if (view.projection == Projection::kInverted) {
    const double digits = log10_modulus(point);
    return std::isfinite(digits)
               ? flat_position_of(
                     *this,
                     inverse_of(point, finest_place(*this) + static_cast<std::int64_t>(2 * digits)))
               : PixelPosition{HUGE_VAL, HUGE_VAL};
  }
  return flat_position_of(*this, point);
}

PixelPosition Viewport::position_of_centre(const View& other) const {
  return is_curved_sphere(view) ? middle() : flat_position_of(*this, other.center);
}

Viewport Viewport::upright_cover() const {
  constexpr double kWidthsOfCurved = 4;
  View upright = view.flat();
  const double cosine = std::abs(upright.turn().real());
  const double sine = std::abs(upright.turn().imag());
  const Size around{static_cast<int>(std::ceil(cosine * size.width + sine * size.height)),
                    static_cast<int>(std::ceil(sine * size.width + cosine * size.height))};
  upright.rotation = 0;
  upright.width =
      upright.width * Decimal((view.is_curved() ? kWidthsOfCurved : 1) * around.width / size.width);
  return {upright, around, grid};
}

View Viewport::panned(double right, double down) const {
  if (!std::isfinite(right) || !std::isfinite(down) || (right == 0 && down == 0)) {
    return view;
  }
  return is_curved_sphere(view)
             ? rolled(*this, right, down)
             : view.moved_to(view.center - step_of(*this, right, down), view.width);
}

View Viewport::zoomed(double factor, PixelPosition anchor) const {
  if (!(factor > 0) || factor == 1 || !std::isfinite(anchor.x) || !std::isfinite(anchor.y)) {
    return view;
  }
  constexpr double kLargestFactor = 1e300;
  const Decimal shrinkage(std::clamp(1 / factor, 1 / kLargestFactor, kLargestFactor));
  Viewport after = *this;
  after.view.width =
      std::clamp(tidy_width(view.width * shrinkage), Decimal::power_of_ten(kMinWidthExponent),
                 Decimal::power_of_ten(kMaxWidthExponent));
  if (is_curved_sphere(view)) {
    // Beside the sphere there is nothing to hold on to.
    const double right = anchor.x - middle().x;
    const double down = anchor.y - middle().y;
    const bool holds = std::abs(share_of(*this, right, down)) * view.width.to_double() < 1;
    const double growth = holds ? ratio(view.width, after.view.width) - 1 : 0;
    return after.panned(-growth * right, -growth * down);
  }
  // Each offset is rounded by itself, so the roundings of successive steps cancel: the anchor's
  // point stays exactly the same through any number of them.
  const DecimalComplex shift =
      offset_from_center(*this, anchor) - offset_from_center(after, anchor);
  return view.moved_to(view.center + shift, after.view.width);
}

}  // namespace basins
