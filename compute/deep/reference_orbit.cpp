#include "compute/deep/reference_orbit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/deep/carry.h"

namespace basins {
namespace {

/// The errors of a million steps add up to this many bits more than one's.
constexpr int kPiledUpBits = 20;
/// The more accurate an orbit, the more steps follow each look-up anyway.
constexpr int kAccuracyPerStride = 96;

}  // namespace

ReferenceOrbit::ReferenceOrbit(const PreciseIteration& iteration, const Course& course, Disc disc,
                               DiscImage start, int accuracy, int served_accuracy,
                               const std::stop_token& stop)
    : disc_(std::move(disc)),
      accuracy_(accuracy),
      served_accuracy_(served_accuracy),
      checkpoints_{start} {
  // Beyond this, three terms would not serve even the disc itself.
  const double log2_end = -0.5 * served_accuracy;
  const CarryGoal goal{{accuracy, 3, 2 * log2_end}, log2_end};
  const int stride = accuracy / kAccuracyPerStride;
  const Carried end =
      carry(iteration, course, goal, std::move(start), stop, [&](const DiscImage& image) {
        if (image.steps >= checkpoints_.back().steps + stride) {
          keep(image, course);
        }
      });
  if (end.ending == Ending::kBlocked && end.image.steps > checkpoints_.back().steps) {
    keep(end.image, course);
  }
}

/// The checkpoint before it now serves only discs that are too large for this one, so it can do
/// with a few hundred bits.
void ReferenceOrbit::keep(const DiscImage& image, const Course& course) {
  DiscImage& last = checkpoints_.back();
  const double height = std::max(log2_bound(term_of(last.iterate(), 0)), course.log2_length);
  const double gap = image.log2_strain + height - log2_spread(last.iterate());
  const auto bits = static_cast<slong>(std::max(gap, 0.0)) + 3 * accuracy_;
  for (Series& series : last.state) {
    // Into a new series, since one that shrinks keeps its memory.
    Series rounded;
    acb_poly_set_round(rounded.get(), series.get(), bits);
    series = std::move(rounded);
  }
  checkpoints_.push_back(image);
}

ReferenceOrbit::Place ReferenceOrbit::place_of(const Disc& other) const {
  const slong bits = 2 * accuracy_;
  Place place{divide(subtract(other.centre, disc_.centre, bits), disc_.radius, bits),
              divide(other.radius, disc_.radius, bits)};
  place.log2_scale = log2_bound(place.scale.get());
  const double log2_offset = log2_bound(place.offset.get());
  place.log2_farthest = std::max(log2_offset, place.log2_scale) +
                        std::log2(1 + std::exp2(-std::abs(log2_offset - place.log2_scale)));
  return place;
}

double ReferenceOrbit::octaves_away(const Disc& other) const {
  const Place place = place_of(other);
  return std::max(place.log2_farthest, 0.0) - place.log2_scale;
}

double ReferenceOrbit::reach() const {
  return accuracy_ - served_accuracy_ - kPiledUpBits;
}

/// The first term that is missing is about strain^2 times the linear one.
bool ReferenceOrbit::holds_at(const DiscImage& checkpoint, const Place& place) const {
  const double log2_error =
      2 * (checkpoint.log2_strain + place.log2_farthest) + place.log2_farthest;
  return checkpoint.steps == 0 || log2_error <= place.log2_scale - served_accuracy_;
}

bool ReferenceOrbit::serves(const Disc& other) const {
  return octaves_away(other) <= reach() && holds_at(checkpoints_.front(), place_of(other));
}

DiscImage ReferenceOrbit::image_of(const Disc& other) const {
  const Place place = place_of(other);
  const auto holds = [&](const DiscImage& checkpoint) { return holds_at(checkpoint, place); };
  const DiscImage& last =
      *std::prev(std::partition_point(std::next(checkpoints_.begin()), checkpoints_.end(), holds));
  if (last.steps == 0) {
    return DiscImage::at_start(other);
  }
  const double depth = log2_bound(term_of(last.iterate(), 0)) - log2_spread(last.iterate());
  const auto bits = static_cast<slong>(std::max(depth - place.log2_scale, 0.0)) + 2 * accuracy_;
  return last.part(place.offset, place.scale, bits);
}

}  // namespace basins
