#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/image.h"
#include "compute/formulas/formula/formula.h"
#include "compute/formulas/limit/prover.h"
#include "compute/kernel/cells.h"
#include "compute/plans/program/packed_program.h"

namespace basins {

/// Leads from the kernel's results back to the user's plane.
struct ResultKey {
  /// z = origin + scale * (z in working coordinates)
  std::complex<double> origin;
  std::complex<double> scale;
  /// For each of the kernel's roots, its index among the formula's. Null where roots are
  /// discovered.
  std::shared_ptr<const std::vector<int>> root_indices;
  /// An orbit's limit is known at least this closely.
  double closeness = 0;
  /// Says what a limit is. In a parameter plane it knows only one member of the family.
  std::shared_ptr<const Prover> prover;
  /// Whether any root attracts at a geometric rate. If not, the other limits make the picture.
  bool roots_attract = true;
  /// Present if infinity is known to attract.
  std::optional<AttractingInfinity> infinity;
  /// There each pixel has its own fixed points and cycles, and its own roots too if the parameter
  /// is the formula's.
  bool is_plane = false;
  bool roots_move = false;
  /// See Iteration::critical_points.
  int critical_points = 0;
  /// The steps that the host took, which the kernel does not count.
  std::int64_t skipped = 0;
};

class Pieces;

/// A sample at u, in pixels from the picture's centre, lies at offset + unit * u among the pieces.
struct PiecewiseView {
  std::shared_ptr<const Pieces> pieces;
  std::complex<double> offset;
  std::complex<double> unit = 1;
};

/// All of a plan but its programs.
struct PlanOutline {
  std::shared_ptr<const Formula> formula;
  Size size;
  int samples = 1;
  /// Empty where one series serves the whole view. Else each sample gets its start from its piece,
  /// on the host, which only the CPU back end does. A plane has one of these for each start.
  std::vector<PiecewiseView> piecewise;
  /// Present if a few orbits are far longer than the rest. Quick passes and the corners of cells
  /// give them up after this many steps.
  std::optional<double> quick_limit;
  /// Present if cells may be filled.
  std::optional<kernel::CellRule<>> cell_rule;
  ResultKey key;
  /// A rough count of the arithmetic operations in one sample.
  double work_per_sample = 0;
  /// The same for a sample that runs to the retry's limit.
  double most_work_per_sample = 0;
  /// What the user should know about this picture, a sentence each.
  std::vector<std::string> notes;
  /// The view is a close-up that shows no boundary.
  bool is_flat = false;

  [[nodiscard]] bool is_piecewise() const { return !piecewise.empty(); }
};

/// A plan while the planners fill it in.
struct PlanSpec : PlanOutline {
  /// For every sample, and for a retry at the few that this leaves undecided.
  ProgramSpec first_try;
  ProgramSpec retry;

  std::array<ProgramSpec*, 2> programs() { return {&first_try, &retry}; }
};

/// All that a back end needs to render a scene. Cheap to copy, and safe to hand to another thread.
struct FramePlan : PlanOutline {
  PackedProgram first_try;
  PackedProgram retry;
  /// The first try as quick passes run it, and if there is a cell rule as the corners do.
  PackedProgram quick;
  PackedProgram corners;

  FramePlan() = default;
  explicit FramePlan(PlanSpec spec);

  [[nodiscard]] PlanSpec spec() const { return {*this, first_try.spec(), retry.spec()}; }
  /// Whether it runs tapes, and not Newton's fast path for polynomials.
  [[nodiscard]] bool has_code() const { return first_try.spec().code != nullptr; }
  [[nodiscard]] bool in_double() const { return first_try.spec().numbers != Numbers::kFloat; }
};

}  // namespace basins
