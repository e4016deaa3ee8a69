#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/ball.h"
#include "compute/scenes/scene/view.h"

namespace basins {

// In a drawing, the alpha of a colour is its opacity.
inline constexpr Rgba8 kInk = 0xf0ffffff;
inline constexpr Rgba8 kShadowOfInk = 0x78000000;
inline constexpr Rgba8 kGroundOfTag = 0xbe191413;
inline constexpr Rgba8 kTextOfTag = 0xffeae4e2;

/// Lines and words over a viewport's picture, for the window and for a file alike. Places are in
/// pixels. Sizes that are passed in are in units, which grow with the display's scale or the
/// picture's size.
class Drawing {
 public:
  /// With round ends, so that a single point is a disc.
  struct Stroke {
    std::vector<PixelPosition> points;
    Rgba8 colour = kInk;
    double width = 1;
  };
  /// Small text on a dark ground. The pivot is the share of its size that lies left and above.
  struct Tag {
    std::string text;
    PixelPosition place;
    PixelPosition pivot;
  };
  using Shape = std::variant<Stroke, Tag>;

  /// `unit` is in pixels.
  Drawing(Viewport viewport, double unit) : viewport_(std::move(viewport)), unit_(unit) {}

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] double unit() const { return unit_; }
  [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }

  /// At any depth. A point that is far out of sight keeps only its direction, and one behind the
  /// sphere is infinitely far.
  [[nodiscard]] PixelPosition place_of(const Ball& point) const;
  [[nodiscard]] bool shows(PixelPosition place) const;
  [[nodiscard]] PixelPosition shifted(PixelPosition place, double right, double down) const {
    return {place.x + unit_ * right, place.y + unit_ * down};
  }

  void add(Shape shape) { shapes_.push_back(std::move(shape)); }
  // These have a dark edge, so that they show on any colour.
  /// It is broken where it would not run as it should.
  void line(const std::vector<PixelPosition>& points, Rgba8 colour, double width);
  void disc(PixelPosition centre, double radius, Rgba8 colour);
  void polygon(PixelPosition centre, double radius, int corners);

  /// `rows` are those of the picture from `top` on.
  void paint(Image& rows, int top) const;

 private:
  Viewport viewport_;
  double unit_;
  std::vector<Shape> shapes_;
  /// Made when they are first needed, since at depth they are long.
  mutable std::optional<std::pair<Ball, Ball>> centre_and_spacing_;
};

double distance(PixelPosition a, PixelPosition b);

}  // namespace basins
