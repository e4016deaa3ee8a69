#include "compute/plans/perturbation/reference_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace basins {
namespace {

/// d <- by_parameter dc + by_iterate d
struct LinearRun {
  std::size_t steps = 0;
  WideNumber by_parameter{};
  WideNumber by_iterate{};
  /// Of d and of dc.
  double log2_radius = kLog2OfZero;
  double log2_parameter_radius = kLog2OfInfinity;
};

/// While the other terms are below float's rounding of the first.
LinearRun single_step(const PlaneOrbit::Row& row) {
  constexpr double kLog2Rounding = -24;
  LinearRun run{1, row.by_parameter, row.by_iterate[1], row.log2_radius};
  for (int power = 2; power <= kernel::kTaylorTerms; ++power) {
    if (const WideNumber term = row.by_iterate.at(power); !is_zero(term)) {
      const double room = kLog2Rounding + log2_size(run.by_iterate) - log2_size(term);
      run.log2_radius = std::min(run.log2_radius, room / (power - 1));
    }
  }
  return run;
}

LinearRun merged(const LinearRun& first, const LinearRun& second) {
  const auto radius_before = [&](WideNumber factor) {
    return is_zero(factor) ? kLog2OfInfinity : second.log2_radius - log2_size(factor);
  };
  return {first.steps + second.steps,
          mul_add(second.by_iterate, first.by_parameter, second.by_parameter),
          second.by_iterate * first.by_iterate,
          std::min(first.log2_radius, radius_before(first.by_iterate)),
          std::min({first.log2_parameter_radius, second.log2_parameter_radius,
                    radius_before(first.by_parameter)})};
}

/// The first row and the last have none.
std::vector<LinearRun> runs_of(const std::vector<PlaneOrbit::Row>& rows) {
  const std::size_t last = rows.size() - 1;
  std::vector<LinearRun> runs(rows.size());
  for (std::size_t n = last; n-- > 1;) {
    const std::size_t longest = n == 1 ? last : (n - 1) & -(n - 1);
    LinearRun run = single_step(rows[n]);
    while (run.steps < longest && n + run.steps < last) {
      run = merged(run, runs[n + run.steps]);
    }
    runs[n] = run;
  }
  return runs;
}

double in_range(double log2_radius) {
  return std::clamp<double>(log2_radius, 2 * kernel::kLog2OfNothing, -kernel::kLog2OfNothing);
}

/// Returns the mean of the iterates.
std::complex<double> add_rows(const PlaneOrbit& orbit, std::vector<double>& numbers) {
  const std::vector<LinearRun> runs = runs_of(orbit.rows);
  const auto add = [&](WideNumber z) {
    const double exponent = is_zero(z) ? kernel::kLog2OfNothing : in_range(z.exponent);
    numbers.insert(numbers.end(), {z.mantissa.re, z.mantissa.im, exponent});
  };
  WideNumber sum{};
  for (std::size_t n = 0; n < runs.size(); ++n) {
    const PlaneOrbit::Row& row = orbit.rows[n];
    const LinearRun& run = runs[n];
    numbers.insert(numbers.end(), {in_range(row.log2_radius), static_cast<double>(run.steps),
                                   in_range(run.log2_radius), in_range(run.log2_parameter_radius)});
    for (const WideNumber z :
         {row.iterate, row.from_start, run.by_parameter, run.by_iterate, row.by_parameter}) {
      add(z);
    }
    std::ranges::for_each(std::span(row.by_iterate).subspan(1, kernel::kTaylorTerms), add);
    sum = n > 0 ? sum + row.iterate : sum;
  }
  return to_standard(narrow(sum)) / std::max(static_cast<double>(runs.size() - 1), 1.0);
}

}  // namespace

std::optional<ReferenceTable> table_of(std::span<const PlaneOrbit> orbits) {
  constexpr std::size_t kMostNumbers = 1 << 24;
  std::vector<double> numbers;
  std::vector<TableEntry> entries;
  for (const PlaneOrbit& orbit : orbits) {
    const auto first = static_cast<double>(numbers.size());
    const std::complex<double> mean = add_rows(orbit, numbers);
    if (numbers.size() > kMostNumbers) {
      return std::nullopt;
    }
    entries.insert(
        entries.end(),
        {{to_standard(narrow(orbit.rows.front().iterate)), std::exp2(2 * orbit.log2_joining)},
         {to_standard(narrow(orbit.start_slope)), in_range(orbit.log2_alike)},
         {mean, orbit.comes_back ? 1.0 : 0.0},
         {{first, static_cast<double>(numbers.size() - kernel::ReferenceRow::kSize)}}});
  }
  std::vector<float> rounded(numbers.begin(), numbers.end());
  return {{std::make_shared<const ReferenceRows>(std::move(rounded), std::move(numbers)), entries}};
}

}  // namespace basins
