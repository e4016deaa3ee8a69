#include "compute/plan/entry.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace basins {
namespace {

static_assert(kernel::kEntryTerms >= kMaxSeriesTerms);

/// The series over 2^exponent.
template <class Scalar>
kernel::EntrySeries<Scalar> entry_series(const StartSeries& series, double exponent) {
  const double factor = std::exp2(series.exponent - exponent);
  kernel::EntrySeries<Scalar> result{.count = static_cast<int>(series.terms.size())};
  for (int k = 0; k < result.count; ++k) {
    result.terms[k] = narrow<Scalar>(series.terms[k] * factor);
  }
  return result;
}

template <class Scalar>
kernel::Entry<Scalar> entry_beyond_pole(const PlacedView& view, const PlacedView::Pole& pole) {
  const StartSeries& numerator = view.state.front();
  return {.unit = static_cast<Scalar>(1 / view.radius),
          .iterate = entry_series<Scalar>(numerator, numerator.exponent),
          .exponent = static_cast<Scalar>(numerator.exponent - pole.order * pole.to_pole.exponent),
          .pole_order = pole.order,
          .to_pole = entry_series<Scalar>(pole.to_pole, pole.to_pole.exponent),
          .pole = narrow<Scalar>(pole.point)};
}

template <class Scalar>
kernel::Entry<Scalar> ordinary_entry(const LinkedProgram<Scalar>& linked, const PlacedView& view) {
  // Only Newton's fast path has a far field, from which a point with an exponent can come back.
  const kernel::NewtonMap<Scalar>& map = linked.program.map;
  const double excess = view.log2_reach() - kernel::Format<Scalar>::kHugeExponent;
  const double exponent = linked.code ? 0 : std::floor(std::max(excess, 0.0));
  StartSeries iterate = view.state.front();
  kernel::Entry<Scalar> entry{.unit = static_cast<Scalar>(1 / view.radius),
                              .exponent = static_cast<Scalar>(map.degree == 1 ? 0 : exponent)};
  if (iterate.terms.size() == 2 && view.state.size() == 1) {
    iterate.terms[1] /= view.radius;
    entry.unit = 1;
    entry.is_plain = linked.code || 2 * view.log2_reach() < std::log2(map.far.worthwhile);
  }
  entry.iterate = entry_series<Scalar>(iterate, exponent);
  return entry;
}

template <class Scalar>
void add_kept_values(LinkedProgram<Scalar>& linked, const PlacedView& view) {
  std::vector<std::pair<std::complex<double>, double>> entries;
  entries.reserve(view.state.size() * kernel::kEntryTerms);
  for (const StartSeries& series : std::span(view.state).subspan(1)) {
    const double exponent = linked.wide ? series.exponent : 0;
    for (std::size_t k = 0; k < kernel::kEntryTerms; ++k) {
      const std::complex<double> term = k < series.terms.size() ? series.terms[k] : 0;
      entries.emplace_back(term * std::exp2(series.exponent - exponent), exponent);
    }
  }
  linked.program.entry.kept = linked.add_table(entries, std::identity());
}

}  // namespace

template <class Scalar>
void enter(LinkedProgram<Scalar>& linked, const PlacedView& view) {
  kernel::Program<Scalar>& program = linked.program;
  program.entry =
      view.pole ? entry_beyond_pole<Scalar>(view, *view.pole) : ordinary_entry(linked, view);
  if (view.state.size() > 1) {
    add_kept_values(linked, view);
  }
  if (const kernel::EarlyCount<double>& count = view.early_count; count.is_known) {
    program.entry.early_count = {true, narrow<Scalar>(to_standard(count.z)),
                                 static_cast<Scalar>(count.missed) + program.stop.log2_tolerance,
                                 static_cast<Scalar>(count.met) + program.stop.log2_tolerance};
  }
  if (program.stop.limit_is_users) {
    program.stop.limit -= static_cast<Scalar>(view.counted());
  } else if (view.ending == Ending::kStuck) {
    // Whatever these orbits did later, it would be rounding errors that decided it.
    program.stop.limit = 0;
  }
}

template void enter(LinkedProgram<float>&, const PlacedView&);
template void enter(LinkedProgram<double>&, const PlacedView&);

}  // namespace basins
