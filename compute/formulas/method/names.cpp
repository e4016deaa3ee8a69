#include "compute/formulas/method/names.h"

#include <algorithm>
#include <array>

#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/method/method.h"
#include "compute/formulas/syntax/words.h"

namespace basins {
namespace {

using Tokens = std::span<const Token>;

bool continues_name(const Token& token) {
  return token.kind == TokenKind::kWord || token.text == "_" ||
         (token.kind == TokenKind::kNumber && std::ranges::all_of(token.text, is_digit));
}

std::size_t leading_primes(Tokens tokens) {
  return std::ranges::find_if(tokens, [](const Token& token) { return token.text != "'"; }) -
         tokens.begin();
}

/// Removes the primes that follow an f, also where LaTeX raises them: f^{\prime}. Or f^(4).
Token with_primes(const Token& f, Tokens& rest) {
  constexpr std::array<std::string_view, kMaxDerivative + 1> kNames = {
      "f", "f'", "f''", "f'''", "f''''", "f'''''", "f''''''"};
  const auto is_at = [&](std::size_t index, std::string_view text) {
    return index < rest.size() && rest[index].text == text;
  };
  const bool is_raised = is_at(0, "^");
  const bool is_braced = is_raised && is_at(1, "{");
  const std::size_t first = (is_raised ? 1 : 0) + (is_braced ? 1 : 0);
  std::size_t primes = leading_primes(rest.subspan(first));
  std::size_t marks = primes;
  if (is_raised && is_at(first, "(") && is_at(first + 2, ")") &&
      std::ranges::all_of(rest[first + 1].text, is_digit)) {
    primes = rest[first + 1].text.size() > 1 ? kNames.size() : rest[first + 1].text.front() - '0';
    marks = 3;
  }
  if (marks == 0) {
    return {TokenKind::kSymbol, kNames[0], f.place};
  }
  const std::size_t length = first + marks + (is_braced && is_at(first + marks, "}") ? 1 : 0);
  const TextSpan place{f.place.begin, rest[length - 1].place.end};
  if (primes >= kNames.size()) {
    throw InputError("The highest derivative is the sixth, f^(6).", place);
  }
  rest = rest.subspan(length);
  return {TokenKind::kSymbol, kNames[primes], place};
}

bool is_symbol(std::string_view name, const Definitions& defined) {
  return defined.contains(name) || name == "f" || name == "n" || name == kIsZeroName;
}

[[noreturn]] void refuse_undefined(const Token& name) {
  throw InputError(formatted("{0} is not defined. Give it a value on an earlier line, or make it a "
                             "parameter with 'param'.",
                             in_quotes(name.text)),
                   name.place);
}

/// A word that is not defined as a whole: a function, a constant, or a product such as "bf".
void resolve_word(Tokens from_word, const Definitions& defined, std::vector<Token>& resolved) {
  const Token& word = from_word.front();
  const bool is_called = from_word.size() > 1 && from_word[1].kind == TokenKind::kOpen;
  if (is_known_word(word.text) || word.text == "j" || (is_called && lowered(word.text) == "re")) {
    resolved.push_back(resolve_words(from_word.first(is_called ? 2 : 1), "z").front());
    return;
  }
  for (std::size_t index = 0; index < word.text.size(); ++index) {
    const std::string_view letter = word.text.substr(index, 1);
    if (letter != "i" && !is_symbol(letter, defined)) {
      refuse_undefined(word);
    }
    resolved.push_back(
        {letter == "i" ? TokenKind::kConstant : TokenKind::kSymbol, letter, word.place});
  }
}

}  // namespace

bool are_joined(const Token& before, const Token& after) {
  return before.text.data() + before.text.size() == after.text.data();
}

Token take_name(Tokens& tokens) {
  Token name = tokens.front();
  for (tokens = tokens.subspan(1);
       !tokens.empty() && are_joined(name, tokens.front()) && continues_name(tokens.front());
       tokens = tokens.subspan(1)) {
    name.text = {name.text.data(), name.text.size() + tokens.front().text.size()};
    name.place.end = tokens.front().place.end;
  }
  return name;
}

std::vector<Token> resolve_names(Tokens tokens, const Definitions& defined) {
  const std::size_t end = tokens.empty() ? 0 : tokens.back().place.end;
  std::vector<Token> resolved;
  while (!tokens.empty()) {
    const Token& first = tokens.front();
    if (first.kind != TokenKind::kWord) {
      resolved.push_back(first);
      tokens = tokens.subspan(1);
      continue;
    }
    Tokens rest = tokens;
    const Token name = take_name(rest);
    // Without a comparison, "if(z)" is i f(z).
    const auto compares = [](const Token& token) { return token.text == "<" || token.text == ">"; };
    if (is_symbol(name.text, defined) ||
        (name.text == kChoiceName && std::ranges::any_of(rest, compares))) {
      resolved.push_back({TokenKind::kSymbol, name.text, name.place});
      tokens = rest;
    } else if (name.text == first.text || is_known_word(first.text)) {
      resolve_word(tokens, defined, resolved);
      tokens = tokens.subspan(1);
    } else {
      refuse_undefined(name);
    }
    if (resolved.back().text == "f") {
      resolved.back() = with_primes(resolved.back(), tokens);
    }
  }
  resolved.push_back({TokenKind::kEnd, {}, {end, end}});
  return resolved;
}

}  // namespace basins
