#include "compute/plans/deep/pieces.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <mutex>
#include <numbers>
#include <optional>
#include <utility>

#include "compute/plans/deep/reference_orbit.h"

namespace basins {
namespace {

// In pixels.
constexpr double kSmallestHalfSide = 0.75;
constexpr double kRadiusOfSample = 1.0 / 64;

}  // namespace

struct Pieces::Square {
  std::complex<double> centre;
  double half_side = 0;
  /// Of the disc that its image stands for.
  double radius = 0;
  /// How many cuts have split the way to it.
  int cuts = 0;

  // One of these two, once it is known.
  std::unique_ptr<const Piece> piece;
  std::optional<SeriesResult> blocked;
  /// Where a cut blocks it, its height, and the square itself for each side. Else its quarters.
  std::optional<StartSeries> height;
  std::unique_ptr<std::array<Square, 4>> parts;

  std::atomic<bool> known = false;
  std::mutex mutex;

  void block(SeriesResult reached) {
    // An orbit may stay on a cut for ever.
    constexpr int kMostCuts = 256;
    if (cuts >= kMostCuts) {
      reached.cut.reset();
    }
    if (reached.cut) {
      height = StartSeries::from(reached.cut->crossing.height);
      height->exponent = 0;
    }
    blocked = std::move(reached);
    parts = std::make_unique<std::array<Square, 4>>();
  }

  /// The image of a disc within this one.
  [[nodiscard]] DiscImage image_of(std::complex<double> inner, double inner_radius) const {
    const Series& z = blocked.value().image.iterate();
    const double depth = std::max(log2_bound(term_of(z, 0)) - log2_spread(z), 0.0);
    return blocked->image.part(Ball((inner - centre) / radius), Ball(inner_radius / radius),
                               static_cast<slong>(depth) + 3 * slong{kViewAccuracy});
  }
};

Pieces::Pieces(std::shared_ptr<const SeriesApproximator> approximator, SeriesResult reached,
               double radius)
    : approximator_(std::move(approximator)), pixels_(radius), whole_(std::make_unique<Square>()) {
  whole_->half_side = 1;
  whole_->radius = 1;
  whole_->block(std::move(reached));
}

Pieces::Pieces(PlacedView whole) : pixels_(whole.radius), whole_(std::make_unique<Square>()) {
  whole_->piece = std::make_unique<const Piece>(0, 1, std::move(whole));
}

Pieces::~Pieces() = default;

const Piece& Pieces::around(std::complex<double> t, std::unique_ptr<Piece>& own,
                            const std::stop_token& stop) const {
  Square* square = whole_.get();
  while (!square->piece && square->half_side * pixels_ > 2 * kSmallestHalfSide) {
    square = &part_at(*square, t, stop);
  }
  if (square->piece) {
    return *square->piece;
  }
  const double radius = kRadiusOfSample / pixels_;
  own = std::make_unique<Piece>(t, radius,
                                approximator_->skip_centre(square->image_of(t, radius), stop));
  return *own;
}

Pieces::Square& Pieces::part_at(Square& square, std::complex<double> t,
                                const std::stop_token& stop) const {
  // A point on a cut belongs to the side above, also after rounding.
  constexpr double kRounding = 0x1p-44;
  const std::complex<double> offset = t - square.centre;
  const bool right = !square.height && offset.real() >= 0;
  const bool upper = square.height ? square.height->at(offset / square.radius).imag() >= -kRounding
                                   : offset.imag() >= 0;
  Square& part = square.parts->at((right ? 1 : 0) + (upper ? 2 : 0));
  if (part.known) {
    return part;
  }
  const std::scoped_lock lock(part.mutex);
  if (part.known) {
    return part;
  }
  DiscImage image;
  part.cuts = square.cuts + (square.height ? 1 : 0);
  if (const std::optional<CutAhead>& cut = square.blocked.value().cut) {
    part.half_side = square.half_side;
    part.centre = square.centre;
    part.radius = square.radius;
    image = square.blocked->image;
    image.sides[cut->steps].push_back({cut->crossing.instruction, upper});
  } else {
    part.half_side = square.half_side / 2;
    part.centre = square.centre + part.half_side * std::complex(right ? 1. : -1., upper ? 1. : -1.);
    part.radius = std::numbers::sqrt2 * part.half_side;
    image = square.image_of(part.centre, part.radius);
  }
  SkipResult reached = approximator_->skip_piece(std::move(image), part.radius * pixels_, stop);
  if (reached.unresolved) {
    part.block(std::move(*reached.unresolved));
  } else {
    part.piece = std::make_unique<const Piece>(part.centre, part.radius, std::move(reached.view));
  }
  part.known = true;
  return part;
}

}  // namespace basins
