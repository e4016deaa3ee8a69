#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/ball.h"

namespace basins {

/// What a node of an expression does. The order is that of the table in operation.cpp.
enum class Operation : std::uint8_t {
  kNumber,
  kSymbol,
  kI,
  kPi,
  kE,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kPower,
  kNegate,
  /// The first operand where the real part of the second is above 0, and else 0.
  kWhere,
  kExp,
  kLog,
  kSqrt,
  kSin,
  kCos,
  kTan,
  kCot,
  kSec,
  kCsc,
  kSinh,
  kCosh,
  kTanh,
  kCoth,
  kSech,
  kCsch,
  kAsin,
  kAcos,
  kAtan,
  kAsinh,
  kAcosh,
  kAtanh,
  kSinc,
  // These have no complex derivative.
  kConjugate,
  kRealPart,
  kImaginaryPart,
  kAbs,
  kArg,
};

/// One row of the table of operations. Functions take their principal branch.
struct OperationInfo {
  Operation operation;
  /// As it is printed.
  std::string_view name;
  int operands;
  /// Ignores the operands that it does not have. Null for numbers and symbols.
  void (*on_balls)(acb_ptr result, acb_srcptr left, acb_srcptr right, slong bits);
};

std::span<const OperationInfo> operations();
const OperationInfo& info(Operation operation);

/// Whether it is written as name(argument).
inline bool is_function(Operation operation) {
  return operation >= Operation::kExp;
}

inline bool is_analytic(Operation operation) {
  return operation != Operation::kWhere && operation < Operation::kConjugate;
}

/// The function or constant with this printed name.
std::optional<Operation> operation_named(std::string_view name);

/// Any operation but kNumber and kSymbol. The result is not finite at a singularity.
Ball apply(Operation operation, const Ball& left, const Ball& right, slong bits);

}  // namespace basins
