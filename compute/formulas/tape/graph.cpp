#include "compute/formulas/tape/graph.h"

#include <algorithm>
#include <cmath>

#include "base/formatted.h"

namespace basins {
namespace {

/// Products of two whole numbers up to this size are exact in double.
constexpr double kMaxExact = 1 << 24;

bool is_negative(const Term& term) {
  const std::complex<double> factor = term.scale.exact;
  return factor.real() < 0 || (factor.real() == 0 && factor.imag() < 0);
}

Term negated(Term term) {
  term.scale.exact = -term.scale.exact;
  return term;
}

}  // namespace

void refuse_long_tape() {
  throw InputError(
      formatted("One step of this method on this formula takes more than {} "
                "operations. Shorten the formula, or use fewer derivatives.",
                kMaxInstructions));
}

std::size_t Graph::Hash::operator()(const Instruction& instruction) const {
  constexpr std::size_t kPrime = 1'000'003;
  return (((instruction.left * kPrime) + instruction.right) * kPrime) +
         static_cast<std::size_t>(instruction.op);
}

Graph::Graph() {
  one_ = value_of(Term::exactly(1));
}

Term Graph::fold(Operation operation, const Term& left, const Term& right) {
  const int operands = info(operation).operands;
  const NodeId first = operands > 0 ? node_of(left.scale) : 0;
  const NodeId second = operands > 1 ? node_of(right.scale) : 0;
  return {{1, combine(operation, first, second)}, std::nullopt};
}

Term Graph::state(int index) {
  return {{}, emit(TapeOp::kState, index)};
}

Term Graph::add(const Term& a, const Term& b) {
  if (a.is_zero() || b.is_zero()) {
    return a.is_zero() ? b : a;
  }
  if (a.varying == b.varying) {
    const Term total{sum(a.scale, b.scale), a.varying};
    return total.is_zero() ? Term() : total;
  }
  // A factor that both have stays outside.
  const bool share_factor =
      a.varying && b.varying && (a.scale == b.scale || a.scale == negated(b).scale);
  const auto magnitude = [&](const Term& term) {
    return share_factor ? *term.varying : value_of(is_negative(term) ? negated(term) : term);
  };
  const ValueId left = magnitude(a);
  const ValueId right = magnitude(b);
  Term total{share_factor ? (is_negative(a) ? negated(a) : a).scale : Scale(), std::nullopt};
  if (is_negative(a) == is_negative(b)) {
    total.varying = emit(TapeOp::kAdd, std::min(left, right), std::max(left, right));
    return is_negative(a) ? negated(total) : total;
  }
  total.varying =
      is_negative(b) ? emit(TapeOp::kSubtract, left, right) : emit(TapeOp::kSubtract, right, left);
  return total;
}

Term Graph::multiply(const Term& a, const Term& b) {
  if (a.is_zero() || b.is_zero()) {
    return {};
  }
  const Scale scale = product(a.scale, b.scale);
  if (a.is_constant() || b.is_constant()) {
    return {scale, a.is_constant() ? b.varying : a.varying};
  }
  return {scale, product(*a.varying, *b.varying)};
}

Term Graph::divide(const Term& a, const Term& b) {
  if (a.is_zero() && !b.is_zero()) {
    return {};
  }
  const Scale scale = product(a.scale, inverse(b.scale));
  if (b.is_constant()) {
    return {scale, a.varying};
  }
  return {scale, emit(TapeOp::kDivide, a.varying.value_or(one_), *b.varying)};
}

Term Graph::power(const Term& base, std::int64_t exponent) {
  if (exponent == 0 || exponent == 1) {
    return exponent == 0 ? Term::exactly(1) : base;
  }
  // The factor goes in first, since its power and the rest's may both be out of range.
  const bool is_negated = is_negative(base);
  Term positive = settled(is_negated ? negated(base) : base);
  if (exponent < 0) {
    positive = reciprocal(positive);
  }
  const Term result{{}, natural_power(*positive.varying, std::abs(exponent))};
  return is_negated && exponent % 2 != 0 ? negated(result) : result;
}

Term Graph::function(TapeOp op, const Term& operand, int result) {
  const ValueId first = emit(op, value_of(operand));
  return {{}, result == 0 ? first : emit(TapeOp::kFurther, first, result)};
}

Term Graph::where(const Term& value, const Term& test) {
  if (value.is_constant() && test.is_constant()) {
    return fold(Operation::kWhere, value, test);
  }
  return value.is_zero() ? value : Term{{}, emit(TapeOp::kWhere, value_of(value), value_of(test))};
}

Term Graph::conjugate(const Term& a) {
  if (a.is_constant()) {
    return a.scale.opaque ? fold(Operation::kConjugate, a)
                          : Term::exactly(std::conj(a.scale.exact));
  }
  return function(TapeOp::kConjugate, a);
}

Term Graph::real_part(const Term& a) {
  if (a.is_constant()) {
    return a.scale.opaque ? fold(Operation::kRealPart, a) : Term::exactly(a.scale.exact.real());
  }
  return function(TapeOp::kRealPart, a);
}

ValueId Graph::value_of(const Term& term) {
  if (term.varying && term.scale == Scale()) {
    return *term.varying;
  }
  if (term.varying && negated(term).scale == Scale()) {
    return emit(TapeOp::kNegate, *term.varying);
  }
  const ValueId slot = emit(TapeOp::kSlot, node_of(term.scale));
  return term.varying ? product(slot, *term.varying) : slot;
}

ValueId Graph::emit(TapeOp op, ValueId left, ValueId right) {
  count_work();
  const Instruction instruction{op, left, right};
  const auto [entry, is_new] = ids_.try_emplace(instruction, static_cast<ValueId>(code_.size()));
  if (is_new) {
    code_.push_back(instruction);
  }
  return entry->second;
}

void Graph::count_work() {
  // Far more than any tape within the limit takes, with its repeated and its unused parts.
  constexpr std::size_t kMaxWork = 100 * kMaxInstructions;
  if (++work_ > kMaxWork) {
    refuse_long_tape();
  }
}

ValueId Graph::product(ValueId a, ValueId b) {
  const auto is_reciprocal = [&](ValueId id) {
    return code_[id].op == TapeOp::kDivide && code_[id].left == one_;
  };
  if (is_reciprocal(a) != is_reciprocal(b)) {
    return is_reciprocal(b) ? emit(TapeOp::kDivide, a, code_[b].right)
                            : emit(TapeOp::kDivide, b, code_[a].right);
  }
  return emit(TapeOp::kMultiply, std::min(a, b), std::max(a, b));
}

/// From two powers that are already there if it can, and else by squaring.
// NOLINTNEXTLINE(misc-no-recursion): at most twice for each bit of the exponent.
ValueId Graph::natural_power(ValueId base, std::int64_t exponent) {
  std::map<std::int64_t, ValueId>& known = powers_[base];
  known.emplace(1, base);
  if (const auto found = known.find(exponent); found != known.end()) {
    return found->second;
  }
  std::int64_t part = exponent % 2 == 0 ? exponent / 2 : 1;
  for (auto entry = known.begin(); entry != known.end() && 2 * entry->first <= exponent; ++entry) {
    if (known.contains(exponent - entry->first)) {
      part = entry->first;
      break;
    }
  }
  const ValueId lower = natural_power(base, part);
  const ValueId result = product(lower, natural_power(base, exponent - part));
  known.emplace(exponent, result);
  return result;
}

NodeId Graph::node_of(const Scale& scale) {
  if (scale.opaque && scale.exact == 1.0) {
    return *scale.opaque;
  }
  const auto [entry, is_new] =
      exact_constants_.try_emplace({scale.exact.real(), scale.exact.imag()});
  if (is_new) {
    entry->second = constants_.add_number(
        DecimalComplex{Decimal(scale.exact.real()), Decimal(scale.exact.imag())});
  }
  return scale.opaque ? combine(Operation::kMultiply, entry->second, *scale.opaque) : entry->second;
}

NodeId Graph::combine(Operation operation, NodeId a, NodeId b) {
  count_work();
  if (operation == Operation::kAdd || operation == Operation::kMultiply) {
    return constants_.add({operation, std::min(a, b), std::max(a, b)});
  }
  return constants_.add({operation, a, b});
}

Term::Scale Graph::product(const Scale& a, const Scale& b) {
  Scale result{a.exact * b.exact, a.opaque ? a.opaque : b.opaque};
  if (a.opaque && b.opaque) {
    result.opaque = combine(Operation::kMultiply, *a.opaque, *b.opaque);
  }
  return std::abs(result.exact) > kMaxExact ? Scale{1, node_of(result)} : result;
}

Term::Scale Graph::sum(const Scale& a, const Scale& b) {
  if (a.opaque == b.opaque && std::abs(a.exact + b.exact) <= kMaxExact) {
    return {a.exact + b.exact, a.opaque};
  }
  const NodeId left = node_of(a);
  return {1, combine(Operation::kAdd, left, node_of(b))};
}

Term::Scale Graph::inverse(const Scale& scale) {
  const bool is_unit = std::norm(scale.exact) == 1;
  if (is_unit && !scale.opaque) {
    return {std::conj(scale.exact), std::nullopt};
  }
  const NodeId divisor = is_unit ? *scale.opaque : node_of(scale);
  return {is_unit ? std::conj(scale.exact) : 1.0,
          combine(Operation::kDivide, node_of(Scale()), divisor)};
}

}  // namespace basins
