#pragma once

// The kernel's lane type on the CPU (see compute/kernel/scalar.h), for the one instruction set that
// the including file is compiled for.

#include <hwy/highway.h>
// These need highway.h first.
#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/contrib/math/math-inl.h>

#include "compute/kernel/scalar.h"

namespace basins::kernel {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A step is one long chain of dependent operations; several vectors at once fill its gaps.
inline constexpr int kVectors = BASINS_VECTORS;

/// Applies an operation on vectors to each part of its operands.
template <class Result, class Operation, class... Operands>
BASINS_INLINE Result by_parts(const Operation& operation, const Operands&... operands) {
  Result result;
  for (int part = 0; part < kVectors; ++part) {
    result.parts[part] = operation(operands.parts[part]...);
  }
  return result;
}

#define BASINS_BY_PARTS(Result, expression, ...) \
  by_parts<Result>([](auto... x) __attribute__((always_inline)) { return expression; }, __VA_ARGS__)

template <class Scalar>
struct LaneMask {
  using Tag = hn::ScalableTag<Scalar>;
  using Self = LaneMask;

  hn::Mask<Tag> parts[kVectors];

  BASINS_INLINE friend Self operator&&(Self a, Self b) {
    return BASINS_BY_PARTS(Self, hn::And(x...), a, b);
  }
  BASINS_INLINE friend Self operator||(Self a, Self b) {
    return BASINS_BY_PARTS(Self, hn::Or(x...), a, b);
  }
  BASINS_INLINE friend Self operator!(Self a) { return BASINS_BY_PARTS(Self, hn::Not(x...), a); }

  BASINS_INLINE friend bool any(Self mask) {
    auto merged = mask.parts[0];
    for (int part = 1; part < kVectors; ++part) {
      merged = hn::Or(merged, mask.parts[part]);
    }
    return !hn::AllFalse(Tag(), merged);
  }
};

template <class Scalar>
struct Lanes {
  using Tag = hn::ScalableTag<Scalar>;
  using Self = Lanes;
  using Mask = LaneMask<Scalar>;
  static constexpr int kPerVector = static_cast<int>(hn::MaxLanes(Tag()));
  static constexpr int kCount = kVectors * kPerVector;

  hn::Vec<Tag> parts[kVectors];

  Lanes() = default;

  template <class Number>
  BASINS_INLINE explicit Lanes(Number value) {
    for (auto& part : parts) {
      part = hn::Set(Tag(), static_cast<Scalar>(value));
    }
  }

  BASINS_INLINE static Self load(const Scalar* values) {
    Self lanes;
    for (int part = 0; part < kVectors; ++part) {
      lanes.parts[part] = hn::LoadU(Tag(), values + part * kPerVector);
    }
    return lanes;
  }

  BASINS_INLINE void store(Scalar* values) const {
    for (int part = 0; part < kVectors; ++part) {
      hn::StoreU(parts[part], Tag(), values + part * kPerVector);
    }
  }

  /// Stores table[lane], each lane being cut to a whole number.
  BASINS_INLINE void store_looked_up(const unsigned* table, unsigned* values) const {
    const hn::Rebind<int, Tag> indices;
    const hn::Rebind<unsigned, Tag> entries;
    for (int part = 0; part < kVectors; ++part) {
      hn::VFromD<decltype(indices)> index;
      if constexpr (sizeof(Scalar) == sizeof(int)) {
        index = hn::ConvertInRangeTo(indices, parts[part]);
      } else {
        index = hn::DemoteInRangeTo(indices, parts[part]);
      }
      hn::StoreU(hn::GatherIndex(entries, table, index), entries, values + part * kPerVector);
    }
  }

  // One operation a line reads best as a table.
  // clang-format off
  BASINS_INLINE friend Self operator+(Self a, Self b)  { return BASINS_BY_PARTS(Self, hn::Add(x...), a, b); }
  BASINS_INLINE friend Self operator-(Self a, Self b)  { return BASINS_BY_PARTS(Self, hn::Sub(x...), a, b); }
  BASINS_INLINE friend Self operator*(Self a, Self b)  { return BASINS_BY_PARTS(Self, hn::Mul(x...), a, b); }
  BASINS_INLINE friend Self operator/(Self a, Self b)  { return BASINS_BY_PARTS(Self, hn::Div(x...), a, b); }
  BASINS_INLINE friend Self operator-(Self a)          { return BASINS_BY_PARTS(Self, hn::Neg(x...), a); }
  BASINS_INLINE friend Mask operator<(Self a, Self b)  { return BASINS_BY_PARTS(Mask, hn::Lt(x...), a, b); }
  BASINS_INLINE friend Mask operator<=(Self a, Self b) { return BASINS_BY_PARTS(Mask, hn::Le(x...), a, b); }
  BASINS_INLINE friend Mask operator>(Self a, Self b)  { return BASINS_BY_PARTS(Mask, hn::Gt(x...), a, b); }
  BASINS_INLINE friend Mask operator>=(Self a, Self b) { return BASINS_BY_PARTS(Mask, hn::Ge(x...), a, b); }
  BASINS_INLINE friend Mask operator==(Self a, Self b) { return BASINS_BY_PARTS(Mask, hn::Eq(x...), a, b); }
  BASINS_INLINE friend Self min(Self a, Self b)        { return BASINS_BY_PARTS(Self, hn::Min(x...), a, b); }
  BASINS_INLINE friend Self max(Self a, Self b)        { return BASINS_BY_PARTS(Self, hn::Max(x...), a, b); }
  BASINS_INLINE friend Self abs(Self a)                { return BASINS_BY_PARTS(Self, hn::Abs(x...), a); }
  BASINS_INLINE friend Self floor(Self a)              { return BASINS_BY_PARTS(Self, hn::Floor(x...), a); }
  BASINS_INLINE friend Self exponent_of(Self a)        { return BASINS_BY_PARTS(Self, hn::GetExponent(x...), a); }
  BASINS_INLINE friend Self log2(Self a)               { return BASINS_BY_PARTS(Self, hn::CallLog2(Tag(), x...), a); }
  BASINS_INLINE friend Self exp2(Self a)               { return BASINS_BY_PARTS(Self, hn::CallExp2(Tag(), x...), a); }
  BASINS_INLINE friend Self rough_log2(Self a)         { return BASINS_BY_PARTS(Self, hn::FastLog2<false>(Tag(), x...), a); }
  // clang-format on

  BASINS_INLINE friend Self select(Mask mask, Self yes, Self no) {
    return BASINS_BY_PARTS(Self, hn::IfThenElse(x...), mask, yes, no);
  }

  BASINS_INLINE friend Self mul_add(Self a, Self b, Self c) {
    return BASINS_BY_PARTS(Self, hn::MulAdd(x...), a, b, c);
  }

  BASINS_INLINE friend Self mul_subtract_from(Self a, Self b, Self c) {
    return BASINS_BY_PARTS(Self, hn::NegMulAdd(x...), a, b, c);
  }

  BASINS_INLINE friend Self reciprocal(Self a) {
    // A 512-bit division takes as long as twenty multiplications.
    if constexpr (HWY_TARGET <= HWY_AVX3 && sizeof(Scalar) == sizeof(float)) {
      const Self guess = BASINS_BY_PARTS(Self, hn::ApproximateReciprocal(x...), a);
      return mul_add(guess, mul_subtract_from(a, guess, Self(1)), guess);
    } else {
      return Self(1) / a;
    }
  }

  BASINS_INLINE friend Self two_to(Self exponent) {
    // The sum's lowest bits are the biased exponent.
    constexpr Scalar kShifter = hwy::MantissaEnd<Scalar>() + Format<Scalar>::kMaxExponent + 1;
    using Bits = hn::RebindToUnsigned<Tag>;
    return BASINS_BY_PARTS(
        Self,
        hn::BitCast(Tag(), hn::ShiftLeft<hwy::MantissaBits<Scalar>()>(hn::BitCast(Bits(), x...))),
        exponent + Self(kShifter));
  }
};

#undef BASINS_BY_PARTS

}  // namespace HWY_NAMESPACE

template <class Element>
struct LaneTraits<HWY_NAMESPACE::Lanes<Element>> {
  using Scalar = Element;
  using Mask = HWY_NAMESPACE::LaneMask<Element>;
};

}  // namespace basins::kernel
