#include "compute/plans/dive/dive.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>
#include <random>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/errors.h"
#include "base/formatted.h"
#include "compute/plans/scalar/host_sample.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

/// One plan serves until the search has narrowed to a few of its pixels.
constexpr int kPixels = 1 << 16;
/// A square is sampled on a grid of this many cells a side, and the next square is two cells wide.
constexpr int kCells = 8;
constexpr double kNarrowing = kCells / 2.0;
constexpr int kCarefulWidenings = 32;
constexpr int kMostWidenings = 5000;

/// In the plan's pixels.
struct Square {
  std::complex<double> centre;
  double side = 0;
  /// The fewest that an orbit from its middle cell took.
  double steps = 0;
};

bool is_known(const HostSample& sample) {
  return sample.raw.root > kernel::kUndecided;
}

using Grid = std::array<std::array<HostSample, kCells + 1>, kCells + 1>;

using TakeSample = std::function<HostSample(std::complex<double>)>;

struct Cell {
  /// How many different ends the orbits from its corners find.
  int fates = 0;
  /// The fewest among them.
  double steps = std::numeric_limits<double>::infinity();
  double most_steps = 0;
  bool all_are_quick = true;

  [[nodiscard]] double rise() const { return all_are_quick ? most_steps - steps : 0; }
};

/// Such an orbit's count grows only as the logarithm of its nearness to a boundary.
bool is_quick(const HostSample& sample) {
  return sample.raw.root >= kernel::kRoot || sample.raw.root == kernel::kEscaped;
}

/// Whether this orbit and its neighbours in a row or a column reach fixed points, and it takes
/// longest. The counts of those vary with their multipliers, so steepness would mean nothing.
bool is_ridge(const Grid& grid, int x, int y) {
  const auto exceeds = [&](int other_x, int other_y) {
    const HostSample& other = grid[other_y][other_x];
    return other.raw.root == kernel::kFixedPoint &&
           grid[y][x].record.smooth_steps > other.record.smooth_steps + 1;
  };
  return grid[y][x].raw.root == kernel::kFixedPoint &&
         ((x > 0 && exceeds(x - 1, y) && exceeds(x + 1, y)) ||
          (y > 0 && exceeds(x, y - 1) && exceeds(x, y + 1)));
}

Cell cell_at(const Grid& grid, int x, int y) {
  const std::array corners{&grid[y][x], &grid[y][x + 1], &grid[y + 1][x], &grid[y + 1][x + 1]};
  Cell cell;
  for (const auto* corner = corners.begin(); corner != corners.end(); ++corner) {
    const auto ends_alike = [&](const HostSample* other) { return other->ramp == (*corner)->ramp; };
    cell.fates += is_known(**corner) && std::none_of(corners.begin(), corner, ends_alike) ? 1 : 0;
    cell.steps = std::min(cell.steps, (*corner)->record.smooth_steps);
    cell.most_steps = std::max(cell.most_steps, (*corner)->record.smooth_steps);
    cell.all_are_quick &= is_quick(**corner);
  }
  return cell;
}

/// Towards a true boundary orbits take ever more steps, which they do not towards a cut. Where
/// three basins meet there is most to see. Few steps keep the dive out of the poles' flowers, and
/// chance keeps it from repeating itself.
/// A parameter plane may have one basin, with a boundary of thin arms, which a steep count betrays.
/// Where none is steep, the search goes uphill. The rim of a cycle's region has little to show.
std::optional<Square> narrowed(const TakeSample& take, const Square& square, bool is_plane,
                               std::minstd_rand& random) {
  constexpr double kLeastGain = 0.25;
  constexpr double kSteep = 2;
  const double side = square.side / kCells;
  const auto point = [&](double x, double y) {
    return square.centre + side * std::complex(x - kCells / 2.0, y - kCells / 2.0);
  };
  Grid grid;
  for (int k = 0; k < (kCells + 1) * (kCells + 1); ++k) {
    const auto [y, x] = std::div(k, kCells + 1);
    grid[y][x] = take(point(x, y));
  }
  const bool follows_ridges = is_plane && std::ranges::none_of(grid | std::views::join, is_quick);

  std::optional<Square> best;
  std::tuple<bool, int, double> best_merit;
  for (int k = 0; k < kCells * kCells; ++k) {
    const auto [y, x] = std::div(k, kCells);
    const Cell cell = cell_at(grid, x, y);
    const bool on_ridge = follows_ridges && is_ridge(grid, x, y);
    const std::complex<double> middle = on_ridge ? point(x, y) : point(x + 0.5, y + 0.5);
    const double chance = 3.0 * static_cast<double>(random()) / std::minstd_rand::max();
    const double cells_away = std::abs(middle - square.centre) / side;
    const bool has_boundary = is_plane ? cell.rise() > kSteep || on_ridge : cell.fates > 1;
    const bool is_candidate = has_boundary || (is_plane && cell.rise() > kLeastGain);
    const bool gains = has_boundary && cell.steps > square.steps + kLeastGain;
    const std::tuple merit{gains, has_boundary ? std::min(cell.fates, 3) : 0,
                           gains ? chance - cell.steps - cells_away : cell.steps};
    if (is_candidate && merit > best_merit) {
      best = {middle, 2 * side, cell.steps};
      best_merit = merit;
    }
  }
  return best;
}

View view_of_square(const Square& square, const Viewport& viewport) {
  const PixelPosition centre{kPixels / 2.0 + square.centre.real(),
                             kPixels / 2.0 - square.centre.imag()};
  const Decimal width = viewport.view.width * Decimal(square.side / kPixels);
  return {viewport.point_at(centre), width.rounded_to_digits(8)};
}

}  // namespace

View Diver::dive(Scene scene, const Decimal& width, const std::stop_token& stop,
                 const std::function<void(double)>& on_progress) {
  // The point then lies within a hundredth of the final view of the boundary.
  const Decimal goal = width * Decimal(0.01);
  const View flat = scene.view.flat();
  scene.view = {flat.center, flat.width};
  const std::shared_ptr<const Formula> formula = read_formula(scene, stop);
  const Decimal widest =
      std::max(framing_view(*formula, {1, 1}).width, scene.view.width) * Decimal(1e3);
  scene.size = {kPixels, kPixels};
  scene.grid = basins::Grid::kCentres;
  scene.precision = Precision::kDouble;
  // The edge of the user's step limit would pass for a boundary.
  scene.stop = StopRule::kAuto;
  scene.tolerance.reset();
  scene.max_steps.reset();
  std::minstd_rand random;
  int widenings = 0;
  double steps = 0;

  const double first_width = scene.view.width.log10_abs();
  while (true) {
    if (on_progress) {
      const double digits = std::max(first_width - goal.log10_abs(), 1.0);
      on_progress(std::clamp((first_width - scene.view.width.log10_abs()) / digits, 0.0, 1.0));
    }
    const FramePlan plan = planner_.plan_orbits(scene, stop);
    HostSampler first_try(plan, plan.first_try, stop);
    HostSampler retry(plan, plan.retry, stop);
    // In the plane of a map such as c sin(z), most orbits overflow as they escape.
    const TakeSample take = [&](std::complex<double> place) {
      const HostSample sample = first_try.take(place);
      return scene.has_plane() && sample.raw.root == kernel::kRetry ? retry.take(place) : sample;
    };
    const auto skipped = static_cast<double>(plan.key.skipped);
    const double goal_side = ratio(goal, scene.view.width) * kPixels;
    std::optional<Square> square =
        narrowed(take, {0, kPixels, steps - skipped}, scene.has_plane(), random);
    if (!square) {
      // Thousands of digits inside a basin, the nearest boundary is not worth a careful search.
      const bool hurries =
          ++widenings > kCarefulWidenings && scene.view.width < widest * Decimal(1e-30);
      scene.view.width =
          (scene.view.width * Decimal(hurries ? 1e10 : kNarrowing)).rounded_to_digits(8);
      if (scene.view.width > widest || widenings > kMostWidenings) {
        throw InputError("there is no boundary between basins to dive to near this view");
      }
      steps = 0;
      continue;
    }
    while (square->side > std::max(goal_side, kNarrowing)) {
      const std::optional<Square> next = narrowed(take, *square, scene.has_plane(), random);
      if (!next && scene.has_plane()) {
        break;
      }
      square = next.value_or(Square{square->centre, kNarrowing});
    }
    steps = skipped + square->steps;
    scene.view = view_of_square(*square, scene.viewport());
    if (square->side <= goal_side) {
      return flat.moved_to(scene.view.center, width);
    }
  }
}

Decimal width_after_dive(int digits) {
  if (digits < 0 || digits > kMaxDiveDigits) {
    throw InputError(formatted("a dive goes to between 0 and {} digits", kMaxDiveDigits));
  }
  return Decimal::power_of_ten(-digits);
}

}  // namespace basins
