#include "compute/syntax/parser.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "compute/base/formatted.h"
#include "compute/syntax/formula_limits.h"
#include "compute/syntax/lexer.h"
#include "compute/syntax/scope.h"
#include "compute/syntax/token_errors.h"
#include "compute/syntax/words.h"
#include "compute/syntax/wrapping.h"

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

/// Recursive descent, with loops for sums and products:
///   equation = sum ["=" sum]
///   sum      = product {("+" | "-") product}
///   product  = signed {("*" | "/") signed | power}
///   signed   = ("+" | "-") signed | power
///   power    = primary ["^" signed]
///   primary  = number | symbol | constant | "(" sum ")" | function argument
// NOLINTBEGIN(misc-no-recursion): kMaxNesting bounds the depth.
class Parser {
 public:
  Parser(std::span<const Token> tokens, Expression& graph, std::vector<std::string>& notes,
         Scope* scope = nullptr)
      : tokens_(tokens), graph_(graph), notes_(notes), scope_(scope) {}

  NodeId value() {
    const NodeId top = sum();
    expect(TokenKind::kEnd);
    return top;
  }

  NodeId equation() {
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

 private:
  [[nodiscard]] const Token& peek() const { return tokens_[next_]; }

  bool accept(TokenKind kind) {
    const bool matches = peek().kind == kind;
    next_ += matches ? 1 : 0;
    return matches;
  }

  void expect(TokenKind kind) {
    if (!accept(kind)) {
      throw unexpected_token(tokens_, next_);
    }
  }

  /// Adds a node whose text runs from the token `first` to the last one read.
  NodeId make(const Node& node, std::size_t first) {
    return graph_.add(node, {tokens_[first].place.begin, tokens_[next_ - 1].place.end});
  }

  NodeId literal(double value) { return graph_.add_number(Decimal(value), peek().place); }

  [[nodiscard]] bool is_number(NodeId id, double value) const {
    return graph_[id].operation == Operation::kNumber && graph_.number(id) == Decimal(value);
  }

  void note(std::string_view text) {
    if (std::ranges::find(notes_, text) == notes_.end()) {
      notes_.emplace_back(text);
    }
  }

  /// Whether a factor follows without a "*". A number does so only after a bracket.
  [[nodiscard]] bool factor_follows() const {
    const TokenKind kind = peek().kind;
    return kind == TokenKind::kSymbol || kind == TokenKind::kConstant ||
           kind == TokenKind::kFunction || kind == TokenKind::kOpen ||
           (kind == TokenKind::kNumber && tokens_[next_ - 1].kind == TokenKind::kClose);
  }

  NodeId sum() {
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

  NodeId product() {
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

  /// Counts a level of nesting for as long as `read` runs.
  NodeId nested(NodeId (Parser::*read)()) {
    if (++depth_ > kMaxNesting) {
      throw InputError(formatted("The formula nests more than {} deep.", kMaxNesting),
                       peek().place);
    }
    const NodeId result = (this->*read)();
    --depth_;
    return result;
  }

  NodeId signed_power() {
    const std::size_t first = next_;
    if (accept(TokenKind::kMinus)) {
      return make({Operation::kNegate, nested(&Parser::signed_power)}, first);
    }
    return accept(TokenKind::kPlus) ? nested(&Parser::signed_power) : power();
  }

  NodeId power() {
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

  NodeId primary() {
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
    expect(TokenKind::kOpen);
    const NodeId inside = nested(&Parser::sum);
    close(token);
    return inside;
  }

  void close(const Token& open) {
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

  NodeId call_in_scope() {
    const Token& symbol = tokens_[next_++];
    const Token& open = peek();
    if (!accept(TokenKind::kOpen)) {
      throw InputError(formatted("{0} needs a point in brackets, as in {0}(z).", symbol.text),
                       symbol.place);
    }
    std::vector<Scope::Argument> arguments;
    do {
      const std::size_t first = next_;
      const NodeId value = sum();
      arguments.push_back({value, tokens_.subspan(first, next_ - first)});
    } while (accept(TokenKind::kComma));
    close(open);
    return scope_->call(symbol, open, arguments);
  }

  NodeId call() {
    const std::size_t first = next_++;
    const std::string_view name = tokens_[first].text;
    if (name == "frac") {
      return make({Operation::kDivide, primary(), primary()}, first);
    }
    if (name == "sqrt" || name == "cbrt") {
      return radical(first);
    }
    if (name == "pow" || name == "complex") {
      return call_with_two_arguments(first);
    }
    if (name == "log10" || name == "log2" || (name == "log" && peek().text == "_")) {
      return logarithm_to_base(first);
    }
    const Operation function = operation_named(name).value_or(Operation::kExp);
    if (!accept(TokenKind::kCaret)) {
      return make({function, argument()}, first);
    }
    const NodeId exponent = signed_power();
    if (graph_[exponent].operation != Operation::kNegate) {
      return make({Operation::kPower, make({function, argument()}, first), exponent}, first);
    }
    const std::optional<Operation> inverse = operation_named(formatted("a{}", name));
    if (!inverse || !is_number(graph_[exponent].left, 1)) {
      throw InputError("Put a negative exponent after the argument.", tokens_[first].place);
    }
    return make({*inverse, argument()}, first);
  }

  /// Without brackets it runs up to the next operator or function, as in "sin 2z cos z".
  NodeId argument() {
    const std::size_t first = next_;
    if (peek().kind == TokenKind::kOpen) {
      return primary();
    }
    NodeId total = signed_power();
    while (peek().kind == TokenKind::kSymbol || peek().kind == TokenKind::kConstant) {
      total = make({Operation::kMultiply, total, power()}, first);
    }
    return total;
  }

  NodeId radical(std::size_t first) {
    const bool is_bracketed = peek().text == "[";
    NodeId radicand = primary();
    std::optional<NodeId> index;
    if (tokens_[first].text == "cbrt") {
      index = literal(3);
    } else if (is_bracketed && peek().text == "{") {
      // LaTeX's \sqrt[3]{2}, as opposed to Mathematica's Sqrt[3].
      index = std::exchange(radicand, primary());
    }
    if (!index) {
      return make({Operation::kSqrt, radicand}, first);
    }
    const NodeId exponent = make({Operation::kDivide, literal(1), *index}, first);
    return make({Operation::kPower, radicand, exponent}, first);
  }

  NodeId call_with_two_arguments(std::size_t first) {
    const Token& open = peek();
    const auto require = [&](TokenKind kind) {
      if (!accept(kind)) {
        throw InputError(formatted("{0} takes two arguments: {0}(a, b).", tokens_[first].text),
                         tokens_[first].place);
      }
    };
    require(TokenKind::kOpen);
    const NodeId left = sum();
    require(TokenKind::kComma);
    const NodeId right = sum();
    close(open);
    if (tokens_[first].text == "pow") {
      return make({Operation::kPower, left, right}, first);
    }
    const NodeId imaginary =
        make({Operation::kMultiply, right, make({Operation::kI}, first)}, first);
    return make({Operation::kAdd, left, imaginary}, first);
  }

  NodeId logarithm_to_base(std::size_t first) {
    const std::string_view digits = tokens_[first].text.substr(std::string_view("log").size());
    next_ += digits.empty() ? 1 : 0;
    const NodeId base = digits.empty() ? primary() : graph_.add_number(Decimal::parse(digits));
    const NodeId natural = make({Operation::kLog, argument()}, first);
    return make({Operation::kDivide, natural, make({Operation::kLog, base}, first)}, first);
  }

  std::span<const Token> tokens_;
  Expression& graph_;
  std::vector<std::string>& notes_;
  Scope* scope_;
  std::size_t next_ = 0;
  int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

ParsedFormula parse(std::vector<Token> tokens, std::size_t text_size) {
  tokens.push_back({TokenKind::kEnd, {}, {text_size, text_size}});
  ParsedFormula formula;
  formula.top = Parser(tokens, formula.expression, formula.notes).equation();
  return formula;
}

std::string_view likely_variable(std::span<const std::string> symbols) {
  for (const std::string_view usual : {"z", "x", "Z", "X", "w", "t"}) {
    if (std::ranges::find(symbols, usual) != symbols.end()) {
      return usual;
    }
  }
  return symbols.empty() ? std::string_view("z") : symbols.front();
}

}  // namespace

ParsedFormula parse_formula(std::string_view text) {
  const PlainText plain = to_plain_text(text);
  const std::vector<Token> tokens = split_into_tokens(plain);
  const auto [body, variable] = unwrap(tokens);
  ParsedFormula formula = parse(resolve_words(body, variable), text.size());
  formula.variable = variable.empty() ? likely_variable(formula.expression.symbols()) : variable;
  return formula;
}

NodeId parse_in_scope(std::span<const Token> tokens, Scope& scope, Expression& graph,
                      std::vector<std::string>& notes) {
  return Parser(tokens, graph, notes, &scope).value();
}

ParsedFormula parse_constant(std::string_view text) {
  const PlainText plain = to_plain_text(text);
  std::vector<Token> tokens = resolve_words(split_into_tokens(plain), "z");
  if (tokens.empty()) {
    throw InputError("A number is missing.", TextSpan{0, text.size()});
  }
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::kSymbol || token.kind == TokenKind::kEquals) {
      throw InputError(formatted("'{}' cannot be part of a number.", token.text), token.place);
    }
  }
  return parse(std::move(tokens), text.size());
}

}  // namespace basins
