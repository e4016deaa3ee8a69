#pragma once

#include <complex>
#include <memory>
#include <stop_token>

#include "compute/plans/deep/series_approximator.h"

namespace basins {

/// A small disc within the unit disc, and how the pixel loop takes it over.
struct Piece {
  std::complex<double> centre;
  double radius = 0;
  PlacedView view;

  /// In the view's pixels.
  [[nodiscard]] std::complex<double> place_of(std::complex<double> t) const {
    return (t - centre) * (view.radius / radius);
  }
};

/// The slow way, for a disc that a cut or a pole splits while it is still too small for double.
/// Each side of a cut goes on as a series of its own. Around any other obstacle the disc is
/// quartered again and again, and each square that is clear goes on as a series too. In the
/// smallest squares that are not, each sample does. Parts are worked out when a sample first needs
/// them; threads may share them.
class Pieces {
 public:
  /// `reached` is where the whole disc, of `radius` pixels, got to.
  Pieces(std::shared_ptr<const SeriesApproximator> approximator, SeriesResult reached,
         double radius);
  /// For a disc that needs no splitting, and is one piece.
  explicit Pieces(PlacedView whole);
  Pieces(const Pieces&) = delete;
  Pieces& operator=(const Pieces&) = delete;
  ~Pieces();

  /// The piece that serves this point of the unit disc. One that serves no other point is put in
  /// `own`. Throws Cancelled.
  [[nodiscard]] const Piece& around(std::complex<double> t, std::unique_ptr<Piece>& own,
                                    const std::stop_token& stop) const;

 private:
  struct Square;

  Square& part_at(Square& square, std::complex<double> t, const std::stop_token& stop) const;

  std::shared_ptr<const SeriesApproximator> approximator_;
  double pixels_;
  std::unique_ptr<Square> whole_;
};

}  // namespace basins
