#include "compute/scenes/film/view_path.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace basins {
namespace {

constexpr double kRadiansOfDegree = std::numbers::pi / 180;

/// A length at the view's centre over that on the sphere.
double stretch_at(const View& view) {
  return view.projection == Projection::kSphere ? (1 + std::norm(view.center.to_complex())) / 2 : 1;
}

}  // namespace

ViewPath::ViewPath(const View& from, const View& to) : from_(from), to_(to) {
  // A flight needs one chart for both ends, and a turn is worked out in double.
  const bool is_near_infinity = std::max(stretch_at(from), stretch_at(to)) > 3;
  if (from.projection != Projection::kSphere || from.center == to.center ||
      std::min(from.width, to.width) < Decimal(is_near_infinity ? 1e-9 : 0.2)) {
    flight_.emplace(View{from.center, from.width * Decimal(stretch_at(from))},
                    View{to.center, to.width * Decimal(stretch_at(to))});
    return;
  }
  const auto quaternion_of = [](const View& view) {
    const std::complex<double> half =
        std::polar(1 / std::sqrt(2 * stretch_at(view)), view.rotation * kRadiansOfDegree / 2);
    return Quaternion{half, view.center.to_complex() * std::conj(half)};
  };
  ends_ = {quaternion_of(from), quaternion_of(to)};
  auto& [first, last] = ends_;
  const double cosine = (first[0] * std::conj(last[0]) + first[1] * std::conj(last[1])).real();
  if (cosine < 0) {
    last = {-last[0], -last[1]};
  }
  angle_ = std::acos(std::min(std::abs(cosine), 1 - 1e-15));
}

double ViewPath::length() const {
  return flight_ ? std::hypot(flight_->length(), (to_.rotation - from_.rotation) * kRadiansOfDegree)
                 : std::hypot(std::log(ratio(to_.width, from_.width)), 2 * angle_);
}

View ViewPath::at(double share) const {
  if (share <= 0 || share >= 1) {
    return share < 0.5 ? from_ : to_;
  }
  if (!flight_) {
    return turned(share);
  }
  View view = flight_->at(share);
  view.rotation = std::lerp(from_.rotation, to_.rotation, share);
  view.projection = from_.projection;
  if (view.projection == Projection::kSphere) {
    view.width = (view.width * Decimal(1 / stretch_at(view))).rounded_to_digits(12);
    // Any wider, and the sphere would only shrink.
    view.width = std::min(view.width, std::max({from_.width, to_.width, Decimal(4.0)}));
  }
  return view;
}

View ViewPath::turned(double share) const {
  constexpr double kLeast = 1e-50;
  const double zoom = std::log(std::clamp(ratio(to_.width, from_.width), 1e-150, 1e150));
  // It turns most while it is wide, so that a close-up stays in sight.
  const double turn = zoom == 0 ? share : std::expm1(2 * share * zoom) / std::expm1(2 * zoom);
  const auto part = [&](std::size_t k) {
    return ends_[0].at(k) * std::sin((1 - turn) * angle_) +
           ends_[1].at(k) * std::sin(turn * angle_);
  };
  const std::complex<double> a = std::abs(part(0)) < kLeast ? kLeast : part(0);
  const std::complex<double> centre = part(1) / std::conj(a);
  return {{Decimal(centre.real()), Decimal(centre.imag())},
          (from_.width * Decimal(std::exp(share * zoom))).rounded_to_digits(12),
          2 * std::arg(a) / kRadiansOfDegree,
          Projection::kSphere};
}

}  // namespace basins
