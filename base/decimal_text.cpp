// How Decimal and DecimalComplex are read and written.

#include <flint/fmpz.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <optional>

#include "base/decimal.h"
#include "base/errors.h"
#include "base/formatted.h"
#include "base/text.h"

namespace basins {
namespace {

class NumberReader {
 public:
  NumberReader(std::string_view text, std::string_view examples)
      : text_(text), examples_(examples) {}

  /// Moves past any one of the symbols, if it comes next after blanks.
  bool take(std::initializer_list<std::string_view> symbols) {
    skip_blanks();
    return take_adjacent(symbols);
  }

  /// -1 or 1, or 0 if there is none.
  int sign() {
    skip_blanks();
    return adjacent_sign();
  }

  /// Empty if no number begins here.
  std::optional<Decimal> magnitude() {
    skip_blanks();
    const std::size_t begin = at_;
    std::string all_digits(digits());
    const std::string_view fraction = take_decimal_mark(all_digits) ? digits() : "";
    all_digits += fraction;
    if (all_digits.empty()) {
      at_ = begin;
      return std::nullopt;
    }
    std::int64_t last_place = exponent() - std::ssize(fraction);
    all_digits.erase(0, all_digits.find_first_not_of('0'));
    if (all_digits.empty()) {
      return Decimal();
    }
    for (; all_digits.back() == '0'; all_digits.pop_back()) {
      ++last_place;
    }
    if (last_place < -kMaxDecimalPlaces ||
        last_place + std::ssize(all_digits) > kMaxDecimalPlaces) {
      throw InputError(formatted("{} has digits more than {} places from the decimal point",
                                 in_quotes(text_.substr(begin, at_ - begin)), kMaxDecimalPlaces),
                       TextSpan{begin, at_});
    }
    fmpz_t mantissa;
    fmpz_init(mantissa);
    fmpz_set_str(mantissa, all_digits.c_str(), 10);
    Decimal value(mantissa, last_place);
    fmpz_clear(mantissa);
    return value;
  }

  void expect_end() {
    skip_blanks();
    if (at_ < text_.size()) {
      fail();
    }
  }

  [[noreturn]] void fail() const {
    throw InputError(formatted("{} is not a number such as {}", in_quotes(text_), examples_),
                     TextSpan{at_, text_.size()});
  }

 private:
  void skip_blanks() {
    while (take_adjacent({" ", "\t", "\r", "\n", "\u00A0"})) {
    }
  }

  bool take_adjacent(std::initializer_list<std::string_view> symbols) {
    const auto* found = std::ranges::find_if(
        symbols, [&](std::string_view symbol) { return text_.substr(at_).starts_with(symbol); });
    if (found == symbols.end()) {
      return false;
    }
    at_ += found->size();
    return true;
  }

  /// A comma counts too, where it can part neither thousands nor the members of a list.
  bool take_decimal_mark(std::string_view whole) {
    if (take_adjacent({"."})) {
      return true;
    }
    const std::size_t comma = at_;
    if (whole.empty() || text_.find_first_of(".(") != std::string_view::npos ||
        !take_adjacent({","})) {
      return false;
    }
    const std::size_t following = digits().size();
    if (following == 3 && whole.size() <= 3 && whole.front() != '0') {
      throw InputError(
          formatted("the comma in {} could part thousands or decimals; use a point, or nothing",
                    in_quotes(text_)),
          TextSpan{comma, comma + 1});
    }
    at_ = following > 0 ? comma + 1 : comma;
    return following > 0;
  }

  int adjacent_sign() {
    if (take_adjacent({"-", "\u2212", "\u2013"})) {
      return -1;
    }
    return take_adjacent({"+"}) ? 1 : 0;
  }

  std::string_view digits() {
    const std::size_t begin = at_;
    at_ = std::min(text_.find_first_not_of("0123456789", begin), text_.size());
    return text_.substr(begin, at_ - begin);
  }

  std::int64_t exponent() {
    constexpr std::int64_t kSaturated = 1'000'000'000'000;
    if (!take_adjacent({"e", "E"})) {
      return 0;
    }
    const bool negative = adjacent_sign() < 0;
    const std::string_view written = digits();
    if (written.empty()) {
      fail();
    }
    std::int64_t value = 0;
    for (const char digit : written) {
      value = std::min(value * 10 + (digit - '0'), kSaturated);
    }
    return negative ? -value : value;
  }

  std::string_view text_;
  std::string_view examples_;
  std::size_t at_ = 0;
};

struct Term {
  Decimal value;
  bool imaginary = false;
};

/// "2", "2i", "2*i", "i", "i2" or "i*2", after its sign.
Term read_term(NumberReader& reader, int sign) {
  const auto take_unit = [&] { return reader.take({"i", "j", "I", "J"}); };
  const bool unit_first = take_unit();
  bool product = unit_first && reader.take({"*"});
  const std::optional<Decimal> magnitude = reader.magnitude();
  if (!magnitude && (product || !unit_first)) {
    reader.fail();
  }
  product = !unit_first && reader.take({"*"});
  const bool imaginary = unit_first || take_unit();
  if (product && !imaginary) {
    reader.fail();
  }
  const Decimal value = magnitude.value_or(Decimal::power_of_ten(0));
  return {sign < 0 ? -value : value, imaginary};
}

}  // namespace

Decimal Decimal::parse(std::string_view text) {
  NumberReader reader(text, "2, -0.5 or 1e-30");
  const int sign = reader.sign();
  const std::optional<Decimal> magnitude = reader.magnitude();
  if (!magnitude) {
    reader.fail();
  }
  reader.expect_end();
  return sign < 0 ? -*magnitude : *magnitude;
}

std::string Decimal::to_string() const {
  constexpr std::int64_t kMostPaddingZeros = 6;
  std::string digits(fmpz_sizeinbase(&mantissa_, 10) + 2, '\0');
  fmpz_get_str(digits.data(), 10, &mantissa_);
  digits.resize(std::strlen(digits.c_str()));
  const std::string minus = sign() < 0 ? "-" : "";
  digits.erase(0, minus.size());

  const std::int64_t before_point = std::ssize(digits) + exponent_;
  if (exponent_ > kMostPaddingZeros || before_point <= -kMostPaddingZeros) {
    if (digits.size() > 1) {
      digits.insert(1, ".");
    }
    return formatted("{}{}e{}", minus, digits, before_point - 1);
  }
  if (exponent_ >= 0) {
    return minus + digits + std::string(exponent_, '0');
  }
  if (before_point > 0) {
    return minus + digits.insert(before_point, ".");
  }
  return minus + "0." + std::string(-before_point, '0') + digits;
}

int parse_whole_number(std::string_view text) {
  const Decimal number = Decimal::parse(text);
  if (number.exponent() < 0) {
    throw InputError(in_quotes(text) + " is not a whole number");
  }
  const double value = number.to_double();
  if (std::abs(value) > std::numeric_limits<int>::max()) {
    throw InputError(in_quotes(text) + " is too large");
  }
  return static_cast<int>(value);
}

DecimalComplex DecimalComplex::parse(std::string_view text) {
  NumberReader reader(text, "2, 1e-30 or -0.5+0.866i");
  const bool bracketed = reader.take({"("});
  const Term first = read_term(reader, reader.sign());
  DecimalComplex number;
  (first.imaginary ? number.im : number.re) = first.value;
  if (int sign = reader.sign(); sign != 0) {
    // Programs print "1+-2i".
    sign *= reader.sign() < 0 ? -1 : 1;
    const Term second = read_term(reader, sign);
    if (second.imaginary == first.imaginary) {
      reader.fail();
    }
    (second.imaginary ? number.im : number.re) = second.value;
  }
  if (bracketed && !reader.take({")"})) {
    reader.fail();
  }
  reader.expect_end();
  return number;
}

std::string DecimalComplex::to_string() const {
  if (im.sign() == 0) {
    return re.to_string();
  }
  if (re.sign() == 0) {
    return im.to_string() + "i";
  }
  return formatted("{}{}{}i", re.to_string(), im.sign() > 0 ? "+" : "", im.to_string());
}

std::optional<int> number_after(std::string_view word, std::string_view text) {
  if (!lowered(text).starts_with(word)) {
    return std::nullopt;
  }
  const std::string_view number = trimmed(text.substr(word.size()));
  const bool is_number =
      !number.empty() && number.find_first_not_of("0123456789") == std::string_view::npos;
  return is_number ? std::optional(parse_whole_number(number)) : std::nullopt;
}

}  // namespace basins
