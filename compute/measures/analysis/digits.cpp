#include "compute/measures/analysis/digits.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

namespace basins {
namespace {

/// The place of the first digit, or one off.
std::int64_t rough_place(const Ball& value) {
  return std::lround(value.log2_abs() * std::numbers::ln2 / std::numbers::ln10);
}

Decimal rounded_part(const arb_struct* part, std::int64_t last_known_place, int digits) {
  constexpr int kGuardDigits = 10;
  if (arf_is_zero(arb_midref(part)) != 0) {
    return {};
  }
  Ball value;
  acb_set_arb(value.get(), part);
  const std::int64_t place = std::max(rough_place(value) - digits - kGuardDigits, last_known_place);
  return DecimalComplex::from_ball(value, place).re.rounded_to_digits(digits);
}

DecimalComplex rounded(const Ball& value, std::int64_t last_known_place,
                       int digits = kPrintedDigits) {
  return {rounded_part(acb_realref(value.get()), last_known_place, digits),
          rounded_part(acb_imagref(value.get()), last_known_place, digits)};
}

/// After one Newton step, which doubles the 60 right bits. Empty where that would take long.
std::optional<Ball> refined(const Polynomial& polynomial, const Zero& root) {
  constexpr slong kWantedBits = 120;
  constexpr slong kMostBits = 8192;
  Ball z = midpoint(root.value);
  for (slong bits = 2 * kWantedBits; bits <= kMostBits; bits *= 2) {
    const Polynomial::Value value = polynomial.evaluate(z, bits);
    if (acb_is_zero(value.f.get()) != 0) {
      return z;
    }
    const Ball step = divide(value.f, value.derivative, bits);
    Ball next = subtract(z, multiply(step, Ball(root.multiplicity), bits), bits);
    if (acb_rel_accuracy_bits(next.get()) >= kWantedBits) {
      return next;
    }
  }
  return std::nullopt;
}

}  // namespace

DecimalComplex printed_digits(const Ball& value, int digits) {
  return rounded(value, std::numeric_limits<std::int64_t>::min(), digits);
}

DecimalComplex printed_digits(const Polynomial& polynomial, const Zero& root) {
  constexpr int kRefinedDigits = 31;
  if (!std::isfinite(root.value.log2_abs())) {
    return {};
  }
  const std::int64_t first_place = rough_place(root.value);
  const std::optional<Ball> better = refined(polynomial, root);
  return better ? rounded(*better, first_place - kRefinedDigits)
                : rounded(root.value, first_place - kPrintedDigits);
}

DecimalComplex brief_digits(const Ball& value, int digits) {
  const auto [re, im] = printed_digits(value);
  const Decimal& larger = re.log10_abs() > im.log10_abs() ? re : im;
  const std::int64_t place = larger.leading_place() - digits + 1;
  return {re.rounded_to_place(place), im.rounded_to_place(place)};
}

}  // namespace basins
