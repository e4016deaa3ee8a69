#pragma once

#include "compute/kernel/elementary.h"
#include "compute/kernel/wide.h"

// The operations of a tape, on ordinary and on wide complex numbers. Where an ordinary one runs out
// of range the result is not finite, never quietly wrong, and the orbit is tried again on wide
// ones.

namespace basins::kernel {

inline constexpr double kLn2 = 0.6931471805599453;  // NOLINT(*-use-std-numbers): no headers here

template <class Real>
BASINS_INLINE Real constant(double value) {
  return Real(static_cast<BuiltInOf<Real>>(value));
}

// Conversions that let one formula serve both kinds of number.
template <class Real>
BASINS_INLINE Complex<Real> narrow(Complex<Real> z) {
  return z;
}
template <class Real>
BASINS_INLINE Complex<Real> narrow(Wide<Real> z) {
  return times_two_to(z.mantissa, z.exponent);
}

template <class Number>
inline constexpr bool kIsWide = requires(Number number) { number.exponent; };

/// z * 2^exponent; ordinary numbers must be given an exponent of 0.
template <class Number, class Real>
BASINS_INLINE Number make(Complex<Real> z, Real exponent = Real(0)) {
  if constexpr (kIsWide<Number>) {
    return widen(z, exponent);
  } else {
    return z;
  }
}

template <class Real>
BASINS_INLINE MaskOf<Real> is_zero(Complex<Real> z) {
  return z.re == Real(0) && z.im == Real(0);
}
template <class Real>
BASINS_INLINE MaskOf<Real> is_zero(Wide<Real> z) {
  return is_zero(z.mantissa);
}

/// 1 at 0, and 0 at any other number. An ordinary 0 may be an underflow, so it is out of range.
template <class Real>
BASINS_INLINE Complex<Real> iszero(Complex<Real> z) {
  const Real largest(FormatOf<Real>::kLargest);
  return {select(is_zero(z), largest * largest, z.re * Real(0)), Real(0)};
}
template <class Real>
BASINS_INLINE Wide<Real> iszero(Wide<Real> z) {
  return widen(Complex<Real>{select(is_zero(z), Real(1), z.mantissa.re * Real(0)), Real(0)});
}

template <class Real>
BASINS_INLINE Wide<Real> conjugate(Wide<Real> z) {
  return {conjugate(z.mantissa), z.exponent};
}

template <class Real>
BASINS_INLINE Complex<Real> real_part(Complex<Real> z) {
  return {z.re, Real(0)};
}
template <class Real>
BASINS_INLINE Wide<Real> real_part(Wide<Real> z) {
  return widen(real_part(z.mantissa), z.exponent);
}

/// `value` where the real part of `test` is above 0, and else 0. A test without a value gives none.
template <class Real>
BASINS_INLINE Complex<Real> where(Complex<Real> value, Complex<Real> test) {
  return select(test.re > Real(0), value, {select(test.re <= Real(0), Real(0), test.re), Real(0)});
}
template <class Real>
BASINS_INLINE Wide<Real> where(Wide<Real> value, Wide<Real> test) {
  return {where(value.mantissa, test.mantissa),
          select(test.mantissa.re > Real(0), value.exponent, Real(0))};
}

/// log2 of the squared modulus; very negative at zero.
template <class Real>
BASINS_INLINE Real log2_norm(Wide<Real> z) {
  const Real usual = mul_add(Real(2), z.exponent, log2(max(norm(z.mantissa), Real(1))));
  return select(is_zero(z), Real(-1e30F), mul_add(norm(z.mantissa), Real(0), usual));
}
template <class Real>
BASINS_INLINE Real log2_norm(Complex<Real> z) {
  return log2_norm(widen(z));
}

/// A number that grows with the modulus, by the cheapest means: the norm, or its logarithm.
template <class Real>
BASINS_INLINE Real rank(Complex<Real> z) {
  return norm(z);
}
template <class Real>
BASINS_INLINE Real rank(Wide<Real> z) {
  return select(is_zero(z), Real(-1e30F),
                mul_add(Real(2), z.exponent, rough_log2_of_norm(norm(z.mantissa))));
}

template <class Real>
BASINS_INLINE Wide<Real> operator-(Wide<Real> a) {
  return {-a.mantissa, a.exponent};
}

template <class Real>
BASINS_INLINE Wide<Real> operator+(Wide<Real> a, Wide<Real> b) {
  // A zero's exponent means nothing.
  const Real of_a = select(is_zero(a), b.exponent, a.exponent);
  const Real of_b = select(is_zero(b), of_a, b.exponent);
  const Real top = max(of_a, of_b);
  const Real lowest(-FormatOf<Real>::kMaxExponent);
  return widen(
      a.mantissa * two_to(max(of_a - top, lowest)) + b.mantissa * two_to(max(of_b - top, lowest)),
      top);
}

template <class Real>
BASINS_INLINE Wide<Real> operator-(Wide<Real> a, Wide<Real> b) {
  return a + -b;
}

template <class Real>
BASINS_INLINE Wide<Real> mul_add(Wide<Real> a, Wide<Real> b, Wide<Real> c) {
  return a * b + c;
}

/// Unlike operator/, right for divisors of any size.
template <class Real>
BASINS_INLINE Complex<Real> divide(Complex<Real> a, Complex<Real> b) {
  const Real scale = inverse_binade(larger_part(b));
  const Complex<Real> unit = b * scale;
  // The reciprocal of the greatest numbers would underflow.
  return (a * scale) * (conjugate(unit) * reciprocal(norm(unit)));
}
template <class Real>
BASINS_INLINE Wide<Real> divide(Wide<Real> a, Wide<Real> b) {
  return a / b;
}

template <class Real>
BASINS_NOINLINE_SIMD Complex<Real> exp(Complex<Real> z) {
  return unit_at_angle(z.im) * exp(z.re);
}
template <class Real>
BASINS_NOINLINE_SIMD Wide<Real> exp(Wide<Real> wide) {
  // Keeps sums of exponents whole numbers.
  constexpr BuiltInOf<Real> kFarthest = 0x1p40;
  const Complex<Real> z = narrow(wide);
  const Real re = mul_add(z.re, Real(0), clamp(z.re, -kFarthest, kFarthest));
  const Real octaves = floor(mul_add(re, constant<Real>(1 / kLn2), Real(0.5F)));
  return widen(exp(Complex<Real>{mul_subtract_from(octaves, constant<Real>(kLn2), re), z.im}),
               octaves);
}

template <class Real>
BASINS_NOINLINE_SIMD Complex<Real> ordinary_log(Wide<Real> z) {
  // Adding zero turns -0 into +0, which puts the cut itself on its upper side.
  return {mul_add(z.exponent, constant<Real>(kLn2), Real(0.5F) * log(norm(z.mantissa))),
          atan2(z.mantissa.im + Real(0), z.mantissa.re)};
}
template <class Real>
BASINS_INLINE Complex<Real> log(Complex<Real> z) {
  return ordinary_log(widen(z));
}
template <class Real>
BASINS_INLINE Wide<Real> log(Wide<Real> z) {
  return widen(ordinary_log(z));
}

template <class Real>
BASINS_NOINLINE_SIMD Wide<Real> sqrt(Wide<Real> wide) {
  const Real half = floor(Real(0.5F) * wide.exponent);
  const Complex<Real> z = wide.mantissa * (wide.exponent - half - half + Real(1));
  const Real larger = sqrt(Real(0.5F) * (sqrt(norm(z)) + abs(z.re)));
  const Real smaller = Real(0.5F) * z.im * reciprocal(max(larger, Real(0.25F)));
  const Complex<Real> on_left{abs(smaller), select(z.im < Real(0), -larger, larger)};
  return widen(select(z.re < Real(0), on_left, Complex<Real>{larger, smaller}), half);
}
template <class Real>
BASINS_INLINE Complex<Real> sqrt(Complex<Real> z) {
  return narrow(sqrt(widen(z)));
}

/// Whether rounding errors decide on which side of a square root's cut z lies.
template <class Real>
BASINS_INLINE MaskOf<Real> is_on_cut(Complex<Real> z) {
  return abs(z.im) < Real(-64 * FormatOf<Real>::kEpsilon) * z.re;
}
template <class Real>
BASINS_INLINE MaskOf<Real> is_on_cut(Wide<Real> z) {
  return is_on_cut(z.mantissa);
}

/// log(1 + z), accurate near 0.
template <class Real>
BASINS_NOINLINE_SIMD Complex<Real> log1p(Complex<Real> z) {
  Complex<Real> result = log(Complex<Real>{z.re + Real(1), z.im});
  const MaskOf<Real> small = larger_part(z) < Real(0.25F);
  const Real growth = select(small, mul_add(Real(2), z.re, norm(z)), Real(0));
  result.re = select(small, Real(0.5F) * log1p(growth), result.re);
  return result;
}

template <class Real>
BASINS_NOINLINE_SIMD Complex<Real> asinh(Complex<Real> z) {
  // It is odd, and on the right nothing cancels. The upper cut belongs to the right side.
  const MaskOf<Real> left = z.re < Real(0) || (z.re == Real(0) && z.im < Real(0));
  const Complex<Real> w = select(left, -z, z);
  const Complex<Real> one{Real(1), Real(0)};
  const Complex<Real> root =
      sqrt(Complex<Real>{Real(1) - w.im, w.re} * Complex<Real>{Real(1) + w.im, -w.re});
  const Complex<Real> result = log1p(w + w * divide(w, one + root));
  return select(left, -result, result);
}

template <class Real>
BASINS_NOINLINE_SIMD Complex<Real> atanh(Complex<Real> z) {
  return (log1p(z) - log1p(-z)) * Real(0.5F);
}

/// Far out, going further only adds to the logarithm in asinh, and leaves atanh as it is.
template <class Real>
BASINS_INLINE Wide<Real> within_range(Wide<Real> z) {
  return {z.mantissa, min(z.exponent, Real(FormatOf<Real>::kHugeExponent))};
}
template <class Real>
BASINS_INLINE Wide<Real> asinh(Wide<Real> z) {
  const Wide<Real> near = within_range(z);
  const Complex<Real> value = asinh(narrow(near));
  const Real rest = select(is_zero(z), Real(0), z.exponent - near.exponent) * constant<Real>(kLn2);
  return widen(Complex<Real>{value.re + select(value.re < Real(0), -rest, rest), value.im});
}
template <class Real>
BASINS_INLINE Wide<Real> atanh(Wide<Real> z) {
  return widen(atanh(narrow(within_range(z))));
}

/// results[0] = sin z, results[1] = cos z
template <class Real>
BASINS_NOINLINE_SIMD void sin_cos(Complex<Real> z, Complex<Real>* results) {
  const Complex<Real> turn = unit_at_angle(z.re);
  const Real growth = expm1(abs(z.im));
  const Real decay = reciprocal(growth + Real(1));
  const Real size = Real(0.5F) * mul_add(growth, decay, growth);
  const Real sinh = select(z.im < Real(0), -size, size);
  const Real cosh = size + decay;
  results[0] = {turn.im * cosh, turn.re * sinh};
  results[1] = {turn.re * cosh, -(turn.im * sinh)};
}
template <class Real>
BASINS_NOINLINE_SIMD void sin_cos(Wide<Real> wide, Wide<Real>* results) {
  // This far from the real axis, going further only multiplies both by an exponential.
  constexpr BuiltInOf<Real> kFar = 40;
  const Complex<Real> z = narrow(wide);
  const Real near = clamp(z.im, -kFar, kFar);
  const Wide<Real> rest = exp(widen(Complex<Real>{abs(z.im - near), Real(0)}));
  Complex<Real> ordinary[2];
  sin_cos(Complex<Real>{z.re, near}, ordinary);
  results[0] = rest * ordinary[0];
  results[1] = rest * ordinary[1];
}

/// Higher derivatives of sinc take its series further out, since the recurrence loses k! / |z|^k.
inline constexpr int kLowOrder = 4;

/// The k-th derivative of sin(z) / z is the sum of (-1)^j z^(2j-k) / ((2j-k)! (2j+1)).
template <class Real>
BASINS_INLINE Complex<Real> sinc_near_zero(Complex<Real> z, int k) {
  const int terms = (kIsFloat<Real> ? 7 : 12) + (k > kLowOrder ? 5 : 0);
  const Complex<Real> minus_square = -square(z);
  const int odd = k % 2;
  Complex<Real> sum{Real(0), Real(0)};
  BASINS_UNROLL
  for (int term = terms - 1; term >= 0; --term) {
    const int exponent = 2 * term + odd;
    sum = sum * minus_square * constant<Real>(1.0 / ((exponent + 1) * (exponent + 2)));
    sum.re = sum.re + constant<Real>(1.0 / (exponent + k + 1));
  }
  sum = odd == 1 ? sum * z : sum;
  return (k + odd) % 4 == 0 ? sum : -sum;
}

/// sin(z) / z and its derivatives, `count` in all.
template <class Number>
BASINS_INLINE void sinc(Number z, Number* results, int count) {
  using Real = decltype(narrow(z).re);
  const Real size = larger_part(narrow(z));
  Number sines[2];
  sin_cos(z, sines);
  // Differentiating z sinc(z) = sin(z) k times gives each from the one before.
  auto carried = make<Number>(Complex<Real>{Real(0), Real(0)});
  BASINS_UNROLL
  for (int k = 0; k < count; ++k) {
    const Number far = divide((k % 4 < 2 ? sines[k % 2] : -sines[k % 2]) - carried, z);
    carried = far * Complex<Real>{constant<Real>(k + 1), Real(0)};
    results[k] =
        select(size < Real(k > kLowOrder ? 3 : 1), make<Number>(sinc_near_zero(narrow(z), k)), far);
  }
}

}  // namespace basins::kernel
