#include "app/export/drawing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/export/lettering.h"
#include "compute/plans/deep/placed_view.h"

namespace basins {
namespace {

/// In pixels. Points farther out are pulled in to here.
constexpr double kLog2Horizon = 20;

void lay_over(Image& image, int x, int y, Rgba8 colour, double cover) {
  if (cover > 0) {
    blend_pixel(image, x, y, colour | 0xff000000U, std::min(cover, 1.0) * (colour >> 24U) / 255);
  }
}

int within(double place, int count) {
  return static_cast<int>(std::clamp<double>(place, 0, count));
}

void paint_segment(Image& image, std::complex<double> from, std::complex<double> to,
                   const Drawing::Stroke& stroke) {
  const double reach = stroke.width / 2 + 0.5;
  const std::complex<double> way = to - from;
  const auto [top, bottom] = std::minmax({from.imag(), to.imag()});
  for (int y = within(top - reach, image.size.height);
       y < within(bottom + reach + 1, image.size.height); ++y) {
    // The part of the segment that lies within reach of this row.
    const auto x_at = [&](double height, double otherwise) {
      const double share = way.imag() == 0 ? otherwise : (height - from.imag()) / way.imag();
      return from.real() + std::clamp(share, 0.0, 1.0) * way.real();
    };
    const auto [left, right] = std::minmax({x_at(y + 0.5 - reach, 0), x_at(y + 0.5 + reach, 1)});
    for (int x = within(left - reach, image.size.width);
         x < within(right + reach + 1, image.size.width); ++x) {
      const std::complex<double> offset = std::complex(x + 0.5, y + 0.5) - from;
      const double along = way == 0.0 ? 0 : std::clamp((offset / way).real(), 0.0, 1.0);
      lay_over(image, x, y, stroke.colour, reach - std::abs(offset - along * way));
    }
  }
}

void paint_shape(Image& rows, int top, const Drawing::Stroke& stroke, const Lettering& /*none*/) {
  const auto point = [&](std::size_t k) {
    const PixelPosition place = stroke.points[std::min(k, stroke.points.size() - 1)];
    return std::complex(place.x, place.y - top);
  };
  for (std::size_t k = 0; k == 0 || k + 1 < stroke.points.size(); ++k) {
    paint_segment(rows, point(k), point(k + 1), stroke);
  }
}

void paint_shape(Image& rows, int top, const Drawing::Tag& tag, const Lettering& lettering) {
  const double width = lettering.width_of(tag.text) + 0.7 * lettering.size();
  const double height = 1.45 * lettering.size();
  const double left = std::round(tag.place.x - tag.pivot.x * width);
  const double upper = std::round(tag.place.y - tag.pivot.y * height) - top;
  for (int y = within(upper, rows.size.height); y < within(upper + height, rows.size.height); ++y) {
    for (int x = within(left, rows.size.width); x < within(left + width, rows.size.width); ++x) {
      lay_over(rows, x, y, kGroundOfTag, 1);
    }
  }
  if (upper < rows.size.height && upper + height > 0) {
    lettering.write(rows, tag.text, {left + width / 2, upper + height / 2}, 0.5, kTextOfTag);
  }
}

}  // namespace

double distance(PixelPosition a, PixelPosition b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

PixelPosition Drawing::place_of(const Ball& point) const {
  const View& view = viewport_.view;
  if (view.projection != Projection::kPlane) {
    constexpr int kDigitsBelowWidth = 12;
    const std::int64_t place =
        std::min<std::int64_t>(view.flat().width.leading_place(), 0) - kDigitsBelowWidth;
    const bool is_huge = !(point.log2_abs() < kMaxDecimalPlaces);
    const PixelPosition exact =
        viewport_.position_of(is_huge ? DecimalComplex{Decimal::power_of_ten(kMaxDecimalPlaces), {}}
                                      : DecimalComplex::from_ball(point, place));
    return distance(exact, {}) < std::exp2(kLog2Horizon) ? exact
                                                         : PixelPosition{HUGE_VAL, HUGE_VAL};
  }
  if (!centre_and_spacing_) {
    centre_and_spacing_.emplace(
        centre_of(view),
        divide(view.width.to_ball(FLINT_BITS), Ball(viewport_.spacings_across()), FLINT_BITS));
  }
  const auto& [centre, spacing] = *centre_and_spacing_;
  Ball offset = divide(subtract(point, centre, FLINT_BITS), spacing, FLINT_BITS);
  if (const double excess = offset.log2_abs() - kLog2Horizon; excess > 0) {
    offset = divide(offset, power_of_two(excess), FLINT_BITS);
  }
  const std::complex<double> pixels = offset.to_complex() * std::conj(view.turn());
  return {viewport_.middle().x + pixels.real(), viewport_.middle().y - pixels.imag()};
}

bool Drawing::shows(PixelPosition place) const {
  return place.x >= 0 && place.x <= viewport_.size.width && place.y >= 0 &&
         place.y <= viewport_.size.height;
}

void Drawing::line(const std::vector<PixelPosition>& points, Rgba8 colour, double width) {
  std::vector<std::vector<PixelPosition>> runs(1);
  double last_distance = 0;
  for (const PixelPosition point : points) {
    const double away = distance(point, viewport_.middle());
    // Between two points that were pulled in, it would not run where it should.
    if (!std::isfinite(away) || std::min(away, last_distance) > std::exp2(kLog2Horizon - 2)) {
      runs.emplace_back();
    }
    if (std::isfinite(away)) {
      runs.back().push_back(point);
    }
    last_distance = away;
  }
  for (const std::vector<PixelPosition>& run : runs) {
    if (run.size() > 1) {
      add(Stroke{run, kShadowOfInk, unit_ * (width + 2)});
      add(Stroke{run, colour, unit_ * width});
    }
  }
}

void Drawing::disc(PixelPosition centre, double radius, Rgba8 colour) {
  if (shows(centre)) {
    add(Stroke{{centre}, kShadowOfInk, 2 * unit_ * (radius + 1.25)});
    add(Stroke{{centre}, colour, 2 * unit_ * radius});
  }
}

void Drawing::polygon(PixelPosition centre, double radius, int corners) {
  std::vector<PixelPosition> points;
  for (int k = 0; k <= corners; ++k) {
    const std::complex<double> way = std::polar(radius, 2 * std::numbers::pi * k / corners);
    points.push_back(shifted(centre, way.real(), way.imag()));
  }
  line(points, kInk, 1.75);
}

void Drawing::paint(Image& rows, int top) const {
  constexpr double kSizeOfText = 11.5;
  if (shapes_.empty()) {
    return;
  }
  const Lettering lettering(static_cast<int>(std::lround(kSizeOfText * unit_)));
  for (const Shape& shape : shapes_) {
    std::visit([&](const auto& kind) { paint_shape(rows, top, kind, lettering); }, shape);
  }
}

}  // namespace basins
