#include "compute/formulas/syntax/grammar.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/formatted.h"
#include "compute/formulas/syntax/formula_limits.h"
#include "compute/formulas/syntax/token_errors.h"

namespace basins {
namespace {

Decimal read_number(const Token& token) {
  std::string text(token.text);
  std::erase_if(text, [](char c) { return c == '_' || c == '^' || c == '+'; });
  std::ranges::replace_if(text, [](char c) { return c == '*' || c == 'E'; }, 'e');
  const std::size_t digits = std::min(text.find('e'), text.size());
  if (digits > kMaxNumberDigits) {
    throw InputError(formatted("A number can have at most {} digits.", kMaxNumberDigits),
                     token.place);
  }
  if (digits < text.size()) {
    int exponent = 0;
    const auto result = std::from_chars(&text[digits + 1], text.data() + text.size(), exponent);
    if (result.ec != std::errc() || exponent > kMaxNumberExponent ||
        exponent < -kMaxNumberExponent) {
      throw InputError(
          formatted("A number's exponent must lie between -{0} and {0}.", kMaxNumberExponent),
          token.place);
    }
  }
  return Decimal::parse(text);
}

char closing_bracket(char open) {
  constexpr std::string_view kPairs = "()[]{}";
  return kPairs[kPairs.find(open) + 1];
}

}  // namespace

NodeId Parser::value() {
  const NodeId top = sum();
  expect(TokenKind::kEnd);
  return top;
}

NodeId Parser::equation() {
  NodeId top = sum();
  if (accept(TokenKind::kEquals)) {
    const NodeId right = sum();
    if (is_number(top, 0)) {
      top = right;
    } else if (!is_number(right, 0)) {
      top = make({Operation::kSubtract, top, right}, 0);
    }
  }
  expect(TokenKind::kEnd);
  return top;
}

const Token& Parser::peek() const {
  return tokens_[next_];
}

bool Parser::accept(TokenKind kind) {
  const bool matches = peek().kind == kind;
  next_ += matches ? 1 : 0;
  return matches;
}

void Parser::expect(TokenKind kind) {
  if (!accept(kind)) {
    throw unexpected_token(tokens_, next_);
  }
}

NodeId Parser::make(const Node& node, std::size_t first) {
  return graph_.add(node, {tokens_[first].place.begin, tokens_[next_ - 1].place.end});
}

NodeId Parser::literal(double value) {
  return graph_.add_number(Decimal(value), peek().place);
}

bool Parser::is_number(NodeId id, double value) const {
  return graph_[id].operation == Operation::kNumber && graph_.number(id) == Decimal(value);
}

void Parser::note(std::string_view text) {
  if (std::ranges::find(notes_, text) == notes_.end()) {
    notes_.emplace_back(text);
  }
}

bool Parser::factor_follows() const {
  const TokenKind kind = peek().kind;
  return kind == TokenKind::kSymbol || kind == TokenKind::kConstant ||
         kind == TokenKind::kFunction || kind == TokenKind::kOpen ||
         (peek().text == "|" && !is_between_bars_) ||
         (kind == TokenKind::kNumber && tokens_[next_ - 1].kind == TokenKind::kClose);
}

// NOLINTBEGIN(misc-no-recursion): kMaxNesting bounds the depth.
NodeId Parser::sum() {
  const std::size_t first = next_;
  NodeId total = product();
  while (true) {
    if (accept(TokenKind::kPlus)) {
      total = make({Operation::kAdd, total, product()}, first);
    } else if (accept(TokenKind::kMinus)) {
      total = make({Operation::kSubtract, total, product()}, first);
    } else {
      return total;
    }
  }
}

NodeId Parser::product() {
  const std::size_t first = next_;
  NodeId total = signed_power();
  while (true) {
    if (accept(TokenKind::kSlash)) {
      total = make({Operation::kDivide, total, signed_power()}, first);
      if (factor_follows()) {
        note("A factor after a division multiplies the quotient: 1/2z is (1/2)z, not 1/(2z).");
      }
    } else if (accept(TokenKind::kTimes) || factor_follows()) {
      total = make({Operation::kMultiply, total, signed_power()}, first);
    } else {
      return total;
    }
  }
}

NodeId Parser::nested(NodeId (Parser::*read)()) {
  if (++depth_ > kMaxNesting) {
    throw InputError(formatted("The formula nests more than {} deep.", kMaxNesting), peek().place);
  }
  const NodeId result = (this->*read)();
  --depth_;
  return result;
}

NodeId Parser::signed_power() {
  const std::size_t first = next_;
  if (accept(TokenKind::kMinus)) {
    return make({Operation::kNegate, nested(&Parser::signed_power)}, first);
  }
  return accept(TokenKind::kPlus) ? nested(&Parser::signed_power) : power();
}

NodeId Parser::power() {
  const std::size_t first = next_;
  const NodeId base = primary();
  if (!accept(TokenKind::kCaret)) {
    return base;
  }
  const bool is_bare = peek().kind != TokenKind::kOpen;
  const NodeId exponent = nested(&Parser::signed_power);
  if (is_bare && graph_[exponent].operation == Operation::kPower) {
    note("Powers are taken from the right: z^2^3 is z^(2^3), not (z^2)^3.");
  }
  if (is_bare && graph_[base].operation == Operation::kE && factor_follows() &&
      peek().place.begin == tokens_[next_ - 1].place.end) {
    note("An exponent ends after one number or letter: e^2z is (e^2)z, not e^(2z).");
  }
  return make({Operation::kPower, base, exponent}, first);
}

NodeId Parser::primary() {
  const Token& token = peek();
  if (accept(TokenKind::kNumber)) {
    return graph_.add_number(read_number(token), token.place);
  }
  if (token.kind == TokenKind::kSymbol && scope_ != nullptr && scope_->is_called(token)) {
    return nested(&Parser::call_in_scope);
  }
  if (accept(TokenKind::kSymbol)) {
    return scope_ != nullptr ? scope_->value(token) : graph_.add_symbol(token.text, token.place);
  }
  if (accept(TokenKind::kConstant)) {
    return graph_.add({operation_named(token.text).value_or(Operation::kI)}, token.place);
  }
  if (token.kind == TokenKind::kFunction) {
    return nested(&Parser::call);
  }
  if (token.text == "|") {
    const std::size_t first = next_++;
    const NodeId inside = bracketed(true);
    if (peek().text != "|") {
      throw InputError("This '|' is never closed. Add another.", token.place);
    }
    ++next_;
    return make({Operation::kAbs, inside}, first);
  }
  expect(TokenKind::kOpen);
  const NodeId inside = bracketed(false);
  close(token);
  return inside;
}

NodeId Parser::bracketed(bool by_bars) {
  const bool outside = std::exchange(is_between_bars_, by_bars);
  const NodeId inside = nested(&Parser::sum);
  is_between_bars_ = outside;
  return inside;
}

void Parser::close(const Token& open) {
  const char wanted = closing_bracket(open.text.front());
  const Token& found = peek();
  if (found.kind == TokenKind::kEnd) {
    throw InputError(formatted("This '{}' is never closed. Add a '{}'.", open.text, wanted),
                     open.place);
  }
  expect(TokenKind::kClose);
  if (found.text.front() != wanted) {
    throw InputError(formatted("A '{}' must be closed by '{}'.", open.text, wanted), found.place);
  }
}

NodeId Parser::call_in_scope() {
  const Token& symbol = tokens_[next_++];
  const Token& open = peek();
  if (!accept(TokenKind::kOpen)) {
    throw InputError(formatted("{0} needs brackets, as in {0}(z).", symbol.text), symbol.place);
  }
  std::vector<Scope::Argument> arguments;
  do {
    arguments.push_back(scoped_argument());
  } while (accept(TokenKind::kComma));
  close(open);
  return scope_->call(symbol, open, arguments);
}

Scope::Argument Parser::scoped_argument() {
  const std::size_t first = next_;
  Scope::Argument argument{bracketed(false)};
  if (const std::string_view sign = peek().text; sign == "<" || sign == ">") {
    ++next_;
    const bool or_equal = accept(TokenKind::kEquals);
    const NodeId right = bracketed(false);
    // a <= b fails just where a > b holds.
    argument.value = (sign == ">") != or_equal
                         ? make({Operation::kSubtract, argument.value, right}, first)
                         : make({Operation::kSubtract, right, argument.value}, first);
    argument.holds_if_positive = !or_equal;
  }
  argument.tokens = tokens_.subspan(first, next_ - first);
  return argument;
}

// NOLINTEND(misc-no-recursion)

NodeId parse_in_scope(std::span<const Token> tokens, Scope& scope, Expression& graph,
                      std::vector<std::string>& notes) {
  return Parser(tokens, graph, notes, &scope).value();
}

}  // namespace basins
