#include "compute/formulas/syntax/system.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/formatted.h"
#include "compute/formulas/syntax/ambiguity.h"
#include "compute/formulas/syntax/grammar.h"
#include "compute/formulas/syntax/printer.h"
#include "compute/formulas/syntax/words.h"

namespace basins {
namespace {

/// Gives x and y as the parts of z.
class Coordinates final : public Scope {
 public:
  explicit Coordinates(Expression& graph) : graph_(graph) {}

  [[nodiscard]] bool is_called(const Token& /*symbol*/) const override { return false; }
  NodeId value(const Token& symbol) override {
    if (symbol.text != "x" && symbol.text != "y") {
      return graph_.add_symbol(symbol.text, symbol.place);
    }
    const Operation part = symbol.text == "x" ? Operation::kRealPart : Operation::kImaginaryPart;
    return graph_.add({part, graph_.add_symbol("z", symbol.place)}, symbol.place);
  }
  NodeId call(const Token& symbol, const Token& /*open*/,
              std::span<const Argument> /*arguments*/) override {
    return value(symbol);
  }

 private:
  Expression& graph_;
};

/// Without a heading such as "F(x, y) =".
std::span<const Token> without_heading(std::span<const Token> tokens) {
  constexpr std::array<std::string_view, 6> kAfterName{"(", "x", ",", "y", ")", "="};
  const auto name_end = std::ranges::find(tokens, "(", &Token::text);
  const std::span<const Token> rest(name_end, tokens.end());
  const bool has_one =
      name_end - tokens.begin() <= 3 && rest.size() > kAfterName.size() &&
      !is_known_word(tokens.front().text) &&
      std::ranges::equal(rest.first(kAfterName.size()), kAfterName, {}, &Token::text);
  return has_one ? rest.subspan(kAfterName.size()) : tokens;
}

std::vector<Token> resolved_equation(std::string_view text, std::span<const Token> typed) {
  std::vector<Token> tokens = resolve_words(without_heading(typed), kSystemVariables);
  for (const Token& token : tokens) {
    if (token.text == "z" || (token.kind == TokenKind::kConstant && token.text == "i")) {
      throw InputError(
          formatted("The equations of a system are real, and in x and y. '{}' has no place there.",
                    token.text),
          token.place);
    }
  }
  for (const char* variable : {"x", "y"}) {
    if (const auto doubts = find_ambiguities(text, tokens, variable); !doubts.empty()) {
      throw InputError(doubts.front().message, doubts.front().place);
    }
  }
  const std::size_t end = typed.back().place.end;
  tokens.push_back({TokenKind::kEnd, {}, {end, end}});
  return tokens;
}

}  // namespace

std::optional<ParsedFormula> parse_system(std::string_view text, std::span<const Token> tokens) {
  while (!tokens.empty() && tokens.back().text == ";") {
    tokens = tokens.first(tokens.size() - 1);
  }
  const auto closes = [](const Token& token) { return token.text == "]"; };
  // As Matlab's column.
  if (!tokens.empty() && tokens.front().text == "[" &&
      std::ranges::find_if(tokens, closes) == tokens.end() - 1) {
    tokens = tokens.subspan(1, tokens.size() - 2);
  }
  const auto middle = std::ranges::find(tokens, ";", &Token::text);
  // Code such as "{ z^3 - 1; }" is one formula.
  if (middle == tokens.end() || middle == tokens.begin() || middle[1].kind == TokenKind::kClose) {
    return std::nullopt;
  }
  ParsedFormula system{.variable = "z"};
  Expression& graph = system.expression;
  Coordinates coordinates(graph);
  std::vector<NodeId> sides;
  for (const auto& typed :
       {std::span(tokens.begin(), middle), std::span(middle + 1, tokens.end())}) {
    const std::vector<Token> equation = resolved_equation(text, typed);
    Expression as_typed;
    const NodeId top = Parser(equation, as_typed, system.notes).equation();
    system.equations += (sides.empty() ? "" : "; ") + print(as_typed, top);
    sides.push_back(Parser(equation, graph, system.notes, &coordinates).equation());
  }
  const TextSpan all{0, text.size()};
  const NodeId second =
      graph.add({Operation::kMultiply, graph.add({Operation::kI}, all), sides[1]}, all);
  system.top = graph.add({Operation::kAdd, sides[0], second}, all);
  return system;
}

}  // namespace basins
