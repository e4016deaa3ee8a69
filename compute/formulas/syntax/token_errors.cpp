#include "compute/formulas/syntax/token_errors.h"

#include <string>

#include "base/formatted.h"

namespace basins {
namespace {

/// Numbers can be thousands of digits long.
std::string shown(const Token& token) {
  constexpr std::size_t kLongestShown = 24;
  return token.text.size() <= kLongestShown
             ? std::string(token.text)
             : formatted("{}...", token.text.substr(0, kLongestShown));
}

InputError misplaced_number(const Token& before, const Token& number) {
  const TextSpan place{before.place.begin, number.place.end};
  if (before.kind == TokenKind::kNumber) {
    return InputError(
        formatted("An operator is missing between {} and {}.", shown(before), shown(number)),
        place);
  }
  return InputError(formatted("A number cannot follow a letter. Did you mean {0}^{1} or {1}{0}?",
                              before.text, shown(number)),
                    place);
}

std::string describe_stray(const Token& token) {
  if (token.text == "|") {
    return "This '|' has no partner. Write |z| or abs(z).";
  }
  if (token.text == ";") {
    return "A ';' stands only between the two equations of a system, as in x^3 - y; y^3 - x.";
  }
  if (token.text == "_") {
    return "Subscripts cannot be read. Use single letters.";
  }
  if (token.kind == TokenKind::kClose) {
    return formatted("This '{}' closes no bracket.", token.text);
  }
  return formatted("'{}' was not expected here.", shown(token));
}

bool awaits_operand(const Token& token) {
  return token.kind != TokenKind::kNumber && token.kind != TokenKind::kSymbol &&
         token.kind != TokenKind::kConstant && token.kind != TokenKind::kClose;
}

}  // namespace

InputError unexpected_token(std::span<const Token> tokens, std::size_t index) {
  const Token& token = tokens[index];
  if (index == 0) {
    const bool is_empty = token.kind == TokenKind::kEnd;
    return InputError(is_empty ? "The formula is empty. Try z^3 - 1." : describe_stray(token),
                      token.place);
  }
  const Token& before = tokens[index - 1];
  if (awaits_operand(before) && token.kind != TokenKind::kOther) {
    return InputError(formatted("Something is missing after '{}'.", before.text), before.place);
  }
  if (token.kind == TokenKind::kNumber) {
    return misplaced_number(before, token);
  }
  if (token.kind == TokenKind::kComma && before.kind == TokenKind::kNumber &&
      tokens[index + 1].kind == TokenKind::kNumber) {
    return InputError(formatted("A number cannot hold a comma. Did you mean {}.{}?", shown(before),
                                shown(tokens[index + 1])),
                      TextSpan{before.place.begin, tokens[index + 1].place.end});
  }
  return InputError(describe_stray(token), token.place);
}

}  // namespace basins
