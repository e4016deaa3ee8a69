#pragma once

#include <complex>
#include <cstdint>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "compute/formulas/tape/tape.h"
#include "compute/kernel/program.h"
#include "compute/scenes/colour/ramps.h"

// A program tells the pixel loop all that it must know of one picture. Planners fill a ProgramSpec,
// in double. Then PackedProgram rounds it, once, to the precision in which it will run.

namespace basins {

/// The kinds of number that the pixel loop runs on. A wide one is a double with an exponent of its
/// own, which only tapes use.
enum class Numbers : std::uint8_t { kFloat, kDouble, kWide };

/// The constants of kernel::Format, for a precision that is chosen at run time.
struct NumberFormat {
  double epsilon;
  double huge_exponent;
  double nowhere;
  double largest;
};
NumberFormat format_of(Numbers numbers);

struct TableEntry {
  std::complex<double> point;
  double weight = 0;

  bool operator==(const TableEntry&) const = default;
};

/// The rows of a deep plane's reference orbit, in both precisions; see kernel::ReferenceRow.
using ReferenceRows = std::tuple<std::vector<float>, std::vector<double>>;

struct ProgramSpec {
  Numbers numbers = Numbers::kDouble;
  /// Null on Newton's fast path for polynomials.
  std::shared_ptr<const IterationCode> code;
  kernel::Constants<double> constants{};
  /// The tables of `constants`, one after another.
  std::vector<TableEntry> entries;
  /// Null for a program that gives no colours.
  std::shared_ptr<const Ramps> ramps;
  /// Null unless it is a deep parameter plane.
  std::shared_ptr<const ReferenceRows> reference;
  /// A rough count of the arithmetic operations in one step.
  double work_per_step = 0;

  kernel::Table add_table(std::span<const TableEntry> table);
  kernel::Table add_table(std::span<const std::complex<double>> points);
  [[nodiscard]] std::span<const TableEntry> table(kernel::Table table) const {
    return std::span(entries).subspan(table.first, table.count);
  }

  void set_escape(double radius, kernel::EscapeRule rule);
  /// For orbits that begin after this many steps. `lightest` counts those too.
  void skip_in_shading(double steps, double lightest);
};

inline kernel::Complex<double> to_kernel(std::complex<double> z) {
  return {z.real(), z.imag()};
}

inline std::complex<double> to_standard(kernel::Complex<double> z) {
  return {z.re, z.im};
}

}  // namespace basins
