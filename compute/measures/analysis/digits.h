#pragma once

#include "base/decimal.h"
#include "compute/formulas/formula/formula.h"

namespace basins {

/// Enough to tell any two doubles apart.
inline constexpr int kPrintedDigits = 17;
inline constexpr int kMaxPrintedDigits = 10'000;

/// Each part of the midpoint, rounded to this many significant digits, for any exponent.
DecimalComplex printed_digits(const Ball& value, int digits = kPrintedDigits);

/// The midpoint with this many digits in its larger part, and the other part to the same place.
DecimalComplex brief_digits(const Ball& value, int digits);

/// printed_digits() for a root, which is refined first so that the digits of its smaller part are
/// right too. What lies below 1e-30 of its modulus is dropped.
DecimalComplex printed_digits(const Polynomial& polynomial, const Zero& root);

}  // namespace basins
