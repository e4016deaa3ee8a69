#include "compute/formulas/syntax/parser.h"

#include <algorithm>
#include <utility>

#include "base/formatted.h"
#include "compute/formulas/syntax/ambiguity.h"
#include "compute/formulas/syntax/grammar.h"
#include "compute/formulas/syntax/lexer.h"
#include "compute/formulas/syntax/system.h"
#include "compute/formulas/syntax/words.h"
#include "compute/formulas/syntax/wrapping.h"

namespace basins {
namespace {

ParsedFormula parse(std::string_view text, std::vector<Token> tokens, std::string_view variable) {
  if (const auto doubts = find_ambiguities(text, tokens, variable); !doubts.empty()) {
    throw InputError(doubts.front().message, doubts.front().place);
  }
  tokens.push_back({TokenKind::kEnd, {}, {text.size(), text.size()}});
  ParsedFormula formula{.variable = std::string(variable)};
  formula.top = Parser(tokens, formula.expression, formula.notes).equation();
  return formula;
}

std::string_view likely_variable(std::span<const Token> tokens) {
  for (const std::string_view usual : {"z", "x", "Z", "X", "w", "t"}) {
    if (std::ranges::find(tokens, usual, &Token::text) != tokens.end()) {
      return usual;
    }
  }
  const auto first = std::ranges::find(tokens, TokenKind::kSymbol, &Token::kind);
  return first == tokens.end() ? std::string_view("z") : first->text;
}

struct Body {
  std::vector<Token> tokens;
  std::string_view variable;
};

Body resolved(const Unwrapped& unwrapped) {
  Body body{resolve_words(unwrapped.body, unwrapped.variable), unwrapped.variable};
  if (body.variable.empty()) {
    body.variable = likely_variable(body.tokens);
  }
  return body;
}

Body body_of_formula(const PlainText& plain, std::span<const std::string_view> names) {
  std::vector<Token> tokens = split_into_tokens(plain);
  for (Token& token : tokens) {
    if (token.kind == TokenKind::kWord && std::ranges::count(names, token.text) > 0) {
      token.kind = TokenKind::kSymbol;
    }
  }
  return resolved(unwrap(tokens));
}

}  // namespace

ParsedFormula parse_formula(std::string_view text, std::span<const std::string_view> names) {
  const PlainText plain = to_plain_text(text);
  if (std::optional<ParsedFormula> system = parse_system(text, split_into_tokens(plain))) {
    return std::move(*system);
  }
  auto [tokens, variable] = body_of_formula(plain, names);
  return parse(text, std::move(tokens), variable);
}

std::string with_products_spelled_out(std::string_view text,
                                      std::span<const std::string_view> names) {
  const PlainText plain = to_plain_text(text);
  const auto [tokens, variable] = body_of_formula(plain, names);
  std::string spelled;
  std::size_t done = 0;
  for (const Ambiguity& doubt : find_ambiguities(text, tokens, variable)) {
    spelled.append(text.substr(done, doubt.place.begin - done)).append(doubt.product);
    done = doubt.place.end;
  }
  return spelled.append(text.substr(done));
}

ParsedFormula parse_map(std::string_view text) {
  const PlainText plain = to_plain_text(text);
  const std::vector<Token> tokens = split_into_tokens(plain);
  if (std::ranges::count(tokens, TokenKind::kEquals, &Token::kind) == 0) {
    if (std::optional<ParsedFormula> system = parse_system(text, tokens)) {
      return std::move(*system);
    }
  }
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
  auto [body, variable] = resolved(map);
  return parse(text, std::move(body), variable);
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
  return parse(text, std::move(tokens), "");
}

}  // namespace basins
