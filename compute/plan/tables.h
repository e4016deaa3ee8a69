#pragma once

#include <complex>
#include <cstddef>
#include <span>
#include <vector>

#include "compute/kernel/program.h"

namespace basins {

template <class Scalar>
kernel::Complex<Scalar> narrow(std::complex<double> z) {
  return {static_cast<Scalar>(z.real()), static_cast<Scalar>(z.imag())};
}

template <class Scalar>
std::complex<double> to_standard(kernel::Complex<Scalar> z) {
  return {z.re, z.im};
}

/// All that a program reads through pointers, in two arrays, so that it is quick to copy to a card.
template <class Scalar>
class Tables {
 public:
  /// Where one table lies in the arrays.
  struct Part {
    std::size_t first = 0;
    int count = 0;
  };

  /// Appends a table whose k-th entry is the pair of point and weight that entry(items[k]) gives.
  template <class Items, class Entry>
  Part add(const Items& items, const Entry& entry) {
    static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= kernel::kTableAlignment);
    while (points_.size() * sizeof(kernel::Complex<Scalar>) % kernel::kTableAlignment != 0) {
      points_.emplace_back();
      weights_.emplace_back();
    }
    const Part part{points_.size(), static_cast<int>(std::size(items))};
    for (const auto& item : items) {
      const auto [point, weight] = entry(item);
      points_.push_back(narrow<Scalar>(point));
      weights_.push_back(static_cast<Scalar>(weight));
    }
    return part;
  }

  Part add(std::span<const std::complex<double>> points) {
    return add(points, [](std::complex<double> point) { return std::pair(point, 0); });
  }

  /// Valid until the next add().
  [[nodiscard]] kernel::Table<Scalar> operator[](Part part) const {
    return {points_.data() + part.first, weights_.data() + part.first, part.count};
  }

  [[nodiscard]] std::span<const kernel::Complex<Scalar>> points() const { return points_; }
  [[nodiscard]] std::span<const Scalar> weights() const { return weights_; }

 private:
  std::vector<kernel::Complex<Scalar>> points_;
  std::vector<Scalar> weights_;
};

}  // namespace basins
