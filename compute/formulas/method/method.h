#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/formulas/formula/formula.h"
#include "compute/formulas/syntax/expression.h"

namespace basins {

inline constexpr std::size_t kMaxMethodBytes = 65'536;
inline constexpr std::size_t kMaxMethodNames = 256;
inline constexpr std::size_t kMaxKeptValues = 15;
/// Different calls of f and its derivatives.
inline constexpr std::size_t kMaxCalls = 64;
inline constexpr int kMaxDerivative = 6;
inline constexpr std::string_view kIsZeroName = "iszero";
inline constexpr std::string_view kChoiceName = "if";

/// What a method's text means. Immutable, so threads may share it.
struct Method {
  struct Parameter {
    std::string name;
    DecimalComplex default_value;
  };

  /// A value that lives from step to step.
  struct Kept {
    NodeId symbol = 0;
    NodeId start = 0;
    NodeId next = 0;
  };

  /// f or one of its derivatives at a point.
  struct Call {
    NodeId symbol = 0;
    int derivative = 0;
    NodeId point = 0;
    /// Whether a step needs it, and not only the start.
    bool is_in_step = false;
    /// The call that had this value one step earlier, as f(z) has for f(p) after "next p = z".
    std::optional<std::size_t> carried_from;
  };

  /// iszero(operand): 1 where the operand is 0, and else 0.
  struct ZeroTest {
    NodeId symbol = 0;
    NodeId operand = 0;
  };

  /// As typed.
  std::string text;
  /// The first line of the opening comment, and the rest of it. Either may be empty.
  std::string title;
  std::string description;
  /// In the order of the text.
  std::vector<Parameter> parameters;
  /// The order of convergence that the text claims, with the parameters at their defaults.
  std::optional<double> claimed_order;
  /// How many values of f and its derivatives a step needs that the step before did not have.
  int evaluations = 0;
  /// Whether it uses n, and so needs a polynomial.
  bool uses_degree = false;
  /// How any doubtful part was read.
  std::vector<std::string> notes;
  /// All that it defines: parameters, kept values, named values and functions.
  std::vector<std::string> names;

  /// Its symbols are z, n, the parameters, the kept values, the calls and the zero tests.
  Expression expression;
  NodeId next = 0;
  std::vector<Kept> kept;
  std::vector<Call> calls;
  std::vector<ZeroTest> zero_tests;
};

/// Throws InputError, whose message names the line and whose place counts bytes of the whole text.
std::shared_ptr<const Method> read_method(std::string_view text);

/// The value of each of the method's parameters: the one in `given`, or else its default.
Parameters parameter_values(const Method& method, const Parameters& given);

/// In alphabetical order.
std::vector<std::string_view> built_in_method_names();

/// Each is read only once. Throws InputError, with the right names.
std::shared_ptr<const Method> built_in_method(std::string_view name);

/// next = f(z), which iterates a map. It has no name, and is not among the built-in methods.
std::shared_ptr<const Method> map_method();

}  // namespace basins
