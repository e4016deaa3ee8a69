#pragma once

#include "compute/kernel/entry.h"
#include "compute/kernel/shading.h"

// The plain data that tells the pixel loop what to do, in one precision. On Newton's fast path all
// points are in the plan's working frame, in which the roots spread over about the unit disc.

namespace basins::kernel {

/// The ways in which an orbit ends without a root. They take the place of the root's index.
enum Failure : signed char {
  kCycle = -1,
  /// At a pole, or gone to infinity.
  kNotFinite = -2,
  /// The user's step limit ran out.
  kSlow = -3,
  /// Our own step limit, or the precision or range of numbers, ran out. A second try may tell.
  kUndecided = -4,
  /// Our own step limit ran out, and there is no second try.
  kUnfinished = -5,
  kEscaped = -6,
  /// The method stands still at a point that is no root.
  kFalseFixedPoint = -7,
};
inline constexpr int kFailureCount = 7;

template <class Scalar>
inline constexpr int kInlineRoots = sizeof(Scalar) == sizeof(float) ? 128 : 8;

template <class Scalar>
struct Roots {
  Table<Scalar> table;
  /// The first of them again, where an unrolled loop reads them without a load.
  /// Spare places lie at Format::kNowhere.
  Complex<Scalar> first[kInlineRoots<Scalar>];
};

/// Away from the roots there is a coordinate in which a Newton step only scales by 1 - 1/degree;
/// see plan/far_field.h.
template <class Scalar>
struct FarField {
  Complex<Scalar> centroid;
  Table<Scalar> outward;
  Table<Scalar> inward;
  int stride;
  /// Beyond this radius the two series hold to rounding error.
  Scalar log2_radius;
  Scalar radius_squared;
  /// From this distance, squared, a jump costs less than the steps that it saves.
  Scalar worthwhile;
  Scalar steps_per_octave;
  /// -log2(1 - 1/degree) as a sum of two, since it gets multiplied by millions.
  Scalar octaves_per_step;
  Scalar octaves_per_step_rest;
};

enum class StepForm : unsigned char {
  /// z^degree - 1: the working frame is turned and scaled to make it so.
  kBinomial,
  /// 1 / sum(1 / (z - root))
  kSum,
  /// 1 / sum(multiplicity / (z - root))
  kWeightedSum,
};

template <class Scalar>
struct NewtonMap {
  StepForm form;
  int degree;
  Scalar inverse_degree;
  Table<Scalar> poles;
  FarField<Scalar> far;
  /// Norms of a step: one that may end in the far field, and one that must be taken with more care.
  Scalar large_step;
  Scalar doubtful_step;
};

/// A polynomial as tapes evaluate it; see plan/polynomial_terms.h.
template <class Scalar>
struct TapePolynomial {
  Complex<Scalar> origin;
  Complex<Scalar> inverse_scale;
  bool by_horner;
  Table<Scalar> terms;
  Table<Scalar> factors;
};

/// Discovered roots take one of this many ramps, which go once round the circle of hues.
inline constexpr int kHues = 192;

/// Tapes run in the user's own plane, since not every method is the same in another frame.
template <class Scalar>
struct TapeData {
  /// The weight of a constant is its exponent as a Wide number.
  Table<Scalar> slots;
  TapePolynomial<Scalar> polynomial;
  /// Squares: of a correction that is close, of the formula's scale, and of where escape begins.
  Scalar close;
  Scalar length_squared;
  Scalar escape;
  /// A root's hue is its scalar product with this.
  Complex<Scalar> turns_of_hue;
  /// In the plane of a root: its index in the table, where it lies at Format::kNowhere.
  bool pixel_is_root;
  Scalar pixel_root;
};

/// kSettled is TapeStepper's automatic rule.
enum class Arrival : unsigned char { kSmallStep, kSmallResidual, kNearRoot, kSettled };

/// Divisible by the periods of the commonest cycles, which are then found at the first look.
inline constexpr int kBurst = 12;

template <class Scalar>
struct StopRule {
  Arrival arrival;
  /// log2 of the tolerance's square. On Newton's fast path, residuals are the monic polynomial's.
  Scalar log2_tolerance;
  /// A step with a smaller norm ends the orbit; zero under the other rules.
  Scalar small_step;
  /// Steps between two looks at the rule, the limit and cycles. 1 where counts must be exact.
  Scalar burst;
  Scalar limit;
  /// The user's limit counts every step and is final. Ours counts only the steps that cost time.
  bool limit_is_users;
  /// An orbit that comes back to within this norm is in a cycle, as is one within rounding error.
  /// Only tapes have one.
  Scalar return_norm;

  // Nearly every frame that is ever drawn has one of two rules: the usual one on Newton's fast
  // path, or the settled one for tapes. The copies let a compiler drop the code of all the others.
  [[nodiscard]] BASINS_INLINE bool is_usual() const {
    return arrival == Arrival::kSmallStep && burst == kBurst && !limit_is_users;
  }
  [[nodiscard]] BASINS_INLINE StopRule as_usual() const {
    return {Arrival::kSmallStep, log2_tolerance, small_step, kBurst, limit, false};
  }
  [[nodiscard]] BASINS_INLINE bool is_settled() const {
    return arrival == Arrival::kSettled && !limit_is_users;
  }
  [[nodiscard]] BASINS_INLINE StopRule as_settled() const {
    return {Arrival::kSettled, log2_tolerance, 0, 1, limit, false, return_norm};
  }
};

template <class Scalar>
struct Program {
  Entry<Scalar> entry;
  Roots<Scalar> roots;
  /// A program uses one of these two.
  NewtonMap<Scalar> map;
  TapeData<Scalar> tape;
  StopRule<Scalar> stop;
  Shading<Scalar> shading;

  [[nodiscard]] BASINS_INLINE bool is_usual() const {
    return stop.is_usual() && !shading.is_styled;
  }

  /// For tables that lay in an array of points at `old_points`, and have been copied.
  void move_tables(const Complex<Scalar>* old_points, const Complex<Scalar>* points,
                   const Scalar* weights) {
    Table<Scalar>* const tables[] = {&entry.kept,
                                     &roots.table,
                                     &map.poles,
                                     &map.far.outward,
                                     &map.far.inward,
                                     &tape.slots,
                                     &tape.polynomial.terms,
                                     &tape.polynomial.factors};
    for (Table<Scalar>* table : tables) {
      if (table->count > 0) {
        table->weights = weights + (table->points - old_points);
        table->points = points + (table->points - old_points);
      }
    }
  }
};

}  // namespace basins::kernel
