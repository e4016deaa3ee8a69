#include "compute/formulas/syntax/operation.h"

#include <algorithm>
#include <array>

namespace basins {
namespace {

template <void (*Function)(acb_ptr, acb_srcptr, slong)>
void unary(acb_ptr result, acb_srcptr left, acb_srcptr /*right*/, slong bits) {
  Function(result, left, bits);
}

template <void (*Constant)(arb_ptr, slong)>
void real_constant(acb_ptr result, acb_srcptr /*left*/, acb_srcptr /*right*/, slong bits) {
  Constant(acb_realref(result), bits);
  arb_zero(acb_imagref(result));
}

void imaginary_unit(acb_ptr result, acb_srcptr /*left*/, acb_srcptr /*right*/, slong /*bits*/) {
  acb_onei(result);
}

template <void (*Function)(arb_ptr, acb_srcptr, slong)>
void real_valued(acb_ptr result, acb_srcptr left, acb_srcptr /*right*/, slong bits) {
  Function(acb_realref(result), left, bits);
  arb_zero(acb_imagref(result));
}

void conjugate(acb_ptr result, acb_srcptr left, acb_srcptr /*right*/, slong /*bits*/) {
  acb_conj(result, left);
}

template <bool kIsReal>
void part_of(arb_ptr result, acb_srcptr value, slong /*bits*/) {
  // A value that is lost in one part is lost in both.
  if (acb_is_finite(value) == 0) {
    arb_indeterminate(result);
  } else {
    arb_set(result, kIsReal ? acb_realref(value) : acb_imagref(value));
  }
}

void where(acb_ptr result, acb_srcptr value, acb_srcptr test, slong bits) {
  if (acb_is_finite(test) == 0) {
    acb_indeterminate(result);
  } else if (arb_is_positive(acb_realref(test)) != 0) {
    acb_set(result, value);
  } else if (arb_is_nonpositive(acb_realref(test)) != 0) {
    acb_zero(result);
  } else {
    acb_union(result, value, Ball().get(), bits);
  }
}

constexpr auto kTable = std::to_array<OperationInfo>({
    {Operation::kNumber, "", 0, nullptr},
    {Operation::kSymbol, "", 0, nullptr},
    {Operation::kI, "i", 0, imaginary_unit},
    {Operation::kPi, "pi", 0, real_constant<arb_const_pi>},
    {Operation::kE, "e", 0, real_constant<arb_const_e>},
    {Operation::kAdd, "+", 2, acb_add},
    {Operation::kSubtract, "-", 2, acb_sub},
    {Operation::kMultiply, "*", 2, acb_mul},
    {Operation::kDivide, "/", 2, acb_div},
    {Operation::kPower, "^", 2, acb_pow},
    {Operation::kNegate, "-", 1, unary<acb_neg_round>},
    {Operation::kWhere, "", 2, where},
    {Operation::kExp, "exp", 1, unary<acb_exp>},
    {Operation::kLog, "log", 1, unary<acb_log>},
    {Operation::kSqrt, "sqrt", 1, unary<acb_sqrt>},
    {Operation::kSin, "sin", 1, unary<acb_sin>},
    {Operation::kCos, "cos", 1, unary<acb_cos>},
    {Operation::kTan, "tan", 1, unary<acb_tan>},
    {Operation::kCot, "cot", 1, unary<acb_cot>},
    {Operation::kSec, "sec", 1, unary<acb_sec>},
    {Operation::kCsc, "csc", 1, unary<acb_csc>},
    {Operation::kSinh, "sinh", 1, unary<acb_sinh>},
    {Operation::kCosh, "cosh", 1, unary<acb_cosh>},
    {Operation::kTanh, "tanh", 1, unary<acb_tanh>},
    {Operation::kCoth, "coth", 1, unary<acb_coth>},
    {Operation::kSech, "sech", 1, unary<acb_sech>},
    {Operation::kCsch, "csch", 1, unary<acb_csch>},
    {Operation::kAsin, "asin", 1, unary<acb_asin>},
    {Operation::kAcos, "acos", 1, unary<acb_acos>},
    {Operation::kAtan, "atan", 1, unary<acb_atan>},
    {Operation::kAsinh, "asinh", 1, unary<acb_asinh>},
    {Operation::kAcosh, "acosh", 1, unary<acb_acosh>},
    {Operation::kAtanh, "atanh", 1, unary<acb_atanh>},
    {Operation::kSinc, "sinc", 1, unary<acb_sinc>},
    {Operation::kConjugate, "conj", 1, conjugate},
    {Operation::kRealPart, "re", 1, real_valued<part_of<true>>},
    {Operation::kImaginaryPart, "im", 1, real_valued<part_of<false>>},
    {Operation::kAbs, "abs", 1, real_valued<acb_abs>},
    {Operation::kArg, "arg", 1, real_valued<acb_arg>},
});

constexpr bool table_follows_enum() {
  for (std::size_t row = 0; row < kTable.size(); ++row) {
    if (static_cast<std::size_t>(kTable[row].operation) != row) {
      return false;
    }
  }
  return true;
}
static_assert(table_follows_enum());

}  // namespace

std::span<const OperationInfo> operations() {
  return kTable;
}

const OperationInfo& info(Operation operation) {
  return kTable[static_cast<std::size_t>(operation)];
}

std::optional<Operation> operation_named(std::string_view name) {
  const auto* row = std::ranges::find(kTable, name, &OperationInfo::name);
  if (name.empty() || row == kTable.end()) {
    return std::nullopt;
  }
  return row->operation;
}

Ball apply(Operation operation, const Ball& left, const Ball& right, slong bits) {
  Ball result;
  info(operation).on_balls(result.get(), left.get(), right.get(), bits);
  return result;
}

}  // namespace basins
