#pragma once

// The kernel's lane type on the CPU (see compute/kernel/scalar.h), for the one instruction set that
// the including file is compiled for.

#include <hwy/highway.h>
// These need highway.h first.
#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/contrib/math/math-inl.h>

#include "compute/kernel/complex.h"

namespace basins::kernel {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <int kPart, class Result, class Operation, class... Operands>
BASINS_INLINE void fill_parts(Result& result, const Operation& operation,
                              const Operands&... operands) {
  // With a loop here, GCC would leave the vectors in memory.
  result.parts[kPart] = operation(operands.parts[kPart]...);
  if constexpr (kPart + 1 < Result::kParts) {
    fill_parts<kPart + 1>(result, operation, operands...);
  }
}

/// Applies an operation on vectors to each part of its operands.
template <class Result, class Operation, class... Operands>
BASINS_INLINE Result by_parts(const Operation& operation, const Operands&... operands) {
  Result result;
  fill_parts<0>(result, operation, operands...);
  return result;
}

#define BASINS_BY_PARTS(Result, expression, ...) \
  by_parts<Result>([](auto... x) BASINS_LAMBDA { return expression; }, __VA_ARGS__)

template <class Scalar, int kVectors>
struct LaneMask {
  static constexpr int kParts = kVectors;
  static_assert(kVectors == 2 || kVectors == 4);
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
    auto merged = hn::Or(mask.parts[0], mask.parts[1]);
    if constexpr (kVectors == 4) {
      merged = hn::Or(merged, hn::Or(mask.parts[2], mask.parts[3]));
    }
    return !hn::AllFalse(Tag(), merged);
  }

  BASINS_INLINE friend int count_of(Self mask) {
    int count = 0;
    for (const auto part : mask.parts) {
      count += static_cast<int>(hn::CountTrue(Tag(), part));
    }
    return count;
  }
};

/// A step is one long chain of dependent operations, and further vectors fill its gaps. Two fit the
/// registers; the interpreter, whose values lie in memory anyway, gains from four.
template <class Scalar, int kVectors = 2>
struct Lanes {
  static constexpr int kParts = kVectors;
  using Tag = hn::ScalableTag<Scalar>;
  using Bits = hn::RebindToUnsigned<Tag>;
  using Self = Lanes;
  using Mask = LaneMask<Scalar, kVectors>;
  static constexpr int kMantissaBits = hwy::MantissaBits<Scalar>();
  static constexpr int kPerVector = static_cast<int>(hn::MaxLanes(Tag()));
  static constexpr int kCount = kVectors * kPerVector;

  hn::Vec<Tag> parts[kVectors];

  Lanes() = default;

  template <class Number>
  BASINS_INLINE explicit Lanes(Number value) {
    fill_parts<0>(*this,
                  [value]() BASINS_LAMBDA { return hn::Set(Tag(), static_cast<Scalar>(value)); });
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

  BASINS_INLINE friend Self looked_up(const float* table, Self index) {
    const hn::Rebind<int, Tag> indices;
    const hn::Rebind<float, Tag> entries;
    const auto on_part = [&](auto part) BASINS_LAMBDA {
      if constexpr (sizeof(Scalar) == sizeof(float)) {
        return hn::GatherIndex(entries, table, hn::ConvertInRangeTo(indices, part));
      } else {
        return hn::PromoteTo(Tag(),
                             hn::GatherIndex(entries, table, hn::DemoteInRangeTo(indices, part)));
      }
    };
    return by_parts<Self>(on_part, index);
  }

  BASINS_INLINE friend Self looked_up(const double* table, Self index)
    requires(sizeof(Scalar) == sizeof(double))
  {
    const hn::Rebind<int, Tag> halves;
    const hn::RebindToSigned<Tag> indices;
    const auto on_part = [&](auto part) BASINS_LAMBDA {
      return hn::GatherIndex(Tag(), table,
                             hn::PromoteTo(indices, hn::DemoteInRangeTo(halves, part)));
    };
    return by_parts<Self>(on_part, index);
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
  BASINS_INLINE friend Self sqrt(Self a)               { return BASINS_BY_PARTS(Self, hn::Sqrt(x...), a); }
  BASINS_INLINE friend Self atan2(Self b, Self a)      { return BASINS_BY_PARTS(Self, hn::CallAtan2(Tag(), x...), b, a); }
  // clang-format on

  // Highway's functions hold within a range only. These make them hold everywhere.

  /// Below 0, log(1 + a) = -log(1 - a / (1 + a)).
  BASINS_INLINE friend Self log1p(Self a) {
    const Mask is_negative = a < Self(0);
    const Self positive = select(is_negative, -a / (Self(1) + a), a);
    const Self size = BASINS_BY_PARTS(Self, hn::CallLog1p(Tag(), x...), positive);
    return select(is_negative, -size, size);
  }

  BASINS_INLINE friend Self exp(Self a) {
    return overflowing(a, BASINS_BY_PARTS(Self, hn::CallExp(Tag(), x...), a));
  }

  BASINS_INLINE friend Self expm1(Self a) {
    return overflowing(a, BASINS_BY_PARTS(Self, hn::CallExpm1(Tag(), x...), a));
  }

  BASINS_INLINE static Self overflowing(Self argument, Self result) {
    constexpr Scalar kGreatest = sizeof(Scalar) == sizeof(float) ? 87 : 706;
    return select(argument < Self(kGreatest), result, argument * Self(Format<Scalar>::kLargest));
  }

  BASINS_INLINE friend Self log(Self a) {
    const Self usual = BASINS_BY_PARTS(Self, hn::CallLog(Tag(), x...), a);
    return select(a > Self(0) && is_finite(a), usual, (a - Self(1)) / Self(0));
  }

  BASINS_INLINE friend Complex<Self> unit_at_angle(Self angle) {
    constexpr double kTurn = 6.283185307179586;
    const Self turns = BASINS_BY_PARTS(Self, hn::Round(x...), angle * Self(1 / kTurn));
    const Self rest = mul_subtract_from(turns, Self(kTurn), angle);
    // Of a huge angle nothing is known, and the rest may be anything.
    const Self reduced = mul_add(angle, Self(0), clamp(rest, -4, 4));
    Complex<Self> unit;
    for (int part = 0; part < kVectors; ++part) {
      hn::CallSinCos(Tag(), reduced.parts[part], unit.im.parts[part], unit.re.parts[part]);
    }
    return {mul_add(angle, Self(0), unit.re), mul_add(angle, Self(0), unit.im)};
  }

  BASINS_INLINE friend Self inverse_binade(Self a) {
    return with_bits(a, [](auto bits) BASINS_LAMBDA {
      constexpr auto kField = hwy::ExponentMask<Scalar>();
      constexpr auto kTop = kField - hwy::MantissaMask<Scalar>() - 1;
      return hn::Sub(hn::Set(Bits(), kTop), hn::And(bits, hn::Set(Bits(), kField)));
    });
  }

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
    // On some processors a wide division takes as long as twenty multiplications.
    if constexpr (HWY_TARGET <= HWY_AVX2 && sizeof(Scalar) == sizeof(float)) {
      const Self guess = BASINS_BY_PARTS(Self, hn::ApproximateReciprocal(x...), a);
      return mul_add(guess, mul_subtract_from(a, guess, Self(1)), guess);
    } else {
      return Self(1) / a;
    }
  }

  BASINS_INLINE friend Self two_to(Self exponent) {
    // The sum's lowest bits are the biased exponent.
    constexpr Scalar kShifter = hwy::MantissaEnd<Scalar>() + Format<Scalar>::kMaxExponent + 1;
    return with_bits(exponent + Self(kShifter),
                     [](auto bits) BASINS_LAMBDA { return hn::ShiftLeft<kMantissaBits>(bits); });
  }

  template <class Operation>
  BASINS_INLINE static Self with_bits(Self a, const Operation& operation) {
    const auto on_part = [&](auto part) BASINS_LAMBDA {
      return hn::BitCast(Tag(), operation(hn::BitCast(Bits(), part)));
    };
    return by_parts<Self>(on_part, a);
  }
};

#undef BASINS_BY_PARTS

}  // namespace HWY_NAMESPACE

template <class Element, int kVectors>
struct LaneTraits<HWY_NAMESPACE::Lanes<Element, kVectors>> {
  using Scalar = Element;
  using Mask = HWY_NAMESPACE::LaneMask<Element, kVectors>;
};

}  // namespace basins::kernel
