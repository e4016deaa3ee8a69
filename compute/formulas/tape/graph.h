#pragma once

#include <complex>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compute/formulas/syntax/expression.h"
#include "compute/formulas/tape/tape.h"

namespace basins {

inline constexpr std::size_t kMaxInstructions = 4000;

/// Throws the InputError for a tape that is past kMaxInstructions.
[[noreturn]] void refuse_long_tape();

/// A constant factor times a value that varies. The factor is only applied where it must be, so a
/// chain of constants costs one multiplication, and a sign none.
struct Term {
  struct Scale {
    /// Whole parts. They come from the rules of calculus, never from what was typed.
    std::complex<double> exact = 1;
    /// A node among the graph's constants, whose value must not matter to the code.
    std::optional<NodeId> opaque;

    bool operator==(const Scale&) const = default;
  };

  Scale scale{0, std::nullopt};
  /// Nothing for a constant.
  std::optional<ValueId> varying;

  static Term exactly(std::complex<double> value) { return {{value, std::nullopt}, std::nullopt}; }
  [[nodiscard]] bool is_zero() const { return scale.exact == 0.0; }
  [[nodiscard]] bool is_constant() const { return !varying; }
  bool operator==(const Term&) const = default;
};

/// Instructions in which equal ones are one, and beside them the constants that they use. Here a
/// kSlot holds a node of those, and kFurther is the `right`-th derivative of its `left`.
class Graph {
 public:
  Graph();

  [[nodiscard]] const Instruction& operator[](ValueId id) const { return code_[id]; }
  [[nodiscard]] std::size_t size() const { return code_.size(); }
  [[nodiscard]] const Expression& constants() const { return constants_; }
  /// The slot that holds 1.
  [[nodiscard]] ValueId one() const { return one_; }

  template <typename Number>
  Term number(const Number& value) {
    return {{1, constants_.add_number(value)}, std::nullopt};
  }
  /// Any operation on constants.
  Term fold(Operation operation, const Term& left = {}, const Term& right = {});
  Term state(int index);

  Term add(const Term& a, const Term& b);
  Term subtract(const Term& a, const Term& b) { return add(a, times(-1, b)); }
  Term multiply(const Term& a, const Term& b);
  Term times(std::complex<double> whole, const Term& a) {
    return multiply(Term::exactly(whole), a);
  }
  Term divide(const Term& a, const Term& b);
  Term reciprocal(const Term& a) { return divide(Term::exactly(1), a); }
  Term power(const Term& base, std::int64_t exponent);
  /// For kSin, kSinc and kPolynomial, any result by its index.
  Term function(TapeOp op, const Term& operand, int result = 0);

  /// See TapeOp::kWhere.
  Term where(const Term& value, const Term& test);
  Term conjugate(const Term& a);
  Term real_part(const Term& a);
  Term imaginary_part(const Term& a) { return real_part(times({0, -1}, a)); }

  /// The instruction that holds the term's value.
  ValueId value_of(const Term& term);
  /// The same value, with its factor applied.
  Term settled(const Term& term) { return {{}, value_of(term)}; }

 private:
  using Scale = Term::Scale;

  struct Hash {
    std::size_t operator()(const Instruction& instruction) const;
  };

  ValueId emit(TapeOp op, ValueId left, ValueId right = 0);
  void count_work();
  ValueId product(ValueId a, ValueId b);
  ValueId natural_power(ValueId base, std::int64_t exponent);

  NodeId node_of(const Scale& scale);
  NodeId combine(Operation operation, NodeId a, NodeId b);
  Scale product(const Scale& a, const Scale& b);
  Scale sum(const Scale& a, const Scale& b);
  Scale inverse(const Scale& scale);

  std::vector<Instruction> code_;
  std::unordered_map<Instruction, ValueId, Hash> ids_;
  /// By base, and then by exponent.
  std::map<ValueId, std::map<std::int64_t, ValueId>> powers_;
  Expression constants_;
  std::map<std::pair<double, double>, NodeId> exact_constants_;
  std::size_t work_ = 0;
  ValueId one_ = 0;
};

}  // namespace basins
