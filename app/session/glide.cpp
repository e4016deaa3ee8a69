#include "app/session/glide.h"

#include <cmath>

namespace basins {
namespace {

/// The way that is left shrinks by a factor of e in this time.
constexpr double kEasingSeconds = 0.055;
constexpr double kArrivedWithinPixels = 0.4;
constexpr double kLargestLogZoom = 12;
constexpr double kFarthestInWidths = 4;
constexpr double kNoLogZoom = 1e-9;

}  // namespace

View glide(const View& from, const Viewport& target, double seconds) {
  const Size size = target.size;
  const PixelPosition middle{size.width / 2.0, size.height / 2.0};
  const PixelPosition aim = Viewport{from, size, target.grid}.position_of(target.view.center);
  const double log_zoom = std::log(ratio(from.width, target.view.width));
  const double distance = std::hypot(aim.x - middle.x, aim.y - middle.y);
  const double left = std::exp(-seconds / kEasingSeconds);

  const bool related = std::abs(log_zoom) < kLargestLogZoom &&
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

}  // namespace basins
