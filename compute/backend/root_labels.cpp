#include "compute/backend/root_labels.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "compute/plan/host_tape.h"

namespace basins {
namespace {

using Cell = std::pair<double, double>;

Cell cell_of(std::complex<double> z, double size) {
  return {std::floor(z.real() / size), std::floor(z.imag() / size)};
}

/// Gives each root a number, and the same number to all its slightly different copies.
class RootRegister {
 public:
  explicit RootRegister(double closeness) : closeness_(closeness) {}

  int number_of(std::complex<double> root) {
    const double radius = std::max(closeness_, 1e-13 * std::abs(root));
    // Roots often lie on a line along an axis, but not on one of this slope.
    const double key = 0.8 * root.real() + 0.6 * root.imag();
    const auto end = roots_.upper_bound(key + radius);
    for (auto known = roots_.lower_bound(key - radius); known != end; ++known) {
      if (std::abs(known->second.first - root) < radius) {
        return known->second.second;
      }
    }
    const int number = static_cast<int>(roots_.size());
    roots_.emplace(key, std::pair(root, number));
    return number;
  }

 private:
  double closeness_;
  std::multimap<double, std::pair<std::complex<double>, int>> roots_;
};

}  // namespace

void label_discovered_roots(const FramePlan& plan, std::span<PixelResult> results) {
  RootRegister roots(plan.key.closeness);
  // Orbits end in a few small clouds, so few of them need Newton's method to find their root.
  std::map<Cell, int> known_cells;
  for (PixelResult& result : results) {
    if (result.root < 0) {
      continue;
    }
    const auto [cell, is_new] = known_cells.try_emplace(cell_of(result.z, plan.key.closeness), -1);
    if (is_new) {
      const std::optional<FoundRoot> root = find_root(plan.patient, result.z);
      cell->second = root ? roots.number_of(root->z) : -1;
    }
    result.root = cell->second;
  }
}

}  // namespace basins
