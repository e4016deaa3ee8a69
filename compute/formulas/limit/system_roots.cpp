#include "compute/formulas/limit/system_roots.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <iterator>

#include "base/errors.h"
#include "base/formatted.h"
#include "compute/formulas/formula/linearised.h"
#include "compute/formulas/limit/ball_sizes.h"
#include "compute/formulas/tape/ball_evaluator.h"

namespace basins {
namespace {

Linearised linearised(const IterationAtPrecisions& precisions, const Ball& z, slong bits) {
  const Iteration& iteration = precisions.iteration();
  const std::vector<Ball> values =
      evaluate(*iteration.jacobian, *iteration.formula, precisions.at(bits).slots(), {&z, 1}, bits);
  return {values[0], values[1], values[2]};
}

/// Holds every root in the box, and has no value unless the Jacobian is regular there. If it lies
/// within the box, there is exactly one.
Ball newton_image(const IterationAtPrecisions& precisions, const Ball& box,
                  const Linearised& on_box, slong bits) {
  const Ball z = midpoint(box);
  return subtract(z, on_box.solve(linearised(precisions, z, bits).f, bits), bits);
}

/// See ProvedRoot::radius. Near a singular root it takes several steps to come four times as close.
double linear_radius(const IterationAtPrecisions& precisions, const Ball& root, double log2_least,
                     slong bits, int steps) {
  constexpr double kLog2Largest = 200;
  const auto holds = [&](double log2_distance) {
    return std::ranges::all_of(std::array{0.0, 0.2, 0.4, 0.6, 0.8}, [&](double turns) {
      Ball z = point_beside(root, log2_distance, turns);
      for (int count = 0; count < steps; ++count) {
        const Linearised here = linearised(precisions, z, bits);
        const Ball step = here.solve(here.f, bits);
        if (!has_value(step)) {
          return false;
        }
        z = midpoint(subtract(z, step, bits));
        if (log2_gap(z, root) < log2_distance - 2) {
          return true;
        }
      }
      return false;
    });
  };
  double reached = log2_least;
  for (const double stride : {8.0, 2.0}) {
    while (reached < kLog2Largest && holds(reached + stride)) {
      reached += stride;
    }
  }
  return std::exp2(reached);
}

}  // namespace

std::optional<ProvedRoot> prove_system_root(const IterationAtPrecisions& precisions, const Ball& z,
                                            int bits) {
  // Enough for a root like that of x^8, if the steps go on shrinking.
  constexpr int kStepsPerBit = 6;
  constexpr int kStepsAtSingular = 12;
  constexpr double kLog2Stray = 4;
  constexpr double kLog2ScaleOfZero = -64;
  const slong working_bits = 4 * (bits + FLINT_BITS);
  Ball point = midpoint(z);
  double log2_reach = 0;
  for (int count = 0; count < kStepsPerBit * bits; ++count) {
    const Linearised here = linearised(precisions, point, working_bits);
    const Ball step = acb_is_zero(here.f.get()) != 0 ? Ball() : here.solve(here.f, working_bits);
    log2_reach = count == 0 ? step.log2_abs() : log2_reach;
    if (!has_value(step) ||
        step.log2_abs() > log2_reach + kLog2Stray - 1.0 * count / kStepsPerBit) {
      break;
    }
    const double log2_box = std::max({z.log2_abs(), log2_reach, kLog2ScaleOfZero}) - bits;
    if (step.log2_abs() < log2_box - 4) {
      const Ball box = box_about(point, log2_box);
      const Linearised on_box = linearised(precisions, box, working_bits);
      if (!has_value(on_box.f) || acb_contains_zero(on_box.f.get()) == 0) {
        break;
      }
      const Ball image = newton_image(precisions, box, on_box, working_bits);
      const bool is_regular = has_value(image) && acb_contains(box.get(), image.get()) != 0;
      return ProvedRoot{.place = with_clean_zeros(box),
                        .radius = linear_radius(precisions, point, log2_box + 4, working_bits,
                                                is_regular ? 1 : kStepsAtSingular)};
    }
    point = midpoint(subtract(point, step, working_bits));
    if (log2_gap(point, z) > log2_reach + kLog2Stray) {
      break;
    }
  }
  return std::nullopt;
}

FoundRoots find_system_roots(const IterationAtPrecisions& precisions, const Rectangle& rectangle,
                             int bits, int most_roots, const std::stop_token& stop) {
  constexpr slong kMostOctaves = 40;
  constexpr int kMostCells = 200'000;
  // A last cell in whose middle f is this large, or has no value, lies about a pole.
  constexpr double kLog2AtPole = 20;
  FoundRoots found;
  std::deque open{rectangle};
  for (int cells = 0; !open.empty() && cells < kMostCells; ++cells, open.pop_front()) {
    throw_if_stopped(stop);
    const Rectangle& cell = open.front();
    const slong cell_bits = cell.depth() + FLINT_BITS;
    const Ball box = cell.box();
    const Linearised on_box = linearised(precisions, box, cell_bits);
    if (acb_contains_zero(on_box.f.get()) == 0) {
      continue;
    }
    // Where every Jacobian in a box is regular, it holds at most one root.
    if (const Ball image = newton_image(precisions, box, on_box, cell_bits); has_value(image)) {
      if (acb_overlaps(image.get(), box.get()) == 0) {
        continue;
      }
      std::optional<ProvedRoot> root = prove_system_root(precisions, box, bits);
      if (root && acb_contains(box.get(), root->place.get()) != 0) {
        found.roots.push_back(std::move(*root));
        continue;
      }
    }
    if (cell.log2_unit > rectangle.log2_unit - kMostOctaves) {
      std::ranges::move(cell.halves(), std::back_inserter(open));
    } else if (linearised(precisions, midpoint(box), cell_bits).f.log2_abs() < kLog2AtPole) {
      found.doubt = midpoint(box);
    }
  }
  if (found.doubt) {
    if (std::optional<ProvedRoot> singular = prove_system_root(precisions, *found.doubt, bits)) {
      found.roots.push_back(std::move(*singular));
    }
  }
  if (std::ssize(found.roots) > most_roots) {
    throw InputError(
        formatted("this view holds more than {} roots; choose a narrower one", most_roots));
  }
  if (!open.empty()) {
    found.doubt = midpoint(open.front().box());
  }
  return found;
}

}  // namespace basins
