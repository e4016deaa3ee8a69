#pragma once

#include <compare>
#include <complex>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/ball.h"

namespace basins {

/// A number that is read may have digits up to this many places on either side of the point.
/// This bounds the length of every exact sum.
inline constexpr std::int64_t kMaxDecimalPlaces = 50000;

/// An exact decimal number of any length and exponent. Views and typed numbers are kept in this
/// form, so that text goes in and comes out with the same digits.
class Decimal {
 public:
  Decimal() = default;
  /// The shortest decimal that reads back as this finite double.
  explicit Decimal(double value);
  /// mantissa * 10^exponent.
  Decimal(const fmpz* mantissa, std::int64_t exponent);
  Decimal(const Decimal& other);
  Decimal(Decimal&& other) noexcept;
  Decimal& operator=(Decimal other) noexcept;
  ~Decimal();

  /// Reads "-12.5", ".5", "1e-1000" and the like, in any locale. Throws InputError.
  static Decimal parse(std::string_view text);
  static Decimal power_of_ten(std::int64_t exponent);

  /// Every digit; with an exponent where that is easier to read. parse() reads it back.
  [[nodiscard]] std::string to_string() const;
  /// Zero or infinite outside the range of double.
  [[nodiscard]] double to_double() const;
  [[nodiscard]] Ball to_ball(slong bits) const;
  /// log10 of the absolute value, for any exponent; minus infinity at zero.
  [[nodiscard]] double log10_abs() const;
  [[nodiscard]] int sign() const;
  /// The place of the first digit: 0 for 5, -2 for 0.05. Zero for zero.
  [[nodiscard]] std::int64_t leading_place() const;

  /// The nearest multiple of 10^exponent.
  [[nodiscard]] Decimal rounded_to_place(std::int64_t exponent) const;
  [[nodiscard]] Decimal rounded_to_digits(int significant_digits) const;

  // Exact arithmetic.
  friend Decimal operator+(const Decimal& a, const Decimal& b);
  friend Decimal operator-(const Decimal& a, const Decimal& b);
  friend Decimal operator*(const Decimal& a, const Decimal& b);
  friend Decimal operator-(const Decimal& a);
  friend bool operator==(const Decimal& a, const Decimal& b);
  friend std::strong_ordering operator<=>(const Decimal& a, const Decimal& b);

  /// a / b, also where a and b lie outside the range of double.
  friend double ratio(const Decimal& a, const Decimal& b);

  /// The value is mantissa() * 10^exponent(); the mantissa has no trailing zero.
  [[nodiscard]] const fmpz* mantissa() const { return &mantissa_; }
  [[nodiscard]] std::int64_t exponent() const { return exponent_; }

 private:
  void drop_trailing_zeros();

  fmpz mantissa_ = 0;
  std::int64_t exponent_ = 0;
};

/// Reads "200", "1e6" and the like. Throws InputError.
int parse_whole_number(std::string_view text);

/// The N of a text such as "root 2" or "Root2", where `word` is "root". Throws InputError.
std::optional<int> number_after(std::string_view word, std::string_view text);

struct DecimalComplex {
  Decimal re;
  Decimal im;

  /// Reads "1", "-0.5+0.866i", "2j", "-i", "1e-3 - 4 I" and the like. Throws InputError.
  static DecimalComplex parse(std::string_view text);
  /// The midpoint of `value`, each part rounded to the nearest multiple of 10^exponent.
  static DecimalComplex from_ball(const Ball& value, std::int64_t exponent);

  /// Such as "-0.5+0.866i"; a part that is zero is left out.
  [[nodiscard]] std::string to_string() const;
  [[nodiscard]] std::complex<double> to_complex() const;
  [[nodiscard]] Ball to_ball(slong bits) const;

  bool operator==(const DecimalComplex&) const = default;
};

DecimalComplex operator+(const DecimalComplex& a, const DecimalComplex& b);
DecimalComplex operator-(const DecimalComplex& a, const DecimalComplex& b);

}  // namespace basins
