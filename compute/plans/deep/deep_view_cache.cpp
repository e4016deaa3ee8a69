#include "compute/plans/deep/deep_view_cache.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "compute/plans/deep/pieces.h"

namespace basins {
namespace {

constexpr slong kPlacingBits = 128;
/// A disc that is larger than this has no steps to look up.
constexpr double kLog2SizeForReferences = -26;

}  // namespace

DeepViewCache::DeepViewCache(std::shared_ptr<const SeriesApproximator> approximator,
                             Renewal renewal)
    : approximator_(std::move(approximator)),
      references_(approximator_->iteration(), approximator_->loop(), renewal) {}

DeepViewCache::Cover DeepViewCache::cover_of(const Viewport& viewport, const Ball& centre,
                                             double log2_width) {
  // Off the grid by an odd amount: at a point of symmetry, a series would hide its tail.
  constexpr std::complex<double> kAskew{0.109375, 0.171875};
  const double log2_greatest_width = std::ceil(2 * log2_width) / 2;
  const auto log2_cell = static_cast<slong>(std::floor(log2_greatest_width)) - 3;
  const double cells_per_pixel =
      std::exp2(log2_greatest_width - static_cast<double>(log2_cell)) / viewport.spacings_across();
  const double cells =
      radius_of(viewport.size) * cells_per_pixel + std::abs(kAskew + std::complex(0.5, 0.5));
  return {{add(rounded_to_grid(centre, log2_cell), times_power_of_two(Ball(kAskew), log2_cell),
               ARF_PREC_EXACT),
           times_power_of_two(Ball(cells), log2_cell)},
          cells / cells_per_pixel * std::numbers::sqrt2};
}

DeepView DeepViewCache::skip(const Viewport& viewport, PlacedView plain,
                             const TargetPrecision& target, const std::stop_token& stop) {
  const TargetPrecision reachable = approximator_->attainable(target, plain.radius);
  if (approximator_->resolves(plain, reachable)) {
    return {std::move(plain)};
  }
  const Ball centre = centre_of(viewport.view);
  const Ball width = viewport.view.width.to_ball(kPlacingBits);
  Cover cover = cover_of(viewport, centre, width.log2_abs());
  cover.target = reachable;
  const Disc disc = cover.disc;
  if (!cover_ || acb_equal(cover_->disc.centre.get(), disc.centre.get()) == 0 ||
      acb_equal(cover_->disc.radius.get(), disc.radius.get()) == 0 ||
      cover_->radius != cover.radius || cover_->target != cover.target) {
    move_to(std::move(cover), stop);
  }

  const std::complex<double> offset =
      divide(subtract(centre, disc.centre, kPlacingBits), disc.radius, kPlacingBits).to_complex();
  const double unit =
      divide(width, disc.radius, kPlacingBits).to_complex().real() / viewport.spacings_across();
  DeepView deep{covering_view_.part(offset, unit * plain.radius, plain.radius)};
  if (pieces_) {
    deep.piecewise = {pieces_, offset, unit};
  }
  return deep;
}

void DeepViewCache::move_to(Cover cover, const std::stop_token& stop) {
  DiscImage start = DiscImage::at_start(cover.disc);
  const bool is_plane = approximator_->iteration().code().is_plane();
  if (!is_plane && approximator_->loop().log2_size(start.iterate()) < kLog2SizeForReferences) {
    start = references_.image_of(cover.disc, stop);
  }
  SkipResult reached = approximator_->skip(std::move(start), cover.radius, cover.target, stop);
  covering_view_ = std::move(reached.view);
  pieces_.reset();
  if (reached.unresolved) {
    pieces_ =
        std::make_shared<const Pieces>(approximator_, std::move(*reached.unresolved), cover.radius);
  }
  cover_ = std::move(cover);
}

Ball rounded_to_grid(const Ball& point, slong exponent) {
  Ball cells = midpoint(times_power_of_two(point, -exponent));
  for (arb_struct* part : {acb_realref(cells.get()), acb_imagref(cells.get())}) {
    arf_nint(arb_midref(part), arb_midref(part));
  }
  return times_power_of_two(cells, exponent);
}

}  // namespace basins
