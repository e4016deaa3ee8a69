#pragma once

#include "compute/kernel/antialias.h"
#include "compute/kernel/termination.h"

// Far from any boundary, colours change so slowly that a cell of pixels can be filled from its four
// corners. That takes three passes:
//   1. The corners' orbits are followed, and each shows whether it is clear (clearance.h).
//   2. A corner is kept if it and its four neighbours are clear, and their colours hardly bend.
//   3. A pixel is interpolated if all four corners of its cell were kept, and else it is followed.
// The cells are fixed in the picture, so a pixel comes out the same in whichever slice it lies.

namespace basins::kernel {

inline constexpr int kCellSide = 4;

/// How alike neighbouring corners must be.
template <class Int = int, class Float = float>
struct CellRule {
  /// In levels. Rounding alone bends colours by up to 2.
  Int most_bend;
  /// Their colours could hide a thin band of a gradient, or the rim of a cycle's region. So this
  /// field of their Records may differ only by most_change + most_share * |field|.
  Int field;
  Float most_change;
  Float most_share;
};

/// A corner's colour, or 0 if no cell may be filled from it. The pointers are to that corner's
/// colour, to its Record::ramp, and to the field of the CellRule.
template <class Colours, class Fields, class Int, class Float>
BASINS_INLINE auto kept_corner(Colours colour, Fields ramp, Fields field, Int stride,
                               const CellRule<Int, Float>& rule) {
  using Colour = decltype(colour[0] + 0U);
  const Float most_change = rule.most_change + rule.most_share * abs(field[0]);
  // The shades of the other outcomes are not smooth, or are left to the retry.
  auto is_rough = ramp[0] < Float(kEscaped);
  is_rough |= ramp[0] == Float(kCycle);
  const auto compare_along = [&](Int step) BASINS_LAMBDA {
    is_rough |=
        bends_by_more(static_cast<Colour>(rule.most_bend), colour[-step], colour[0], colour[step]);
    is_rough |= ramp[-step] != ramp[0];
    is_rough |= ramp[step] != ramp[0];
    is_rough |= !(abs(field[step] - field[0]) <= most_change);
    is_rough |= !(abs(field[-step] - field[0]) <= most_change);
  };
  compare_along(1);
  compare_along(stride);
  return colour[0] * static_cast<Colour>(!is_rough);
}

/// Of the cell whose top left corner this is.
template <class Colours, class Int>
BASINS_INLINE auto is_filled(Colours corner, Int stride) {
  return (corner[0] & corner[1] & corner[stride] & corner[stride + 1]) >= kOpaque;
}

/// Of the pixel that lies this far right and down in that cell.
template <class Colours, class Int, class Unsigned>
BASINS_INLINE Unsigned colour_in_cell(Colours corner, Int stride, Unsigned right, Unsigned down) {
  constexpr unsigned kSide = kCellSide;
  constexpr unsigned kHalves = kSide * kSide / 2 * 0x010101U;
  // Red and blue have room for their sums in one word.
  const auto mixed = [&](unsigned channels) BASINS_LAMBDA {
    const Unsigned sum = (corner[0] & channels) * ((kSide - right) * (kSide - down)) +
                         (corner[1] & channels) * (right * (kSide - down)) +
                         (corner[stride] & channels) * ((kSide - right) * down) +
                         (corner[stride + 1] & channels) * (right * down);
    return (sum + (kHalves & channels)) / (kSide * kSide) & channels;
  };
  return mixed(0xff00ffU) + mixed(0x00ff00U) + kOpaque;
}

/// Where a job's pixels find their cells.
struct Cells {
  /// Null, or the results of kept_corner(), from the top left corner of the first pixel's cell.
  const unsigned* corners;
  int stride;
  /// The first pixel's place in its cell.
  int x;
  int y;
  /// Only in CUDA: a count, and then that many cells which were not filled, as column + 65536 row.
  unsigned* followed;

  [[nodiscard]] BASINS_INLINE const unsigned* corner_of(int pixel_x, int pixel_y) const {
    return corners + static_cast<unsigned>(y + pixel_y) / kCellSide * stride +
           static_cast<unsigned>(x + pixel_x) / kCellSide;
  }
  [[nodiscard]] BASINS_INLINE bool fills(int pixel_x, int pixel_y) const {
    return corners != nullptr && is_filled(corner_of(pixel_x, pixel_y), stride);
  }
};

}  // namespace basins::kernel
