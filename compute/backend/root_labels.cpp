#include "compute/backend/root_labels.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "compute/base/errors.h"
#include "compute/plan/host_tape.h"

namespace basins {
namespace {

using Cell = std::pair<double, double>;

Cell cell_of(std::complex<double> z, double size) {
  return {std::floor(z.real() / size), std::floor(z.imag() / size)};
}

}  // namespace

void RootLabels::label(std::span<PixelResult> results, const std::stop_token& stop) {
  if (plan_.key.root_lines) {
    return;
  }
  if (plan_.key.roots_move) {
    roots_.resize(1);
    for (PixelResult& result : results) {
      result.root = std::min(result.root, 0);
    }
    return;
  }
  // Orbits end in a few small clouds, so few of them need Newton's method to find their root.
  std::map<Cell, int> known_cells;
  for (PixelResult& result : results) {
    if (result.root < 0) {
      continue;
    }
    const auto [cell, is_new] = known_cells.try_emplace(cell_of(result.z, plan_.key.closeness), -1);
    if (is_new) {
      throw_if_stopped(stop);
      const std::optional<FoundRoot> root = find_root(plan_.patient, result.z);
      cell->second = root ? number_of(root->z) : -1;
    }
    result.root = cell->second;
  }
}

int RootLabels::number_of(std::complex<double> root) {
  const double radius = std::max(plan_.key.closeness, 1e-13 * std::abs(root));
  // Roots often lie on a line along an axis, but not on one of this slope.
  const double place = 0.8 * root.real() + 0.6 * root.imag();
  const auto end = along_line_.upper_bound(place + radius);
  for (auto known = along_line_.lower_bound(place - radius); known != end; ++known) {
    if (std::abs(roots_[known->second] - root) < radius) {
      return known->second;
    }
  }
  roots_.push_back(root);
  return along_line_.emplace(place, static_cast<int>(roots_.size()) - 1)->second;
}

}  // namespace basins
