#include "compute/formulas/method/method_scope.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/syntax/formula_limits.h"
#include "compute/formulas/syntax/words.h"

namespace basins {
namespace {

constexpr auto kReserved =
    std::to_array<std::string_view>({"z", "f", "n", "next", "param", "keep", "order", "version"});

/// What the name of a function is defined as.
constexpr NodeId kFunctionMark = std::numeric_limits<NodeId>::max();

/// For each node, whether the next iterate or a kept value's next one depends on it.
std::vector<bool> nodes_in_step(const Method& method) {
  std::vector<bool> is_needed(method.expression.size());
  is_needed[method.next] = true;
  for (const Method::Kept& kept : method.kept) {
    is_needed[kept.next] = true;
  }
  for (auto id = static_cast<NodeId>(is_needed.size()); id-- > 0;) {
    if (!is_needed[id]) {
      continue;
    }
    const Node& node = method.expression[id];
    const int operands = info(node.operation).operands;
    if (operands > 0) {
      is_needed[node.left] = true;
      is_needed[operands > 1 ? node.right : node.left] = true;
    } else if (const auto call = std::ranges::find(method.calls, id, &Method::Call::symbol);
               call != method.calls.end()) {
      is_needed[call->point] = true;
    } else if (const auto test =
                   std::ranges::find(method.zero_tests, id, &Method::ZeroTest::symbol);
               test != method.zero_tests.end()) {
      is_needed[test->operand] = true;
    }
  }
  return is_needed;
}

std::optional<std::size_t> earlier_call(const Method& method, const Method::Call& call) {
  const auto kept = std::ranges::find(method.kept, call.point, &Method::Kept::symbol);
  for (std::size_t index = 0; kept != method.kept.end() && index < method.calls.size(); ++index) {
    const Method::Call& other = method.calls[index];
    if (other.is_in_step && other.point == kept->next && other.derivative == call.derivative) {
      return index;
    }
  }
  return std::nullopt;
}

/// Whether it is at the next iterate, where the next step makes the same call.
bool serves_next_step(const Method& method, const Method::Call& call) {
  const auto is_same_at_z = [&](const Method::Call& other) {
    return other.is_in_step && other.derivative == call.derivative && other.point != call.point &&
           method.expression[other.point].operation == Operation::kSymbol &&
           method.expression.symbol(other.point) == "z";
  };
  return call.point == method.next && std::ranges::any_of(method.calls, is_same_at_z);
}

}  // namespace

MethodScope::MethodScope(Method& method) : method_(method), graph_(method.expression) {
  double factorial = 1;
  for (int order = 1; order <= kMaxDerivative + 1; factorial *= order++) {
    factorials_.push_back(graph_.add_number(Decimal(factorial)));
  }
  defined_["z"] = graph_.add_symbol("z");
}

NodeId MethodScope::read(std::span<const Token> tokens) {
  return parse_in_scope(resolve_names(tokens, defined_), *this, graph_, method_.notes);
}

void MethodScope::define(const Token& name, NodeId value) {
  if (is_reserved_word(name.text) || std::ranges::find(kReserved, name.text) != kReserved.end()) {
    throw InputError(formatted("{} has a meaning of its own. {}", in_quotes(name.text),
                               name.text == "z" ? "Write the new iterate as 'next = ...'."
                                                : "Choose another name."),
                     name.place);
  }
  if (!defined_.emplace(name.text, value).second) {
    throw InputError(formatted("{} is already defined.", in_quotes(name.text)), name.place);
  }
  if (method_.names.size() == kMaxMethodNames) {
    throw InputError(formatted("A method can define at most {} names.", kMaxMethodNames),
                     name.place);
  }
  method_.names.emplace_back(name.text);
}

void MethodScope::define_function(const Token& name, std::vector<std::string> arguments,
                                  std::span<const Token> body) {
  Definitions with_arguments = defined_;
  for (const std::string& argument : arguments) {
    if (is_reserved_word(argument) || argument == "f" ||
        std::ranges::count(arguments, argument) > 1) {
      throw InputError(
          formatted("{} cannot name this argument. Choose another name.", in_quotes(argument)),
          name.place);
    }
    with_arguments[argument] = 0;
  }
  const auto function = std::make_shared<const Function>(
      Function{std::move(arguments), resolve_names(body, with_arguments), defined_});

  // A call on a copy shows its faults, and leaves no trace.
  Method copy = method_;
  MethodScope trial(copy);
  trial.functions_ = functions_;
  trial.expanded_ = expanded_;
  trial.value_of(*function, std::vector<Argument>(function->arguments.size(), {defined_.at("z")}));
  expanded_ = trial.expanded_;

  define(name, kFunctionMark);
  functions_.emplace(name.text, function);
}

NodeId MethodScope::value_of(const Function& function, std::span<const Argument> arguments) {
  expanded_ += function.body.size() + function.known.size();
  if (expanded_ > kMaxFormulaTokens) {
    throw InputError("With its functions written out, the method is too long.");
  }
  Definitions outside = std::exchange(defined_, function.known);
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    defined_[function.arguments[k]] = arguments[k].value;
  }
  const NodeId result = parse_in_scope(function.body, *this, graph_, method_.notes);
  defined_ = std::move(outside);
  return result;
}

NodeId MethodScope::choice(const Token& symbol, std::span<const Argument> arguments) {
  if (arguments.size() != 3 || !arguments[0].holds_if_positive) {
    throw InputError("A choice looks like: if(|a| < |b|, a, b)", symbol.place);
  }
  const NodeId test = arguments[0].value;
  const bool holds = arguments[0].holds_if_positive.value_or(true);
  const NodeId one = factorials_.front();
  const NodeId otherwise =
      graph_.add({Operation::kSubtract, one, graph_.add({Operation::kWhere, one, test})});
  const NodeId first =
      graph_.add({Operation::kWhere, arguments[1].value, holds ? test : otherwise});
  return graph_.add(
      {Operation::kAdd, first,
       graph_.add({Operation::kWhere, arguments[2].value, holds ? otherwise : test})});
}

bool MethodScope::is_called(const Token& symbol) const {
  const auto own = defined_.find(symbol.text);
  return own != defined_.end() ? own->second == kFunctionMark : symbol.text != "n";
}

NodeId MethodScope::value(const Token& symbol) {
  if (symbol.text == "n" && !defined_.contains("n")) {
    method_.uses_degree = true;
    return graph_.add_symbol(symbol.text);
  }
  return defined_.find(symbol.text)->second;
}

NodeId MethodScope::call(const Token& symbol, const Token& open,
                         std::span<const Argument> arguments) {
  const bool is_own = defined_.contains(symbol.text);
  const bool is_choice = symbol.text == kChoiceName && !is_own;
  for (const Argument& argument : arguments.subspan(is_choice ? 1 : 0)) {
    if (argument.holds_if_positive) {
      throw InputError("A comparison stands only first in a choice, as in: if(|a| < |b|, a, b)",
                       argument.tokens.front().place);
    }
  }
  if (is_choice) {
    return choice(symbol, arguments);
  }
  if (is_own) {
    const Function& function = *functions_.find(symbol.text)->second;
    if (arguments.size() != function.arguments.size()) {
      throw InputError(formatted("{} was defined with {} in its brackets.", symbol.text,
                                 function.arguments.size() == 1
                                     ? "one value"
                                     : formatted("{} values", function.arguments.size())),
                       symbol.place);
    }
    return value_of(function, arguments);
  }
  if (symbol.text == kIsZeroName) {
    return zero_test(symbol, arguments);
  }
  const int derivative = static_cast<int>(symbol.text.size()) - 1;
  if (arguments.size() > 1 &&
      (open.text != "[" || derivative > 0 || arguments.size() > kMaxDerivative + 1)) {
    throw InputError(formatted("{} takes one point. Divided differences are f[a, b], f[a, b, c] "
                               "and so on, up to seven points.",
                               symbol.text),
                     symbol.place);
  }
  std::vector<NodeId> points;
  for (const Argument& argument : arguments) {
    points.push_back(point_of(argument));
  }
  // Their order does not matter, and this one puts equal points side by side.
  std::ranges::sort(points);
  const NodeId result =
      derivative > 0 ? derivative_at(derivative, points.front()) : divided_difference(points);
  if (method_.calls.size() > kMaxCalls) {
    throw InputError(
        formatted("A method can call f and its derivatives at most {} times.", kMaxCalls),
        symbol.place);
  }
  return result;
}

NodeId MethodScope::zero_test(const Token& symbol, std::span<const Argument> arguments) {
  if (arguments.size() != 1) {
    throw InputError("iszero takes one value.", symbol.place);
  }
  const NodeId result = graph_.add_symbol(formatted("iszero {}", method_.zero_tests.size()));
  method_.zero_tests.push_back({result, arguments.front().value});
  return result;
}

NodeId MethodScope::point_of(const Argument& argument) {
  std::string spelling;
  for (const Token& token : argument.tokens) {
    // In a function, one name stands for another value at each call.
    const auto own = defined_.find(token.text);
    spelling += own != defined_.end() && own->second != kFunctionMark
                    ? formatted("#{} ", own->second)
                    : formatted("{} ", token.text);
  }
  return points_.emplace(spelling, argument.value).first->second;
}

NodeId MethodScope::derivative_at(int derivative, NodeId point) {
  for (const Method::Call& call : method_.calls) {
    if (call.derivative == derivative && call.point == point) {
      return call.symbol;
    }
  }
  const NodeId symbol = graph_.add_symbol(formatted("call {}", method_.calls.size()));
  method_.calls.push_back({symbol, derivative, point});
  return symbol;
}

// NOLINTNEXTLINE(misc-no-recursion): there are at most seven points.
NodeId MethodScope::divided_difference(std::span<const NodeId> points) {
  const std::size_t order = points.size() - 1;
  if (points.front() == points.back()) {
    const NodeId value = derivative_at(static_cast<int>(order), points.front());
    return order < 2 ? value : graph_.add({Operation::kDivide, value, factorials_[order]});
  }
  const NodeId first = divided_difference(points.first(order));
  const NodeId rise =
      graph_.add({Operation::kSubtract, first, divided_difference(points.last(order))});
  return graph_.add({Operation::kDivide, rise,
                     graph_.add({Operation::kSubtract, points.front(), points.back()})});
}

void count_evaluations(Method& method) {
  const std::vector<bool> is_needed = nodes_in_step(method);
  for (Method::Call& call : method.calls) {
    call.is_in_step = is_needed[call.symbol];
  }
  std::size_t room = kMaxKeptValues - method.kept.size();
  for (Method::Call& call : method.calls) {
    if (call.is_in_step && room > 0) {
      call.carried_from = earlier_call(method, call);
    }
    if (call.carried_from) {
      --room;
    } else if (call.is_in_step && !serves_next_step(method, call)) {
      ++method.evaluations;
    }
  }
}

}  // namespace basins
