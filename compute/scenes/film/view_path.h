#pragma once

#include <array>
#include <complex>
#include <optional>

#include "compute/scenes/film/flight.h"

namespace basins {

/// The way from one view to another in the same projection: a Flight that turns as it goes, or a
/// steady turn of the whole sphere.
class ViewPath {
 public:
  ViewPath(const View& from, const View& to);

  /// In e-fold zooms, of which a radian is one.
  [[nodiscard]] double length() const;
  /// After this share of the length.
  [[nodiscard]] View at(double share) const;

 private:
  /// The rotation v -> (a v + b) / (a* - b* v) of the sphere, with |a|^2 + |b|^2 = 1.
  using Quaternion = std::array<std::complex<double>, 2>;

  [[nodiscard]] View turned(double share) const;

  View from_;
  View to_;
  /// Empty if the sphere turns, from the first of these to the second, through twice the angle.
  std::optional<Flight> flight_;
  std::array<Quaternion, 2> ends_;
  double angle_ = 0;
};

}  // namespace basins
