#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "compute/plans/series/precise_iteration.h"
#include "compute/plans/series/series.h"

// Runs a tape with a power series in place of each number. Sums, products and quotients are FLINT's
// truncated ones; a function g gives g(a_0 + h) = Σ g^(k)(a_0) h^k / k!, with h = s - a_0.
//
// Rounding errors are bounded, since each term is a ball. The truncation error is estimated: a
// series converges like ρ^k, where ρ is the radius ratio below.

namespace basins {

/// Only the value at a tiny disc's centre needs many digits; the terms that give its shape do not.
struct SeriesPrecision {
  int terms = 2;
  slong centre_bits = 0;
  slong shape_bits = 0;
};

/// The radius ratio ρ of an operation is its argument's spread over the distance from the
/// argument's centre to the operation's nearest singularity. This holds the greatest among all the
/// operations that led to a value. From 1 on a series is worthless, however well it seems to
/// converge: it would run straight across a cut.
struct Log2RadiusRatio {
  double of_divisions = kLog2OfZero;
  double of_functions = kLog2OfZero;

  [[nodiscard]] double greatest() const { return std::max(of_divisions, of_functions); }
  void include(const Log2RadiusRatio& other) {
    of_divisions = std::max(of_divisions, other.of_divisions);
    of_functions = std::max(of_functions, other.of_functions);
  }
};

struct SeriesValue {
  Series series;
  Log2RadiusRatio radius_ratio;
};

/// The cut of a square root or a logarithm runs through the disc, far from its branch point. From
/// either side the function goes on analytically, so each side has a series for the whole disc.
struct CutCrossing {
  ValueId instruction = 0;
  /// Its imaginary part is the operand's.
  Series height;
};

/// Which of them an instruction is to take.
struct CutSide {
  ValueId instruction = 0;
  bool is_above = true;
};

/// Runs an iteration's tapes on power series. For one thread.
class SeriesEvaluator {
 public:
  explicit SeriesEvaluator(const PreciseIteration& iteration) : iteration_(iteration) {}

  /// The first `count` outputs of the tape.
  std::vector<SeriesValue> evaluate(const Tape& tape, std::span<const Series> state, int count,
                                    const SeriesPrecision& precision,
                                    std::span<const CutSide> sides = {});

  /// In the latest tape, the first that had no side.
  [[nodiscard]] const std::optional<CutCrossing>& crossing() const { return crossing_; }

 private:
  void fetch_constants();
  void run(const Tape& tape, ValueId id, std::span<const Series> state, const CutSide* side);
  void apply_on_side(const Instruction& instruction, const CutSide& side);
  void look_for_crossing(const Instruction& instruction, ValueId id);
  void apply_to_series(const Instruction& instruction, ValueId id);
  void integrate_inverse_function(TapeOp op, const Series& x, Series& result) const;
  void apply_polynomial(const Instruction& instruction, ValueId id);
  void apply_sine(const Instruction& instruction, ValueId id);
  void compose(BallPolynomial taylor, const Instruction& instruction, ValueId id);
  [[nodiscard]] Log2RadiusRatio radius_ratio_of(const Instruction& instruction,
                                                Singularity singularity) const;

  const PreciseIteration& iteration_;
  SeriesPrecision precision_;
  std::shared_ptr<const IterationConstants> constants_;
  std::optional<TaylorTerms> taylor_;
  std::optional<CutCrossing> crossing_;

  // For each instruction. The first term of its series is its centre, rounded.
  std::vector<Ball> centres_;
  std::vector<Series> series_;
  std::vector<Log2RadiusRatio> radius_ratios_;
  /// Only its memory is used, for the powers of a series.
  BallPolynomial powers_;
};

}  // namespace basins
