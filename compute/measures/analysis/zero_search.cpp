#include "compute/measures/analysis/zero_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"

namespace basins {
namespace {

// In bits below the view's width.
constexpr double kNudgeBits = 60;
constexpr double kNegligibleBits = 24;
constexpr double kAsideBits = 30;

/// Three differences in a row each lose kNudgeBits, and more at a multiple zero.
constexpr double kBitsAtSurface = 512;

}  // namespace

std::vector<DecimalComplex> lattice_over(const Viewport& viewport, int count) {
  const auto [width, height] = viewport.size;
  const double spacing = std::sqrt(static_cast<double>(viewport.size.area()) / count);
  const int columns = std::clamp(static_cast<int>(width / spacing), 1, count);
  const int rows = std::clamp(static_cast<int>(height / spacing), 1, count);
  // Off the axes, where orbits are too often special.
  constexpr PixelPosition kAside{0.47, 0.46};
  std::vector<DecimalComplex> points;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      points.push_back(
          viewport.point_at({width / 2.0 + spacing * (column - columns / 2.0 + kAside.x),
                             height / 2.0 + spacing * (row - rows / 2.0 + kAside.y)}));
    }
  }
  return points;
}

ZeroSearch::ZeroSearch(const Viewport& viewport, std::stop_token stop)
    : viewport_(viewport.upright_cover()),
      stop_(std::move(stop)),
      log2_width_(viewport_.view.width.log10_abs() * std::log2(10)),
      bits_(static_cast<slong>(kBitsAtSurface + 3 * std::max(-log2_width_, 0.0))),
      centre_(viewport_.view.center.to_ball(bits_)),
      nudge_(power_of_two(std::floor(log2_width_ - kNudgeBits))) {}

bool ZeroSearch::is_negligible(const Ball& distance) const {
  return acb_is_finite(distance.get()) != 0 && distance.log2_abs() < log2_width_ - kNegligibleBits;
}

ZeroSearch::Function ZeroSearch::derivative(const Function& function) const {
  return [this, function](const Ball& z) {
    const Ball rise =
        subtract(function(add(z, nudge_, bits_)), function(subtract(z, nudge_, bits_)), bits_);
    return divide(rise, times_power_of_two(nudge_, 1), bits_);
  };
}

/// Schröder's method, which is as quick at a multiple zero or a pole as at a simple zero.
ZeroSearch::Step ZeroSearch::step_from(const Function& function, const Ball& z) const {
  const Ball here = function(z);
  const Ball up = subtract(function(add(z, nudge_, bits_)), here, bits_);
  const Ball down = subtract(here, function(subtract(z, nudge_, bits_)), bits_);
  const Ball slope = times_power_of_two(add(up, down, bits_), -1);
  const Ball square = multiply(slope, slope, bits_);
  const Ball bend = multiply(here, subtract(up, down, bits_), bits_);
  const Ball multiplicity = divide(square, subtract(square, bend, bits_), bits_);
  const Ball move =
      multiply(multiplicity, multiply(divide(here, slope, bits_), nudge_, bits_), bits_);
  return {move, multiplicity.to_complex()};
}

std::optional<Ball> ZeroSearch::settle(const Function& function, Ball z) const {
  constexpr int kMostSteps = 20;
  const double log2_reach =
      log2_width_ + std::log2(1 + viewport_.size.height / (viewport_.size.width + 0.0));
  for (int step = 0; step < kMostSteps; ++step) {
    const Ball move = step_from(function, z).move;
    // There is no step from right on a pole or a multiple zero.
    if (acb_is_finite(move.get()) == 0) {
      return z;
    }
    z = midpoint(subtract(z, move, bits_));
    if (is_negligible(move)) {
      return z;
    }
    if (subtract(z, centre_, bits_).log2_abs() > log2_reach) {
      break;
    }
  }
  return std::nullopt;
}

/// From a little way off, since differences that straddle the point make any order look like 1.
Zero ZeroSearch::identify(const Function& function, const Ball& z) const {
  const Ball offset = power_of_two(std::floor(log2_width_ - kAsideBits));
  const auto [move, order] = step_from(function, midpoint(add(z, offset, bits_)));
  // The method also stands still where the slope vanishes, and at a branch point.
  const double whole = std::round(order.real());
  const bool is_whole = std::abs(order - whole) < 0.01 && std::abs(whole) < 1e6;
  if (!is_whole || !is_negligible(move)) {
    return {z, 0};
  }
  return {is_negligible(times_power_of_two(z, 16)) ? Ball() : z, static_cast<int>(whole)};
}

std::vector<Zero> ZeroSearch::find(const Function& function) const {
  constexpr int kStarts = 400;
  constexpr int kFurtherStarts = 100;
  constexpr std::size_t kMostDividedOut = 100;
  std::vector<Zero> found;
  const auto search = [&](const Function& guide, const DecimalComplex& start) {
    throw_if_stopped(stop_);
    const std::optional<Ball> end = settle(guide, midpoint(start.to_ball(bits_)));
    Zero zero = end ? identify(function, *end) : Zero{{}, 0};
    if (zero.multiplicity != 0 && std::ranges::none_of(found, [&](const Zero& known) {
          return is_negligible(subtract(known.value, zero.value, bits_));
        })) {
      found.push_back(std::move(zero));
    }
  };
  for (const DecimalComplex& start : lattice_over(viewport_, kStarts)) {
    search(function, start);
  }

  // A zero beside a pole draws in few starts, until that pole is divided out.
  const Function rest = [&](const Ball& z) {
    Ball value = function(z);
    for (const Zero& known : found) {
      Ball factor = subtract(z, known.value, bits_);
      acb_pow_si(factor.get(), factor.get(), -known.multiplicity, bits_);
      value = multiply(value, factor, bits_);
    }
    return value;
  };
  for (const DecimalComplex& start : lattice_over(viewport_, kFurtherStarts)) {
    if (found.size() <= kMostDividedOut) {
      search(rest, start);
    }
  }
  return found;
}

}  // namespace basins
