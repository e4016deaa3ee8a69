#pragma once

#include "compute/kernel/orbit_start.h"
#include "compute/kernel/reference.h"
#include "compute/kernel/shading.h"
#include "compute/kernel/termination.h"

// The plain data that tells the pixel loop what to do, in one precision. On Newton's fast path all
// points are in the plan's working coordinates, in which the roots spread over about the unit disc.
// A shader is compiled anew for each value of a plain bool or enum here, but not for a UniformOf.

namespace basins::kernel {

template <class Scalar>
inline constexpr int kInlineRoots = kIsFloat<Scalar> ? 128 : 8;

template <class Scalar>
struct Roots {
  TableOf<Scalar> table;
  /// The first of them again, where an unrolled loop reads them without a load.
  /// Spare places lie at Format::kNowhere.
  ArrayOf<Scalar, Complex<Scalar>, kInlineRoots<Scalar>> first;
};

/// high + low, for a number that needs more digits than one Scalar has.
template <class Scalar>
struct TwoSum {
  Scalar high;
  Scalar low;
};

/// Away from the roots there is a coordinate in which a Newton step only scales by 1 - 1/degree;
/// see plans/roots/far_field.h.
template <class Scalar>
struct FarField {
  Complex<Scalar> centroid;
  TableOf<Scalar> outward;
  TableOf<Scalar> inward;
  IntOf<Scalar> stride;
  /// Beyond this radius the two series hold to rounding error.
  Scalar log2_radius;
  Scalar radius_squared;
  /// From this distance, squared, a jump costs less than the steps that it saves.
  Scalar worthwhile;
  Scalar steps_per_octave;
  /// -log2(1 - 1/degree), which gets multiplied by millions.
  TwoSum<Scalar> octaves_per_step;
};

enum class StepForm : unsigned char {
  /// z^degree - 1: the working coordinates are turned and scaled to make it so.
  kBinomial,
  /// 1 / sum(1 / (z - root))
  kSum,
  /// 1 / sum(multiplicity / (z - root))
  kWeightedSum,
};

template <class Scalar>
struct NewtonMap {
  UniformOf<Scalar, StepForm> form;
  IntOf<Scalar> degree;
  Scalar inverse_degree;
  TableOf<Scalar> poles;
  FarField<Scalar> far;
  /// Norms of a step: one that may end in the far field, and one that must be taken with more care.
  Scalar large_step;
  Scalar doubtful_step;
  /// Zero if the stop rule is met only where orbits are certain to go to their nearest root. Else
  /// the norm of a step that is, and the most steps that it may take to get there.
  Scalar certain_step;
  Scalar fate_limit;
};

/// A polynomial as tapes evaluate it; see plans/roots/polynomial_terms.h.
template <class Scalar>
struct TapePolynomial {
  Complex<Scalar> origin;
  Complex<Scalar> inverse_scale;
  BoolOf<Scalar> by_horner;
  TableOf<Scalar> terms;
  TableOf<Scalar> factors;
};

/// Discovered roots take one of this many ramps, which go once round the circle of hues.
inline constexpr int kHues = 192;

/// The hues, in turns, of the attractors that have no index: discovered roots, fixed points and
/// cycles. A cycle's place is the mean of its points.
template <class Scalar>
struct Hues {
  /// A hue is the scalar product of z |z|^crowding with this, where z is the place.
  Complex<Scalar> turns_by_place;
  Scalar crowding;
  /// Exceptions, in two entries each: a disc, with its radius squared, and then a hue as a weight.
  TableOf<Scalar> chosen;
};

/// Near a root that is not simple, f is lost in rounding, so the host gives a linear model of the
/// step. Its entries are the root, with the norm of a radius within which orbits go to it; the
/// method's multiplier there, with the norm of a radius within which the model takes over; and its
/// multiplicity, or its power at a branch point.
inline constexpr int kEntriesPerRootModel = 3;

/// Tapes run in the user's own plane, since not every method is the same in other coordinates.
template <class Scalar>
struct TapeData {
  /// The weight of a constant is its exponent as a Wide number.
  TableOf<Scalar> slots;
  TapePolynomial<Scalar> polynomial;
  /// Whether an orbit can stay at a root. Nova's cannot, and a bare map has none.
  BoolOf<Scalar> keeps_roots;
  bool has_memory;
  /// If not, either side of a square root's cut leads to the same one.
  BoolOf<Scalar> has_several_roots;
  /// Whether the next iterate is a sum with another point at which the method evaluates f.
  bool builds_on_probes;
  /// Only in double.
  TableOf<Scalar> root_models;

  /// Norms: of the closeness, below which a correction or a step is short; of the distance over
  /// which f is linear; and of the size of the roots' pattern.
  Scalar close;
  Scalar length_squared;
  Scalar extent_squared;
  /// log2 of the first of those, and of the norm of the tightest known cluster of roots.
  Scalar log2_close;
  Scalar log2_cluster;
  /// A step back from far out leaves an error that is large beside where it lands, if their norms
  /// are in this ratio.
  Scalar cancelling;
  /// The same ratio for a Doubt. A narrow view does not lower it, since that has grown by then.
  Scalar doubtful;
  /// Under the user's limit, the steps that an orbit gets to show its fate once it has met the
  /// rule.
  Scalar fate_limit;

  /// Above 1 if what lies beyond the escape radius is drawn into a cycle through infinity.
  Scalar period_at_infinity;
  Complex<Scalar> after_infinity;

  /// In the plane of a root: its index in the table, where it lies at Format::kNowhere.
  bool pixel_is_root;
  Scalar pixel_root;
  /// A plane follows the orbits of its starts from this one on, and so many of them.
  IntOf<Scalar> first_start;
  IntOf<Scalar> starts_followed;
  /// A fixed point that is neutral for every value of the parameter draws in this many for ever.
  Scalar endless_starts;
};

/// All of a program but its tables and its ramps. It holds no pointer.
template <class Scalar>
struct Constants {
  OrbitStart<Scalar> start;
  Roots<Scalar> roots;
  /// A program uses one of these two.
  NewtonMap<Scalar> map;
  TapeData<Scalar> tape;
  Termination<Scalar> stop;
  Shading<Scalar> shading;
  Hues<Scalar> hues;
  Reference<Scalar> reference;

  [[nodiscard]] BASINS_INLINE bool has_defaults() const {
    return stop.is_default_rule() && !shading.is_styled && !shading.follows_cycles;
  }
};

/// Where a back end has put the rest, in its own memory.
template <class Scalar>
struct Buffers {
  PointerOf<Scalar, Complex<Scalar>> points;
  PointerOf<Scalar, Scalar> weights;
  /// In 8-bit sRGB: kShades colours for each failure, lowest first, and then for each root. Last
  /// come those that go once round the circle of hues: for roots, and for fixed points and cycles.
  PointerOf<Scalar, UniformOf<Scalar, unsigned>> ramps;
  /// Red, green and blue of the gradient's entries, of the ramps', and of the layers' own
  /// gradients.
  PointerOf<Scalar, UniformOf<Scalar, float>> lights;
  /// Only in a deep parameter plane; see ReferenceRow.
  PointerOf<Scalar, Scalar> reference;
};

template <class Scalar>
struct TableView {
  PointerOf<Scalar, Complex<Scalar>> points;
  PointerOf<Scalar, Scalar> weights;
  IntOf<Scalar> count;
};

template <class Scalar>
struct Program : Constants<Scalar> {
  Buffers<Scalar> buffers;

  BASINS_INLINE TableView<Scalar> operator[](TableOf<Scalar> table) const {
    return {buffers.points + table.first, buffers.weights + table.first, table.count};
  }
};

}  // namespace basins::kernel
