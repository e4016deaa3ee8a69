#pragma once

// The kernel's lane type for shaders (see compute/kernel/scalar.h). This header must come before
// any of the kernel's, since it gives their control flow another meaning.

#ifdef BASINS_IF
#error "include traced.h before the kernel"
#endif

// NOLINTBEGIN(*-macro-parentheses)
#define BASINS_JOINED(a, b) a##b
#define BASINS_NUMBERED(name, number) BASINS_JOINED(name, number)
#define BASINS_TRACED_IF(branch, condition)                      \
  for (basins::shader::Branch branch(condition); branch.next();) \
    if (branch.is_first())
#define BASINS_TRACED_FOR(loop, start, condition, step) \
  if (start; true)                                      \
    for (basins::shader::Loop loop(true); loop.next() && loop.holds(condition); step)
#define BASINS_TRACED_LOOP(loop) for (basins::shader::Loop loop(false); loop.next();)
// NOLINTEND(*-macro-parentheses)

#define BASINS_IF(condition) BASINS_TRACED_IF(BASINS_NUMBERED(branch, __LINE__), condition)
#define BASINS_FOR(start, condition, step) \
  BASINS_TRACED_FOR(BASINS_NUMBERED(loop, __LINE__), start, condition, step)
#define BASINS_LOOP() BASINS_TRACED_LOOP(BASINS_NUMBERED(loop, __LINE__))

#include <concepts>
#include <functional>
#include <limits>
#include <string>
#include <type_traits>

#include "base/formatted.h"
#include "compute/backends/shader/trace.h"
#include "compute/kernel/program.h"

namespace basins::shader {

template <class T>
concept Literal = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// Enums are ints.
template <class T>
inline constexpr std::string_view kTypeName = std::same_as<T, float>      ? "float"
                                              : std::same_as<T, double>   ? "double"
                                              : std::same_as<T, bool>     ? "bool"
                                              : std::same_as<T, unsigned> ? "uint"
                                                                          : "int";

template <class T>
std::string literal(T number) {
  if constexpr (std::floating_point<T>) {
    return formatted("({:.{}e}{})", number, std::numeric_limits<T>::max_digits10 - 1,
                     std::same_as<T, double> ? "lf" : "");
  } else if constexpr (std::same_as<T, bool>) {
    return number ? "true" : "false";
  } else if constexpr (std::same_as<T, unsigned>) {
    return std::to_string(number) + "u";
  } else {
    return "(" + std::to_string(static_cast<int>(number)) + ")";
  }
}

/// A number, a truth or an enum of a shader. Operations on whole numbers and truths that are
/// constant are done at once, so that loops over them unroll.
template <class T>
class Traced : public Variable {
 public:
  using Self = Traced;
  using Mask = Traced<bool>;

  Traced() : Traced(T()) {}

  template <Literal Other>
  Traced(Other number) : Variable(constant_id(static_cast<T>(number))) {}

  template <class Other>
  explicit Traced(const Traced<Other>& other)
      : Traced(other.value().constant ? Traced(static_cast<Other>(*other.value().constant))
                                      : of(std::string(kTypeName<T>) + "($0)", other)) {}

  /// Something that the shader declares, and that is not NaN.
  static Traced named(std::string text) {
    return Traced(Variable(Trace::current().leaf({kTypeName<T>, std::move(text)})));
  }

  /// See Trace::define().
  template <class... Operand>
  static Traced of(std::string_view pattern, const Operand&... operands) {
    return Traced(Variable(Trace::current().define(kTypeName<T>, pattern, {operands.id()...})));
  }

  [[nodiscard]] bool is(T number) const { return value().constant == as_double(number); }

  // One operation a line reads best as a table.
  // clang-format off
  friend Self operator+(const Self& a, const Self& b)  { return combine("$0 + $1", a, b, std::plus()); }
  friend Self operator-(const Self& a, const Self& b)  { return combine("$0 - $1", a, b, std::minus()); }
  friend Self operator*(const Self& a, const Self& b)  { return combine("$0 * $1", a, b, std::multiplies()); }
  friend Self operator/(const Self& a, const Self& b)  { return combine("$0 / $1", a, b, std::divides()); }
  friend Self operator%(const Self& a, const Self& b)  { return combine("$0 % $1", a, b, std::modulus()); }
  friend Self operator&(const Self& a, const Self& b)  { return of("$0 & $1", a, b); }
  friend Self operator<<(const Self& a, const Self& b) { return of("$0 << $1", a, b); }
  friend Self operator>>(const Self& a, const Self& b) { return of("$0 >> $1", a, b); }
  friend Self operator-(const Self& a)                 { return of("-$0", a); }
  friend Mask operator<(const Self& a, const Self& b)  { return compare("$0 < $1", a, b, std::less()); }
  friend Mask operator<=(const Self& a, const Self& b) { return compare("$0 <= $1", a, b, std::less_equal()); }
  friend Mask operator==(const Self& a, const Self& b) { return compare("$0 == $1", a, b, std::equal_to()); }
  friend Mask operator>(const Self& a, const Self& b)  { return b < a; }
  friend Mask operator>=(const Self& a, const Self& b) { return b <= a; }
  friend Mask operator!=(const Self& a, const Self& b) { return !(a == b); }
  friend Self operator&&(const Self& a, const Self& b) { return a.is(false) || b.is(true) ? a : b.is(false) || a.is(true) ? b : of("$0 && $1", a, b); }
  friend Self operator||(const Self& a, const Self& b) { return a.is(true) || b.is(false) ? a : b.is(true) || a.is(false) ? b : of("$0 || $1", a, b); }
  friend Self operator!(const Self& a)                 { return a.value().constant ? Self(a.is(false)) : of("!$0", a); }
  friend Self any(const Self& mask)                    { return mask; }
  friend Self min(const Self& a, const Self& b)        { return of("min($0, $1)", a, b); }
  friend Self max(const Self& a, const Self& b)        { return of("max($0, $1)", a, b); }
  friend Self abs(const Self& a)                       { return of("abs($0)", a); }
  friend Self floor(const Self& a)                     { return of("floor($0)", a); }
  friend Self sqrt(const Self& a)                      { return of("sqrt($0)", a); }
  friend Self reciprocal(const Self& a)                { return 1 / a; }

  Self& operator+=(const Self& other) { return *this = *this + other; }
  Self& operator/=(const Self& other) { return *this = *this / other; }
  Self& operator|=(const Self& other) { return *this = of(std::same_as<T, bool> ? "$0 || $1" : "$0 | $1", *this, other); }
  Self& operator++()                  { return *this += 1; }
  Self& operator--()                  { return *this = *this - 1; }
  // clang-format on

  friend Self mul_add(const Self& a, const Self& b, const Self& c) {
    return of("fma($0, $1, $2)", kept(a), kept(b), kept(c));
  }
  friend Self mul_subtract_from(const Self& a, const Self& b, const Self& c) {
    return of("fma(-$0, $1, $2)", kept(a), kept(b), kept(c));
  }

  friend Self select(const Mask& mask, const Self& yes, const Self& no) {
    if (mask.value().constant || yes.id() == no.id()) {
      return mask.is(true) ? yes : no;
    }
    return of("$0 ? $1 : $2", mask, yes, no);
  }

 private:
  explicit Traced(const Variable& variable) : Variable(variable) {}

  static double as_double(T number) {
    if constexpr (std::floating_point<T>) {
      return number;
    } else {
      return static_cast<double>(static_cast<long long>(number));
    }
  }

  static ValueId constant_id(T number) {
    return Trace::current().leaf({kTypeName<T>, literal(number), as_double(number)});
  }

  /// The kernel passes NaN on by x * 0, and clears a sign by x + 0. A driver would drop both if it
  /// saw the 0.
  static Self kept(const Self& operand) {
    return std::floating_point<T> && operand.is(0) ? named(std::string(kTypeName<T>) + "(zero)")
                                                   : operand;
  }

  template <class Operation>
  static Self combine(std::string_view pattern, const Self& a, const Self& b, Operation operation) {
    if constexpr (std::integral<T>) {
      if (a.value().constant && b.value().constant) {
        return operation(static_cast<T>(*a.value().constant), static_cast<T>(*b.value().constant));
      }
    }
    return of(pattern, kept(a), kept(b));
  }

  /// GLSL leaves comparisons with NaN open, and NVIDIA's driver takes !(a < b) for a >= b.
  template <class Operation>
  static Mask compare(std::string pattern, const Self& a, const Self& b, Operation operation) {
    if (a.value().constant && b.value().constant) {
      return operation(*a.value().constant, *b.value().constant);
    }
    pattern += a.value().may_be_nan ? " && !isnan($0)" : "";
    pattern += b.value().may_be_nan ? " && !isnan($1)" : "";
    return Mask::of(pattern, a, b);
  }
};

using Bool = Traced<bool>;
using Int = Traced<int>;
using Unsigned = Traced<unsigned>;

template <>
class Traced<kernel::Table> {
 public:
  Int first;
  Int count;
};

inline bool loop_continues(const Bool& condition) {
  Trace::current().break_unless(condition);
  return true;
}

template <class T>
auto choose(const Bool& truth, const T& yes, const T& no) {
  if constexpr (Literal<T>) {
    return select(truth, Traced<T>(yes), Traced<T>(no));
  } else {
    return select(truth, yes, no);
  }
}

/// Into an array that the shader only reads. In `pattern`, $0 is an element's index, and $1 that of
/// a part of a complex number or of a light.
template <class Element>
struct Pointer {
  std::string pattern;
  Int first;

  Pointer operator+(const Int& offset) const { return {pattern, first + offset}; }

  Element operator[](const Int& offset) const {
    const Int index = first + offset;
    const auto part = [&]<class Part>(const Part* /*type*/, int k) {
      return Part::of(pattern, index, Int(k));
    };
    const Element zero{};
    if constexpr (requires { zero.re; }) {
      return {part(&zero.re, 0), part(&zero.im, 1)};
    } else if constexpr (requires { zero.red; }) {
      return {part(&zero.red, 0), part(&zero.green, 1), part(&zero.blue, 2)};
    } else {
      return part(&zero, 0);
    }
  }
};

template <class Entry, class T>
Traced<T> looked_up(const Pointer<Traced<Entry>>& table, const Traced<T>& index) {
  return Traced<T>(table[Int(index)]);
}

}  // namespace basins::shader

template <class T>
struct basins::kernel::LaneTraits<basins::shader::Traced<T>> {
  using Scalar = shader::Traced<T>;
  using Mask = shader::Bool;
};

template <class Number>
struct basins::kernel::ScalarTraits<basins::shader::Traced<Number>> {
  using BuiltIn = Number;
  template <class T>
  using Uniform = shader::Traced<T>;
  template <class T>
  using Pointer = shader::Pointer<T>;
  template <class T, int kCount>
  using Array = shader::Pointer<T>;
};
