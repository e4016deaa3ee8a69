#pragma once

#include <complex>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "compute/backend/backend.h"

namespace basins {

/// For a formula whose roots are discovered: numbers them in order of appearance, with one number
/// for all the slightly different ends of one root's orbits. It leaves a polynomial's results
/// alone. Roots that move with the pixel and have no table all get 0.
class RootLabels {
 public:
  /// It serves all plans of the same formula and method.
  explicit RootLabels(FramePlan plan) : plan_(std::move(plan)) {}

  /// An end from which no root is found gets -1. Throws Cancelled.
  void label(std::span<PixelResult> results, const std::stop_token& stop);

  /// By their numbers.
  [[nodiscard]] const std::vector<std::complex<double>>& roots() const { return roots_; }

 private:
  int number_of(std::complex<double> root);

  FramePlan plan_;
  std::vector<std::complex<double>> roots_;
  /// Their numbers, by their places along a line.
  std::multimap<double, int> along_line_;
};

}  // namespace basins
