#pragma once

#include <stop_token>
#include <vector>

#include "compute/deep/course.h"
#include "compute/deep/precise_iteration.h"

namespace basins {

/// The orbit of one tiny disc, with the first three terms of its series every few steps. Any disc
/// near it, larger or smaller, gets most of its own orbit by a look-up. Immutable.
class ReferenceOrbit {
 public:
  /// `start` is an image of the disc. The orbit is right to `accuracy` bits of the disc's size, and
  /// gives other discs `served_accuracy` bits of theirs: the difference is how far they may stray.
  /// Throws Cancelled.
  ReferenceOrbit(const PreciseIteration& iteration, const Course& course, Disc disc,
                 DiscImage start, int accuracy, int served_accuracy, const std::stop_token& stop);

  /// How many octaves smaller the other disc is than ours, or than its distance from ours.
  [[nodiscard]] double octaves_away(const Disc& other) const;
  /// The most that this may be for a disc that is served.
  [[nodiscard]] double reach() const;
  [[nodiscard]] bool serves(const Disc& other) const;

  /// The latest image that is known, for a disc that is served.
  [[nodiscard]] DiscImage image_of(const Disc& other) const;

 private:
  /// Another disc, in units of ours.
  struct Place {
    Ball offset;
    Ball scale;
    double log2_scale = 0;
    double log2_farthest = 0;
  };

  [[nodiscard]] Place place_of(const Disc& other) const;
  [[nodiscard]] bool holds_at(const DiscImage& checkpoint, const Place& place) const;
  void keep(const DiscImage& image, const Course& course);

  Disc disc_;
  int accuracy_;
  int served_accuracy_;
  std::vector<DiscImage> checkpoints_;
};

}  // namespace basins
