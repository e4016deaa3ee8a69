#pragma once

// The per-pixel maths is written once, over a lane type `Real`: float or double in a GPU thread,
// and a group of SIMD vectors on the CPU, with one pixel in each lane. A comparison gives a mask
// with one truth for each lane. So the code does not branch on it, but chooses with select(mask,
// yes, no); `if (any(mask))` only saves work that no lane needs. Lengths are mostly kept as norms,
// which are squared moduli.
//
// This file gives the operations of a lane type for plain numbers;
// compute/backends/cpu/simd/lanes.h gives the same for vectors. Nothing in this folder includes a
// system header, so that it also compiles at run time, where there are none.

// BASINS_COLD marks long, rarely run code that all variants of a loop call. BASINS_NOINLINE_SIMD
// marks long functions, which are worth inlining only where the lane type is a plain number.
// BASINS_OUTER marks the layers around a loop. The CPU's loops flatten those in one go, where
// forced inlining would compile the whole loop again in each layer.
#ifdef __CUDACC__
#define BASINS_NOINLINE_SIMD __host__ __device__ inline
#define BASINS_COLD __host__ __device__ __noinline__
#define BASINS_INLINE __host__ __device__ __forceinline__
#define BASINS_OUTER __host__ __device__ __forceinline__
#else
#define BASINS_NOINLINE_SIMD [[gnu::noinline]]
#define BASINS_COLD [[gnu::noinline]]
#define BASINS_INLINE [[gnu::always_inline]] inline
#define BASINS_OUTER inline
#endif

// Compilers decline to inline a long lambda, and then keep all that it captures in memory.
#define BASINS_LAMBDA __attribute__((always_inline))

#ifdef __CUDA_ARCH__
#define BASINS_UNROLL _Pragma("unroll")
#define BASINS_PRAGMA(text) _Pragma(#text)
#define BASINS_UNROLL_BY(count) BASINS_PRAGMA(unroll(count))
#define BASINS_KEEP_LOOP _Pragma("unroll 1")
#define BASINS_MATH(name) ::name
#else
#define BASINS_UNROLL
#define BASINS_UNROLL_BY(count)
#define BASINS_KEEP_LOOP
#define BASINS_MATH(name) __builtin_##name
#endif

// A shader is made by running the kernel on a lane type that records what is done to it; see
// compute/backends/shader/trace.h. The numbers of a program are then unknown, and C++ cannot branch
// on them. So control flow that depends on a number is written with these, and cannot be left by
// `return` or `break`, except under `if (!loop_continues(...))`. The compiler finds any plain `if`
// or `?:` that should have been one of them, or a choose().
#ifndef BASINS_IF
#define BASINS_IF(condition) if (condition)
#define BASINS_FOR(start, condition, step) for (start; condition; step)
#define BASINS_LOOP() while (true)
#endif

namespace basins::kernel {

template <class Scalar>
struct Format;

template <>
struct Format<float> {
  static constexpr float kEpsilon = 0x1p-24F;
  /// Powers of two up to this one, and their reciprocals, are normal numbers.
  static constexpr float kMaxExponent = 126;
  /// Numbers up to two to this power can be squared safely, and dwarf the roots.
  static constexpr float kHugeExponent = 48;
  /// A root this far away adds nothing to a sum, and is nearest to nothing.
  static constexpr float kNowhere = 0x1p62F;
  static constexpr float kTiny = 0x1p-120F;
  static constexpr float kLargest = 0x1.fffffep127F;
};

template <>
struct Format<double> {
  static constexpr double kEpsilon = 0x1p-53;
  static constexpr double kMaxExponent = 1022;
  static constexpr double kHugeExponent = 400;
  static constexpr double kNowhere = 0x1p500;
  static constexpr double kTiny = 0x1p-1000;
  static constexpr double kLargest = 0x1.fffffffffffffp1023;
};

template <class Real>
struct LaneTraits {
  using Scalar = Real;
  using Mask = bool;
};

/// How values that all lanes share are held: as they are, unless the kernel is being traced.
template <class Scalar>
struct ScalarTraits {
  using BuiltIn = Scalar;
  template <class T>
  using Uniform = T;
  template <class T>
  using Pointer = const T*;
  template <class T, int kCount>
  using Array = T[kCount];
};

template <class Real>
using ScalarOf = LaneTraits<Real>::Scalar;
template <class Real>
using MaskOf = LaneTraits<Real>::Mask;
/// float or double, for constants.
template <class Real>
using BuiltInOf = ScalarTraits<ScalarOf<Real>>::BuiltIn;
template <class Real, class T>
using UniformOf = ScalarTraits<ScalarOf<Real>>::template Uniform<T>;
template <class Real>
using BoolOf = UniformOf<Real, bool>;
template <class Real>
using IntOf = UniformOf<Real, int>;
template <class Real, class T>
using PointerOf = ScalarTraits<ScalarOf<Real>>::template Pointer<T>;
template <class Real, class T, int kCount>
using ArrayOf = ScalarTraits<ScalarOf<Real>>::template Array<T, kCount>;
template <class Real>
using FormatOf = Format<BuiltInOf<Real>>;

template <class Real>
inline constexpr bool kIsFloat = sizeof(BuiltInOf<Real>) == sizeof(float);

template <class T>
concept Plain = requires { Format<T>::kEpsilon; };

template <class To, class From>
BASINS_INLINE To same_bits(From from) {
  To to;
  BASINS_MATH(memcpy)(&to, &from, sizeof(To));
  return to;
}

BASINS_INLINE bool any(bool mask) {
  return mask;
}

BASINS_INLINE bool loop_continues(bool condition) {
  return condition;
}

/// As select(), for a truth that all lanes share.
template <class T>
BASINS_INLINE T choose(bool truth, T yes, T no) {
  return truth ? yes : no;
}

template <Plain T>
BASINS_INLINE T select(bool mask, T yes, T no) {
  return mask ? yes : no;
}

/// a * b + c. Where the instruction is missing, a call would take five times as long as the sum.
#if defined(__CUDA_ARCH__) || defined(__FMA__)
BASINS_INLINE float mul_add(float a, float b, float c) {
  return BASINS_MATH(fmaf)(a, b, c);
}
BASINS_INLINE double mul_add(double a, double b, double c) {
  return BASINS_MATH(fma)(a, b, c);
}
#else
template <Plain T>
BASINS_INLINE T mul_add(T a, T b, T c) {
  return a * b + c;
}
#endif

/// c - a * b
template <Plain T>
BASINS_INLINE T mul_subtract_from(T a, T b, T c) {
  return mul_add(-a, b, c);
}

// Unspecified for NaN.
BASINS_INLINE float min(float a, float b) {
  return BASINS_MATH(fminf)(a, b);
}
BASINS_INLINE double min(double a, double b) {
  return BASINS_MATH(fmin)(a, b);
}
BASINS_INLINE float max(float a, float b) {
  return BASINS_MATH(fmaxf)(a, b);
}
BASINS_INLINE double max(double a, double b) {
  return BASINS_MATH(fmax)(a, b);
}

BASINS_INLINE float abs(float x) {
  return BASINS_MATH(fabsf)(x);
}
BASINS_INLINE double abs(double x) {
  return BASINS_MATH(fabs)(x);
}
BASINS_INLINE float floor(float x) {
  return BASINS_MATH(floorf)(x);
}
BASINS_INLINE double floor(double x) {
  return BASINS_MATH(floor)(x);
}
BASINS_INLINE float log2(float x) {
  return BASINS_MATH(log2f)(x);
}
BASINS_INLINE double log2(double x) {
  return BASINS_MATH(log2)(x);
}
BASINS_INLINE float exp2(float x) {
  return BASINS_MATH(exp2f)(x);
}
BASINS_INLINE double exp2(double x) {
  return BASINS_MATH(exp2)(x);
}

/// Within two units in the last place. Zero and infinity may give NaN.
BASINS_INLINE float reciprocal(float x) {
#ifdef __CUDA_ARCH__
  float result;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(x));
  return result;
#else
  return 1 / x;
#endif
}
BASINS_INLINE double reciprocal(double x) {
  return 1 / x;
}

/// table[index], for a whole index.
template <Plain Entry, Plain T>
BASINS_INLINE T looked_up(const Entry* table, T index) {
  return table[static_cast<int>(index)];
}

/// floor(log2 x) of a positive x, from its bits; -kMaxExponent - 1 at zero.
BASINS_INLINE float exponent_of(float x) {
  return static_cast<float>((same_bits<int>(x) >> 23) - 127);
}
BASINS_INLINE double exponent_of(double x) {
  return static_cast<double>(static_cast<int>(same_bits<long long>(x) >> 52) - 1023);
}

/// For whole exponents from -kMaxExponent - 1, which gives zero, to kMaxExponent + 1.
BASINS_INLINE float two_to(float exponent) {
  // The sum's lowest bits are the biased exponent; a conversion would take longer.
  return same_bits<float>(same_bits<unsigned>(exponent + (0x1p23F + 127)) << 23);
}
BASINS_INLINE double two_to(double exponent) {
  return same_bits<double>(same_bits<unsigned long long>(exponent + (0x1p52 + 1023)) << 52);
}

/// Good to about 1e-4, which is enough for shading, for positive normal numbers.
BASINS_INLINE float rough_log2(float x) {
#ifdef __CUDA_ARCH__
  return __log2f(x);
#else
  return log2(x);
#endif
}
BASINS_INLINE double rough_log2(double x) {
  const double exponent = exponent_of(x);
  return exponent + rough_log2(static_cast<float>(x * two_to(-exponent)));
}

/// The same truth in every lane.
template <class Real>
BASINS_INLINE MaskOf<Real> everywhere(BoolOf<Real> truth) {
  return Real(static_cast<ScalarOf<Real>>(truth)) > Real(0);
}

template <class Real>
BASINS_INLINE Real clamp(Real x, ScalarOf<Real> low, ScalarOf<Real> high) {
  return min(max(x, Real(low)), Real(high));
}

template <class Real>
BASINS_INLINE MaskOf<Real> is_finite(Real x) {
  return abs(x) <= Real(FormatOf<Real>::kLargest);
}

/// log2 of a norm that may be zero, for shading.
template <class Real>
BASINS_INLINE Real rough_log2_of_norm(Real value) {
  return rough_log2(max(value, Real(FormatOf<Real>::kTiny)));
}

template <int kValue>
struct Count {
  static constexpr int kCount = kValue;
};

template <int kFirst, int kLast, class Visitor>
BASINS_INLINE void bisect_count(int n, const Visitor& visit) {
  constexpr int kMiddle = (kFirst + kLast) / 2;
  if constexpr (kFirst == kLast) {
    visit(Count<kFirst>());
  } else if (n <= kMiddle) {
    bisect_count<kFirst, kMiddle>(n, visit);
  } else {
    bisect_count<kMiddle + 1, kLast>(n, visit);
  }
}

/// Calls visit(Count<n>) if n lies in [kFirst, kLast], and visit(Count<0>) otherwise.
template <int kFirst, int kLast, class Int, class Visitor>
BASINS_INLINE void with_known_count(Int n, const Visitor& visit) {
  if constexpr (kFirst <= kLast) {
    if (n >= kFirst && n <= kLast) {
      bisect_count<kFirst, kLast>(n, visit);
      return;
    }
  }
  visit(Count<0>());
}

}  // namespace basins::kernel
