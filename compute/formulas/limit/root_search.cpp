#include "compute/formulas/limit/root_search.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "base/formatted.h"
#include "base/parallel.h"
#include "compute/formulas/limit/ball_sizes.h"
#include "compute/formulas/limit/numerator.h"
#include "compute/formulas/limit/prover.h"
#include "compute/formulas/limit/root_proof.h"
#include "compute/formulas/limit/system_roots.h"
#include "compute/formulas/limit/zero_count.h"
#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/lowering.h"

namespace basins {
namespace {

/// Cells are split this many octaves down about a singularity.
constexpr slong kSingularOctaves = 64;

Prover prover_for(std::shared_ptr<const Formula> formula) {
  return Prover(lower(*built_in_method("newton"), std::move(formula)));
}

/// Enough for 17 digits of a part that is 1e-30 of the other, and to place a root in its cell.
int bits_within(const Rectangle& rectangle) {
  return static_cast<int>(std::max<slong>(170, rectangle.depth() + FLINT_BITS));
}

/// A rectangle in which one branch of a factor is analytic, and has zeros.
struct Cell {
  const BallFormula* factor;
  Sheet sheet;
  Rectangle rectangle;
  ZeroCount count;
};

/// Gathers places that include all the roots. It counts before it locates, so as to refuse early.
class CandidateSearch {
 public:
  CandidateSearch(int most_roots, std::stop_token stop)
      : most_roots_(most_roots), stop_(std::move(stop)), samples_left_(first_samples()) {}

  std::vector<Ball> candidates;
  /// Tiny rectangles about branch points and essential singularities.
  std::vector<Rectangle> singular;
  std::optional<Ball> doubt;

  /// Large cells come first, since the counts grow towards an essential singularity.
  void count(const BallFormula& factor, const Rectangle& whole) {
    for (std::deque open{whole}; !open.empty(); open.pop_front()) {
      const Rectangle& rectangle = open.front();
      const Ball box = rectangle.box();
      const slong bits = rectangle.depth() + FLINT_BITS;
      spend(factor, 4);
      if (acb_contains_zero(factor.at(box, bits).f.get()) == 0) {
        continue;
      }
      const std::vector<Sheet> sheets = factor.analytic_sheets_on(box, bits);
      for (const Sheet& sheet : sheets) {
        zeros_ += add_cell(factor, sheet, rectangle);
      }
      if (zeros_ > most_roots_) {
        throw InputError(formatted(
            "this view holds more than {} roots, counted with their multiplicities; choose a "
            "narrower one, without an essential singularity",
            most_roots_));
      }
      if (sheets.empty() && rectangle.log2_unit < whole.log2_unit - kSingularOctaves) {
        singular.push_back(rectangle);
      } else if (sheets.empty()) {
        std::ranges::move(rectangle.halves(), std::back_inserter(open));
      }
    }
  }

  /// Splits each cell until one zero accounts for its count.
  void locate() {
    constexpr double kSamplesPerZero = 1000;
    constexpr double kSamplesPerProof = 50;
    samples_left_ = first_samples() + kSamplesPerZero * zeros_;
    while (!cells_.empty()) {
      const Cell cell = std::move(cells_.back());
      cells_.pop_back();
      const auto& [factor, sheet, rectangle, count] = cell;
      spend(*factor, kSamplesPerProof);
      const std::optional<ProvedRoot> zero =
          prove_root_on(*factor, sheet, rectangle.point(count.mean), bits_within(rectangle));
      if (zero && zero->multiplicity == count.zeros && rectangle.contains(zero->place)) {
        candidates.push_back(zero->place);
        continue;
      }
      double left = count.zeros;
      for (const Rectangle& half : rectangle.halves()) {
        left -= left > 0 ? add_cell(*factor, sheet, half) : 0;
      }
      if (left != 0) {
        doubt = rectangle.point(count.mean);
      }
    }
  }

 private:
  /// A second or two, where 10,000 roots are allowed.
  [[nodiscard]] double first_samples() const { return 100'000 + 30.0 * most_roots_; }

  void spend(const BallFormula& factor, double samples) {
    constexpr double kUsualLength = 25;
    throw_if_stopped(stop_);
    samples_left_ -= samples * std::max(static_cast<double>(factor.length()) / kUsualLength, 1.0);
    if (samples_left_ < 0) {
      throw InputError(kTooWildToCount);
    }
  }

  /// Returns its count.
  double add_cell(const BallFormula& factor, const Sheet& sheet, const Rectangle& rectangle) {
    const std::optional<ZeroCount> count =
        count_zeros(factor, sheet, rectangle, [&] { spend(factor, 1); });
    if (!count) {
      doubt = rectangle.point(rectangle.extent / 2.0);
    } else if (count->zeros > 0) {
      cells_.push_back({&factor, sheet, rectangle, *count});
    }
    return count ? count->zeros : 0;
  }

  int most_roots_;
  std::stop_token stop_;
  double samples_left_;
  double zeros_ = 0;
  std::vector<Cell> cells_;
};

/// So that a root on the edge, or at a round place, lies on no line along which f is integrated.
Rectangle with_margin(const Rectangle& rectangle) {
  const double margin = std::min(rectangle.extent.real(), rectangle.extent.imag()) / 1000;
  return {rectangle.point({-1.137 * margin, -0.873 * margin}), rectangle.log2_unit,
          rectangle.extent + std::complex(2.071 * margin, 2.213 * margin)};
}

void sort_and_merge(std::vector<ProvedRoot>& roots) {
  std::ranges::stable_sort(roots, [](const ProvedRoot& a, const ProvedRoot& b) {
    const Ball difference = subtract(a.place, b.place, FLINT_BITS);
    const arb_struct* real = acb_realref(difference.get());
    return arb_is_negative(arb_contains_zero(real) != 0 ? acb_imagref(difference.get()) : real) !=
           0;
  });
  const auto twins = std::ranges::unique(roots, [](const ProvedRoot& a, const ProvedRoot& b) {
    return acb_overlaps(a.place.get(), b.place.get()) != 0;
  });
  roots.erase(twins.begin(), twins.end());
}

}  // namespace

FoundRoots find_roots(const std::shared_ptr<const Formula>& formula, const Rectangle& rectangle,
                      int most_roots, const std::stop_token& stop) {
  if (formula->is_system) {
    const IterationAtPrecisions newton(lower(*built_in_method("newton"), formula));
    FoundRoots found =
        find_system_roots(newton, with_margin(rectangle), bits_within(rectangle), most_roots, stop);
    std::erase_if(found.roots,
                  [&](const ProvedRoot& root) { return !rectangle.contains(root.place); });
    sort_and_merge(found.roots);
    return found;
  }
  CandidateSearch search(most_roots, stop);
  std::vector<Prover> factors;
  for (std::shared_ptr<const Formula>& factor : numerator_factors(*formula)) {
    factors.push_back(prover_for(std::move(factor)));
    search.count(factors.back().formula(), with_margin(rectangle));
  }
  search.locate();

  std::vector<Ball>& starts = search.candidates;
  for (const Rectangle& cell : search.singular) {
    starts.push_back(cell.point(cell.extent / 2.0));
  }
  const Prover prover = prover_for(formula);
  std::vector<std::optional<ProvedRoot>> proved(starts.size());
  parallel_for_each(starts.size(), [&](std::size_t index) {
    throw_if_stopped(stop);
    proved[index] = prover.root_near(starts[index], bits_within(rectangle));
  });

  FoundRoots found{.doubt = search.doubt};
  // A singularity that is a root has no other root beside it.
  for (std::size_t index = starts.size() - search.singular.size(); index < starts.size(); ++index) {
    const std::optional<ProvedRoot>& root = proved[index];
    if (!root || log2_gap(root->place, starts[index]) > std::log2(root->radius) - 2) {
      found.doubt = starts[index];
    }
  }
  for (std::optional<ProvedRoot>& root : proved) {
    if (root && rectangle.contains(root->place)) {
      found.roots.push_back(std::move(*root));
    }
  }
  sort_and_merge(found.roots);
  return found;
}

}  // namespace basins
