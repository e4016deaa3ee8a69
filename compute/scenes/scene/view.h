#pragma once

#include <complex>
#include <cstdint>
#include <utility>

#include "base/decimal.h"
#include "base/image.h"

namespace basins {

/// A view's width lies between these powers of ten.
inline constexpr std::int64_t kMinWidthExponent = -20000;
inline constexpr std::int64_t kMaxWidthExponent = 1000;

inline constexpr double kMaxRotation = 1e5;

/// In the inverted plane a view's centre and width are those of 1/z. On the Riemann sphere, whose
/// radius is 1, the centre is the point that faces the viewer.
enum class Projection : std::uint8_t { kPlane, kInverted, kSphere };

/// The part of the plane that a picture shows.
struct View {
  DecimalComplex center;
  /// Spans the picture's width; pixels are square.
  Decimal width{5.0};
  /// In degrees. Each pixel's offset from the centre is turned by this, anticlockwise.
  double rotation = 0;
  Projection projection = Projection::kPlane;

  /// exp(i rotation), which is exact at quarter turns.
  [[nodiscard]] std::complex<double> turn() const;
  /// Whether its projection bends the picture at all. A narrow view is just as its flat() one.
  [[nodiscard]] bool is_curved() const;
  /// A view of the plane itself: the same picture, or if it is curved one of about its scale.
  [[nodiscard]] View flat() const;
  /// With the same rotation and projection.
  [[nodiscard]] View moved_to(DecimalComplex other_center, Decimal other_width) const {
    return {std::move(other_center), std::move(other_width), rotation, projection};
  }

  bool operator==(const View&) const = default;
};

/// Whether the width reaches from edge to edge of the picture, with samples at the pixels'
/// centres, or from the first sample to the last, as numpy's linspace puts them.
enum class Grid : std::uint8_t { kCentres, kEdges };

/// A place in a picture, in pixels from its top left corner. The first sample is at (0.5, 0.5).
struct PixelPosition {
  double x = 0;
  double y = 0;
};

/// A view laid over pixels. It alone converts between pixels and points.
struct Viewport {
  View view;
  Size size;
  Grid grid = Grid::kCentres;

  /// How many sample spacings the view's width spans.
  [[nodiscard]] int spacings_across() const;

  /// Rounded to a small fraction of a pixel, so that its text stays short. Beside the sphere it is
  /// a point of the rim.
  [[nodiscard]] DecimalComplex point_at(PixelPosition position) const;
  /// A point on the far side of the sphere is far out of sight.
  [[nodiscard]] PixelPosition position_of(const DecimalComplex& point) const;
  /// That of another view in the same projection. A curved sphere does not shift, so there it is
  /// the middle.
  [[nodiscard]] PixelPosition position_of_centre(const View& other) const;
  [[nodiscard]] PixelPosition middle() const { return {size.width / 2.0, size.height / 2.0}; }
  /// A viewport of the plane that is not rotated and holds this one, or most of a curved one.
  [[nodiscard]] Viewport upright_cover() const;

  /// The picture moves by this many pixels, or the sphere turns. The centre keeps all the digits
  /// that it has.
  [[nodiscard]] View panned(double right, double down) const;
  /// The picture grows by `factor` about `anchor`, which stays put. Stops at the widths' limits.
  [[nodiscard]] View zoomed(double factor, PixelPosition anchor) const;
};

}  // namespace basins
