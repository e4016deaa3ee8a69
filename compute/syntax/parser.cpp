#include "compute/syntax/parser.h"

#include <algorithm>
#include <utility>

#include "compute/base/formatted.h"
#include "compute/syntax/grammar.h"
#include "compute/syntax/lexer.h"
#include "compute/syntax/words.h"
#include "compute/syntax/wrapping.h"

namespace basins {
namespace {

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

ParsedFormula parse_body(const Unwrapped& unwrapped, std::size_t text_size) {
  const auto& [body, variable] = unwrapped;
  ParsedFormula formula = parse(resolve_words(body, variable), text_size);
  formula.variable = variable.empty() ? likely_variable(formula.expression.symbols()) : variable;
  return formula;
}

}  // namespace

ParsedFormula parse_formula(std::string_view text, std::span<const std::string_view> names) {
  const PlainText plain = to_plain_text(text);
  std::vector<Token> tokens = split_into_tokens(plain);
  for (Token& token : tokens) {
    if (token.kind == TokenKind::kWord && std::ranges::count(names, token.text) > 0) {
      token.kind = TokenKind::kSymbol;
    }
  }
  return parse_body(unwrap(tokens), text.size());
}

ParsedFormula parse_map(std::string_view text) {
  const PlainText plain = to_plain_text(text);
  const std::vector<Token> tokens = split_into_tokens(plain);
  Unwrapped map = unwrap(tokens);
  if (map.body.size() > 2 && map.body[0].kind == TokenKind::kWord &&
      !is_known_word(map.body[0].text) && map.body[1].kind == TokenKind::kEquals) {
    map = {map.body.subspan(2), map.body[0].text};
  }
  const auto equals = std::ranges::find(map.body, TokenKind::kEquals, &Token::kind);
  if (equals != map.body.end()) {
    throw InputError("A map is no equation. Write only what z becomes, such as z^2 + c.",
                     equals->place);
  }
  return parse_body(map, text.size());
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
