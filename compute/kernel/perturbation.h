#pragma once

#include "compute/kernel/functions.h"
#include "compute/kernel/orbit.h"

// Deep parameter planes, by perturbation. The host follows one reference orbit Z_n at c_0 in
// multi-precision, and expands each whole step about it (plans/perturbation/reference_table.h). A
// sample at c_0 + dc keeps only d = z_n - Z_n, with an exponent of its own:
//     d <- b dc + a_1 d + a_2 d^2 + ... + a_8 d^8
// So this code is the same for every formula and method. While d is tiny, a run of many steps is
// one such move, with only b and a_1. Where z comes nearer to Z_0 than to Z_n, the orbit is
// rebased: it goes on from n = 0. Once d outgrows the series, ordinary numbers tell the samples
// apart, and TapeOrbit takes ordinary steps until z comes near to Z_0 again.
//
// For z^2 + c, see mathr.co.uk/blog/2021-05-14_deep_zoom_theory_and_practice.html.

namespace basins::kernel {

template <class Real>
BASINS_INLINE Real rough_log2_size(Wide<Real> z) {
  return mul_add(Real(0.5F), rough_log2_of_norm(norm(z.mantissa)), z.exponent);
}

/// That of a sample's orbit with this index, if there is any.
template <class Scalar>
BASINS_INLINE OrbitInTable<Scalar> reference_orbit(const Program<Scalar>& program,
                                                   IntOf<Scalar> index) {
  if (!program.reference.is_used) {
    return {};
  }
  const auto [points, weights, count] = program[program.reference.orbits];
  const IntOf<Scalar> k = index * OrbitInTable<Scalar>::kEntries;
  return {points[k],     weights[k],     points[k + 1],    weights[k + 1],
          points[k + 2], weights[k + 2], points[k + 3].re, points[k + 3].im};
}

/// Tells the inside of a copy of the Mandelbrot set, from an orbit's returns to the start. If a lap
/// has the multiplier m and moves the orbit by far less than (1 - |m|)^2 of its distance from the
/// critical point, then a cycle attracts it. An orbit that only creeps past the cusp fails that.
template <class Real>
class CaptureTest {
 public:
  using Mask = MaskOf<Real>;

  /// For a captured orbit.
  Real laps = Real(0);

  /// `offset` is z - Z_0, and `growth` log2 of the derivative from the first iterate to the one
  /// after z. Gives the lanes that are captured.
  BASINS_NOINLINE_SIMD Mask take(Mask lanes, Wide<Real> offset, Real growth) {
    const Real lap_growth = growth - growth_at_mark_;
    const Real moved = rough_log2_size(offset - mark_) - rough_log2_size(mark_);
    const Mask is_lap = lanes && moved < Real(-3) && lap_growth < Real(0);
    const Real gain = Real(1) - exp2(max(lap_growth, Real(-24)));
    const Mask captured = is_lap && moved < mul_add(Real(2), rough_log2_of_norm(gain), Real(-6));
    laps = select(captured, Real(1) - Real(kOctavesOfCapture) * reciprocal(lap_growth), laps);
    const Mask marks = is_lap || (lanes && lap_growth < Real(-2));
    mark_ = select(marks, offset, mark_);
    growth_at_mark_ = select(marks, growth, growth_at_mark_);
    return captured;
  }

 private:
  Wide<Real> mark_{{Real(1), Real(0)}, Real(-kLog2OfNothing)};
  Real growth_at_mark_ = Real(0);
};

/// The way of some lanes along the reference, from where they join it until they leave it.
template <class Real>
class Perturbation {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;
  using Row = ReferenceRow;

  Real steps = Real(0);
  Real moves = Real(0);
  /// kRoot if the orbit goes on; else kCycle, kUndecided, or kRetry for want of precision.
  Real outcome = Real(kRoot);
  CaptureTest<Real> capture;

  /// For the sample at u, which joins at its start or else at z.
  BASINS_INLINE Perturbation(const Program<Scalar>& program, const OrbitInTable<Scalar>& reference,
                             Complex<Real> u, Mask lanes, BoolOf<Real> is_start, Complex<Real> z)
      : program_(program),
        reference_(reference),
        follows_(lanes),
        unit_{splat<Real>(program.reference.unit), Real(program.reference.exponent)},
        parameter_(tidy(widen(mul_add(u, unit_.mantissa, splat<Real>(program.reference.centre)),
                              unit_.exponent))),
        offset_(tidy(select(everywhere<Real>(is_start),
                            parameter_ * splat<Real>(reference_.start_slope),
                            widen(z - splat<Real>(reference_.start))))),
        is_start_(is_start) {}

  [[nodiscard]] BASINS_INLINE Complex<Real> z() const {
    return narrow(wide_at(row_, Row::kIterate) + offset_);
  }

  /// The orbits have taken `earlier` steps.
  template <class Recorder, class Loops>
  BASINS_NOINLINE_SIMD void follow(Real earlier, Real most_steps, Real most_moves,
                                   Recorder& recorder, Loops& loops) {
    const Mask lanes = follows_;
    if (recorder.differentiates()) {
      derivative_ = select(everywhere<Real>(is_start_), unit_ * splat<Real>(reference_.start_slope),
                           widen(recorder.derivative_or(derivative_.mantissa)));
    }
    loops.repeat([&]() BASINS_LAMBDA {
      rebase();
      const Real size = rough_log2_size(offset_);
      follows_ = follows_ && size < at(row_, Row::kRadius) && steps < most_steps;
      end(follows_ && moves >= most_moves, kUndecided);
      if (!loop_continues(any(follows_))) {
        return false;
      }
      Iterate<Real> before{.running = follows_, .steps = earlier + steps, .skipped = Real(0)};
      if (recorder.follows_way()) {
        before.z = z();
      }
      move(size, most_steps - steps, recorder.differentiates());
      if (recorder.follows_way()) {
        const Iterate<Real> after{z(), follows_, earlier + steps, Real(0)};
        recorder.take_derivative(before.running, after.z, narrow(derivative_));
        recorder.note(before, after);
      }
      return true;
    });
    outcome = select(lanes && outcome == Real(kRoot) && steps < most_steps && !is_resolved(),
                     Real(kRetry), outcome);
  }

 private:
  /// Lets exponents alone tell which term of a sum is the greatest.
  BASINS_INLINE static Wide<Real> tidy(Wide<Real> z) {
    return {z.mantissa,
            select(is_zero(z), Real(kLog2OfNothing), max(z.exponent, Real(kLog2OfNothing)))};
  }

  [[nodiscard]] BASINS_INLINE Real at(Real row, int place) const {
    return looked_up(program_.buffers.reference + place, row);
  }
  [[nodiscard]] BASINS_INLINE Complex<Real> mantissa_at(Real row, int place) const {
    return {at(row, place), at(row, place + 1)};
  }
  [[nodiscard]] BASINS_INLINE Wide<Real> wide_at(Real row, int place) const {
    return {mantissa_at(row, place), at(row, place + 2)};
  }
  [[nodiscard]] BASINS_INLINE Mask is_at_end() const { return row_ == Real(reference_.last); }

  BASINS_INLINE void end(Mask lanes, Outcome why) {
    outcome = select(lanes, Real(why), outcome);
    follows_ = follows_ && !lanes;
  }

  BASINS_INLINE void rebase() {
    const Mask must = follows_ && is_at_end() && everywhere<Real>(reference_.comes_back > 0);
    const Mask may = follows_ && row_ > Real(reference_.first) &&
                     at(row_, Row::kFromStart + 2) <= offset_.exponent + Real(3);
    BASINS_IF (any(must || may)) {
      const Wide<Real> from_start = tidy(wide_at(row_, Row::kFromStart) + offset_);
      const Mask lanes = must || (may && rough_log2_size(from_start) < rough_log2_size(offset_));
      offset_ = select(lanes, from_start, offset_);
      row_ = select(lanes, Real(reference_.first), row_);
    }
  }

  /// A sum of terms a_k d^k, and that of k a_k d^k, both over 2^exponent.
  struct Sums {
    Complex<Real> plain;
    Complex<Real> weighted;
    Real exponent;
  };

  /// The terms begin at this place of the table. Only a single step has more than two.
  [[nodiscard]] BASINS_INLINE Sums sum_terms(Real terms, Mask is_single) const {
    constexpr float kBitsThatCount = 26;
    // The k-th power of a mantissa is below 2^(1.5 k).
    constexpr float kMantissaBits = 1.5F;
    Real exponents[1 + kTaylorTerms];
    exponents[0] = at(terms, 2) + parameter_.exponent;
    exponents[1] = at(terms, 5) + offset_.exponent;
    Real top = max(exponents[0], exponents[1]);
    BASINS_UNROLL
    for (int k = 2; k <= kTaylorTerms; ++k) {
      exponents[k] = Real(-FormatOf<Real>::kNowhere);
    }
    BASINS_IF (any(is_single)) {
      BASINS_UNROLL
      for (int k = 2; k <= kTaylorTerms; ++k) {
        exponents[k] = select(is_single, mul_add(Real(k), offset_.exponent, at(terms, 3 * k + 2)),
                              exponents[k]);
        top = max(top, exponents[k]);
      }
    }
    const auto term = [&](int k, Complex<Real> factor) BASINS_LAMBDA {
      return mantissa_at(terms, 3 * k) * factor *
             two_to(max(exponents[k] - top, Real(-FormatOf<Real>::kMaxExponent - 1)));
    };
    Complex<Real> power = offset_.mantissa;
    Sums sums{term(0, parameter_.mantissa), term(1, power), top};
    sums.plain = sums.plain + sums.weighted;
    BASINS_IF (any(is_single)) {
      BASINS_UNROLL
      for (int k = 2; k <= kTaylorTerms; ++k) {
        power = power * offset_.mantissa;
        const Mask counts =
            exponents[k] > top - Real(kBitsThatCount + kMantissaBits * static_cast<float>(k));
        BASINS_IF (any(counts)) {
          const Complex<Real> added = term(k, power) * select(counts, Real(1), Real(0));
          sums.plain = sums.plain + added;
          sums.weighted = mul_add(added, Real(k), sums.weighted);
        }
      }
    }
    return sums;
  }

  BASINS_INLINE void move(Real size, Real steps_left, bool differentiates) {
    const Real run = at(row_, Row::kRunSteps);
    const Mask is_run = size < at(row_, Row::kRunRadius) && run <= steps_left &&
                        parameter_.exponent + Real(1.5F) < at(row_, Row::kRunParameterRadius);
    const Real terms = row_ + select(is_run, Real(Row::kRun), Real(Row::kStep));
    const Sums sums = sum_terms(terms, follows_ && !is_run);
    const Wide<Real> change{sums.weighted, sums.exponent};
    if (differentiates) {
      const Wide<Real> carried = select(is_zero(offset_), offset_, change / offset_ * derivative_);
      derivative_ = carried + wide_at(terms, 0) * unit_;
    }

    const Mask moved = follows_;
    growth_ = select(moves > Real(0), growth_ + rough_log2_size(change) - size, growth_);
    const Mask returns = moved && row_ == Real(reference_.first) && moves > Real(0);
    BASINS_IF (any(returns)) {
      end(capture.take(returns, offset_, growth_), kCycle);
    }
    const Real taken = select(moved, select(is_run, run, Real(1)), Real(0));
    offset_ = select(moved, tidy(widen(sums.plain, sums.exponent)), offset_);
    row_ = mul_add(taken, Real(Row::kSize), row_);
    steps = steps + taken;
    moves = select(moved, moves + Real(1), moves);
  }

  /// Whether ordinary numbers can go on from here. Samples part at least as fast as d grows.
  [[nodiscard]] BASINS_INLINE Mask is_resolved() const {
    constexpr BuiltInOf<Real> kLeastSpacing = 32 * FormatOf<Real>::kEpsilon;
    const Real size = rough_log2_size(offset_);
    const Real spacing = size - max(rough_log2_size(parameter_) - unit_.exponent, Real(0));
    const Real noise = max(norm(z()), Real(program_.tape.length_squared));
    return is_finite(noise) &&
           (Real(2) * spacing > rough_log2(noise * Real(kLeastSpacing * kLeastSpacing)) ||
            (is_at_end() && size < Real(reference_.log2_alike)));
  }

  const Program<Scalar>& program_;
  const OrbitInTable<Scalar>& reference_;
  Mask follows_;
  /// A pixel, dc, and d.
  Wide<Real> unit_;
  Wide<Real> parameter_;
  Wide<Real> offset_;
  BoolOf<Real> is_start_;
  /// The place of the n-th row's first number.
  Real row_ = Real(reference_.first);
  /// As in CaptureTest.
  Real growth_ = Real(0);
  /// Of z, by the sample's place in pixels.
  Wide<Real> derivative_{{Real(0), Real(0)}, Real(0)};
};

}  // namespace basins::kernel
