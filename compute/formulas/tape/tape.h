#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "compute/kernel/singularity.h"

namespace basins {

/// The few operations that every formula and method is lowered to. Functions take their principal
/// branch. Each has a row in kTapeOps. Switches over them have no `default`, so that the compiler
/// finds every place that a new one must reach.
enum class TapeOp : std::uint8_t {
  /// The constant in slot `left`.
  kSlot,
  /// The iterate for `left` = 0, and else another value of the state.
  kState,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kNegate,
  kExp,
  kLog,
  kSqrt,
  kAsinh,
  kAtanh,
  /// 1 where `left` is 0, and else 0.
  kIsZero,
  kConjugate,
  kRealPart,
  /// `left` where the real part of `right` is above 0, and else 0, whether or not `left` has a
  /// value.
  kWhere,
  // These give `right` results: the function of `left`, then its derivatives in order. The
  // instruction itself holds the first, and a kFurther instruction follows for each of the others.
  /// `right` is 2: the sine and the cosine.
  kSin,
  kSinc,
  /// The formula, where it is a polynomial. One tape thus serves all polynomials.
  kPolynomial,
  /// Holds the first instruction of its group, and the index of its result.
  kFurther,
};

/// The most results of one instruction, and the most values in an orbit's state.
inline constexpr int kMaxResults = 8;
inline constexpr int kMaxState = 17;
/// The most orbits that one pixel of a parameter plane follows.
inline constexpr int kMaxStarts = 32;

using kernel::Singularity;

struct TapeOpInfo {
  TapeOp op;
  std::string_view name;
  /// How many of `left` and `right`, in that order, name values.
  int operands;
  /// At most. Where this is above 1, `right` holds the count.
  int results;
  /// In real operations, roughly. That of kPolynomial is for each term and result.
  int cost;
  Singularity singularity;
};

inline constexpr auto kTapeOps = std::to_array<TapeOpInfo>({
    {TapeOp::kSlot, "slot", 0, 1, 0, Singularity::kNone},
    {TapeOp::kState, "state", 0, 1, 0, Singularity::kNone},
    {TapeOp::kAdd, "add", 2, 1, 4, Singularity::kNone},
    {TapeOp::kSubtract, "subtract", 2, 1, 4, Singularity::kNone},
    {TapeOp::kMultiply, "multiply", 2, 1, 4, Singularity::kNone},
    {TapeOp::kDivide, "divide", 2, 1, 16, Singularity::kPoleAtZero},
    {TapeOp::kNegate, "negate", 1, 1, 4, Singularity::kNone},
    {TapeOp::kExp, "exp", 1, 1, 80, Singularity::kAtInfinity},
    {TapeOp::kLog, "log", 1, 1, 80, Singularity::kCutAlongNegativeAxis},
    {TapeOp::kSqrt, "sqrt", 1, 1, 80, Singularity::kCutAlongNegativeAxis},
    {TapeOp::kAsinh, "asinh", 1, 1, 80, Singularity::kCutsAlongImaginaryAxis},
    {TapeOp::kAtanh, "atanh", 1, 1, 80, Singularity::kCutsAlongRealAxis},
    {TapeOp::kIsZero, "iszero", 1, 1, 4, Singularity::kPoleAtZero},
    {TapeOp::kConjugate, "conjugate", 1, 1, 4, Singularity::kEverywhere},
    {TapeOp::kRealPart, "real_part", 1, 1, 4, Singularity::kEverywhere},
    {TapeOp::kWhere, "where", 2, 1, 4, Singularity::kEverywhere},
    {TapeOp::kSin, "sin", 1, 2, 80, Singularity::kAtInfinity},
    {TapeOp::kSinc, "sinc", 1, kMaxResults, 80, Singularity::kAtInfinity},
    {TapeOp::kPolynomial, "polynomial", 1, kMaxResults, 5, Singularity::kNone},
    {TapeOp::kFurther, "further", 1, 1, 0, Singularity::kNone},
});

/// Throws std::out_of_range for an operation without a row.
[[gnu::always_inline]] constexpr const TapeOpInfo& info_of(TapeOp op) {
  return kTapeOps.at(static_cast<std::size_t>(op));
}
static_assert(std::ranges::all_of(kTapeOps,
                                  [](const auto& row) { return &info_of(row.op) == &row; }),
              "the rows must be in the order of TapeOp");

/// An instruction's index, which also names its value.
using ValueId = std::uint32_t;

struct Instruction {
  TapeOp op = TapeOp::kSlot;
  ValueId left = 0;
  ValueId right = 0;

  [[nodiscard]] int result_count() const {
    return info_of(op).results > 1 ? static_cast<int>(right) : 1;
  }

  /// The operand of which TapeOpInfo::singularity speaks.
  [[nodiscard, gnu::always_inline]] ValueId last_operand() const {
    return info_of(op).operands > 1 ? right : left;
  }

  auto operator<=>(const Instruction&) const = default;
};

/// A straight-line program without dead code, in which operands come before their uses. Numbers and
/// parameters are slots, so tapes that differ only in those are equal, and share compiled code.
struct Tape {
  std::vector<Instruction> code;
  std::vector<ValueId> outputs;

  [[nodiscard]] bool is_analytic() const {
    return std::ranges::none_of(code, [](const Instruction& instruction) {
      return info_of(instruction.op).singularity == Singularity::kEverywhere;
    });
  }
  auto operator<=>(const Tape&) const = default;
};

/// One method applied to one formula.
struct IterationCode {
  /// From the iterate alone to the first value of each thing that is kept. In a parameter plane the
  /// first of those is the parameter: it is given too, and the first iterate is a last output.
  Tape start;
  /// From the state to these outputs: f(z), f'(z), the next state, and then y and f(y) for each
  /// other point y at which the method evaluates f. A map has no roots, so its f and f' are both 1.
  /// For a system, f' is the number for which f/f' is Newton's correction.
  Tape step;
  /// The state is the iterate, a plane's parameter, the values that the method keeps, and then the
  /// calls that are carried from step to step.
  int state_size = 1;
  /// Both tapes use the same slots.
  int slot_count = 0;
  /// How many starts each pixel of a parameter plane has, and zero for other code.
  int start_count = 0;
  /// Above 1, the start tape improves a guess of the first iterate, this many times at most.
  int start_rounds = 1;

  static constexpr int kFOutput = 0;
  static constexpr int kDerivativeOutput = 1;
  static constexpr int kFirstStateOutput = 2;
  [[nodiscard]] int first_probe_output() const { return kFirstStateOutput + state_size; }
  /// Whether an orbit keeps more than its iterate: a method's kept values, or a plane's parameter.
  [[nodiscard]] bool has_memory() const { return state_size > 1; }
  /// Series, cells and the complex derivative of a step need this.
  [[nodiscard]] bool is_analytic() const { return start.is_analytic() && step.is_analytic(); }
  [[nodiscard]] bool is_plane() const { return start_count > 0; }
  /// Those of the method alone.
  [[nodiscard]] int kept_values() const { return state_size - (is_plane() ? 2 : 1); }

  auto operator<=>(const IterationCode&) const = default;
};

}  // namespace basins
