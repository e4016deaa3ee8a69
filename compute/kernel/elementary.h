#pragma once

#include "compute/kernel/complex.h"

// The real functions that tapes need of a lane type, for plain numbers. Each passes NaN on, and
// overflows to infinity.

namespace basins::kernel {

BASINS_INLINE float exp(float x) {
  return BASINS_MATH(expf)(x);
}
BASINS_INLINE double exp(double x) {
  return BASINS_MATH(exp)(x);
}
BASINS_INLINE float expm1(float x) {
  return BASINS_MATH(expm1f)(x);
}
BASINS_INLINE double expm1(double x) {
  return BASINS_MATH(expm1)(x);
}
BASINS_INLINE float log(float x) {
  return BASINS_MATH(logf)(x);
}
BASINS_INLINE double log(double x) {
  return BASINS_MATH(log)(x);
}
BASINS_INLINE float log1p(float x) {
  return BASINS_MATH(log1pf)(x);
}
BASINS_INLINE double log1p(double x) {
  return BASINS_MATH(log1p)(x);
}
BASINS_INLINE float sqrt(float x) {
  return BASINS_MATH(sqrtf)(x);
}
BASINS_INLINE double sqrt(double x) {
  return BASINS_MATH(sqrt)(x);
}
BASINS_INLINE float atan2(float y, float x) {
  return BASINS_MATH(atan2f)(y, x);
}
BASINS_INLINE double atan2(double y, double x) {
  return BASINS_MATH(atan2)(y, x);
}

/// cos + i sin, as if of an angle that differs by a rounding error.
template <Plain T>
BASINS_INLINE Complex<T> unit_at_angle(T angle) {
#ifdef __CUDA_ARCH__
  // sincos() would bring a long routine for huge angles into every kernel.
  Complex<T> unit;
  const T half_turns = angle * static_cast<T>(0.3183098861837907);
  if constexpr (sizeof(T) == sizeof(float)) {
    sincospif(half_turns, &unit.im, &unit.re);
  } else {
    sincospi(half_turns, &unit.im, &unit.re);
  }
  return unit;
#else
  return {static_cast<T>(__builtin_cos(angle)), static_cast<T>(__builtin_sin(angle))};
#endif
}

/// 2^-exponent_of(x), from the bits.
BASINS_INLINE float inverse_binade(float x) {
  return same_bits<float>(0x7f000000U - (same_bits<unsigned>(x) & 0x7f800000U));
}
BASINS_INLINE double inverse_binade(double x) {
  using Bits = unsigned long long;
  return same_bits<double>((Bits{0x7fe} << 52) - (same_bits<Bits>(x) & (Bits{0x7ff} << 52)));
}

}  // namespace basins::kernel
