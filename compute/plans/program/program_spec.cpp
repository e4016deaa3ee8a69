#include "compute/plans/program/program_spec.h"

#include <algorithm>
#include <cmath>

namespace basins {

NumberFormat format_of(Numbers numbers) {
  const auto format = []<class Format>(Format) {
    return NumberFormat{Format::kEpsilon, Format::kHugeExponent, Format::kNowhere,
                        Format::kLargest};
  };
  return numbers == Numbers::kFloat ? format(kernel::Format<float>())
                                    : format(kernel::Format<double>());
}

kernel::Table ProgramSpec::add_table(std::span<const TableEntry> table) {
  // Two points in float make up the alignment.
  static_assert(2 * sizeof(kernel::Complex<float>) == kernel::kTableAlignment);
  entries.resize(entries.size() + entries.size() % 2);
  const kernel::Table added{static_cast<int>(entries.size()), static_cast<int>(table.size())};
  entries.insert(entries.end(), table.begin(), table.end());
  return added;
}

kernel::Table ProgramSpec::add_table(std::span<const std::complex<double>> points) {
  std::vector<TableEntry> table(points.size());
  std::ranges::transform(points, table.begin(), [](auto point) { return TableEntry{point}; });
  return add_table(table);
}

void ProgramSpec::set_escape(double radius, kernel::EscapeRule rule) {
  constants.stop.escape = std::min(radius * radius, format_of(numbers).largest);
  constants.stop.escape_rule = rule;
}

void ProgramSpec::skip_in_shading(double steps, double lightest) {
  for (kernel::Layer<double>& layer : constants.shading.style.layers.at) {
    const double laps = layer.shift + (layer.look == kernel::Look::kSteps ? steps * layer.laps : 0);
    layer.shift = laps - std::floor(laps);
  }
  constants.shading.lightest = lightest - steps;
}

}  // namespace basins
