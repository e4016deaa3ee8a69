#include "compute/formulas/syntax/words.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "base/formatted.h"
#include "base/text.h"

namespace basins {
namespace {

struct Spelling {
  std::string_view typed;
  std::string_view name;
};

/// Other names of operations, and the functions that the parser writes out in terms of them.
constexpr auto kSpellings = std::to_array<Spelling>({
    {"ln", "log"},        {"tg", "tan"},          {"ctg", "cot"},      {"cosec", "csc"},
    {"arcsin", "asin"},   {"arccos", "acos"},     {"arctan", "atan"},  {"arcsinh", "asinh"},
    {"arccosh", "acosh"}, {"arctanh", "atanh"},   {"arsinh", "asinh"}, {"arcosh", "acosh"},
    {"artanh", "atanh"},  {"pow", "pow"},         {"power", "pow"},    {"cbrt", "cbrt"},
    {"frac", "frac"},     {"complex", "complex"}, {"log10", "log10"},  {"log2", "log2"},
    {"im", "i"},          {"conjugate", "conj"},  {"bar", "conj"},     {"overline", "conj"},
    {"real", "re"},       {"imag", "im"},
});

/// Functions only before a bracket: Julia's imaginary unit is "im", and "re" may be a product.
constexpr auto kCalledOnly =
    std::to_array<Spelling>({{"re", "re"}, {"im", "im"}, {"Re", "re"}, {"Im", "im"}});

/// No name, and no sensible run of names without spaces, is longer.
constexpr std::size_t kLongestWord = 16;

std::optional<Token> look_up(std::string_view word, TextSpan place = {}) {
  const std::string lower = lowered(word);
  if ((lower.size() == 1 && lower != "i" && lower != "e") || lower == "re") {
    return std::nullopt;
  }
  const auto* spelling = std::ranges::find(kSpellings, lower, &Spelling::typed);
  const bool is_listed = spelling != kSpellings.end();
  if (const auto operation = operation_named(is_listed ? spelling->name : lower)) {
    const TokenKind kind = is_function(*operation) ? TokenKind::kFunction : TokenKind::kConstant;
    return Token{kind, info(*operation).name, place};
  }
  if (is_listed) {
    return Token{TokenKind::kFunction, spelling->name, place};
  }
  return std::nullopt;
}

[[noreturn]] void refuse_unknown(const Token& word) {
  const std::string_view shown = word.text.substr(0, kLongestWord);
  const std::string lower = lowered(shown);
  std::string advice = "Put * between letters that are multiplied.";
  std::size_t least_distance = std::min<std::size_t>(lower.size(), 3);
  for (const OperationInfo& row : operations()) {
    if (!is_function(row.operation) || row.name.size() < 3) {
      continue;
    }
    // The likes of "tangent" and "logarithm" start with the name.
    const std::size_t distance = lower.starts_with(row.name) ? 1 : edit_distance(lower, row.name);
    if (distance < least_distance) {
      least_distance = distance;
      advice = formatted("Did you mean {}?", row.name);
    }
  }
  throw InputError(formatted("'{}' is not a known function or constant. {}", shown, advice),
                   word.place);
}

/// The longest known name at the start of `letters`, or else one letter. Removes it from there.
Token take_piece(std::string_view& letters, TextSpan place) {
  for (std::size_t length = letters.size(); length > 0; --length) {
    if (const std::optional<Token> known = look_up(letters.substr(0, length), place)) {
      letters.remove_prefix(length);
      return *known;
    }
  }
  const Token symbol{TokenKind::kSymbol, letters.substr(0, 1), place};
  letters.remove_prefix(1);
  return symbol;
}

/// Splits "iz", "az" and "sinz", but takes "sine" and "foo" for mistakes.
void split_word(const Token& word, bool has_y, std::vector<Token>& resolved) {
  if (word.text.size() > kLongestWord) {
    refuse_unknown(word);
  }
  int unusual_letters = 0;
  bool has_usual_letter = false;
  bool follows_function = false;
  for (std::string_view letters = word.text; !letters.empty();) {
    const Token piece = take_piece(letters, word.place);
    const bool is_usual =
        piece.text == "z" || piece.text == "x" || piece.text == "Z" || (has_y && piece.text == "y");
    if (follows_function && !is_usual && piece.text != "pi" && piece.text != "t") {
      refuse_unknown(word);
    }
    has_usual_letter |= is_usual;
    unusual_letters += piece.kind == TokenKind::kSymbol && !is_usual ? 1 : 0;
    follows_function = piece.kind == TokenKind::kFunction;
    resolved.push_back(piece);
  }
  if (unusual_letters > (has_usual_letter ? 2 : 1)) {
    refuse_unknown(word);
  }
}

bool is_j(const Token& token) {
  return token.kind == TokenKind::kSymbol && (token.text == "j" || token.text == "J");
}

/// True of "j^2 - 2j", but not of "1 + 2j" or "z - j".
bool needs_j_as_variable(std::span<const Token> tokens) {
  bool stands_alone = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (is_j(tokens[index])) {
      stands_alone |= index == 0 || tokens[index - 1].kind != TokenKind::kNumber;
      stands_alone |= index + 1 < tokens.size() && tokens[index + 1].kind == TokenKind::kCaret;
    } else if (tokens[index].kind == TokenKind::kSymbol) {
      return false;
    }
  }
  return stands_alone;
}

}  // namespace

bool is_known_word(std::string_view word) {
  return look_up(word).has_value();
}

bool is_reserved_word(std::string_view word) {
  const std::optional<Token> known = look_up(word);
  return known && is_analytic(operation_named(known->text).value_or(Operation::kI));
}

std::vector<Token> resolve_words(std::span<const Token> tokens, std::string_view variable) {
  std::vector<Token> resolved;
  resolved.reserve(tokens.size() + 1);
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    if (token.kind != TokenKind::kWord) {
      resolved.push_back(token);
      continue;
    }
    const auto* called = std::ranges::find(kCalledOnly, token.text, &Spelling::typed);
    if (called != kCalledOnly.end() && index + 1 < tokens.size() &&
        tokens[index + 1].kind == TokenKind::kOpen) {
      resolved.push_back({TokenKind::kFunction, called->name, token.place});
    } else if (const std::optional<Token> known = look_up(token.text, token.place)) {
      resolved.push_back(*known);
    } else if (token.text.size() == 1 || token.text == variable || !is_ascii(token.text.front())) {
      resolved.push_back({TokenKind::kSymbol, token.text, token.place});
    } else {
      split_word(token, variable == kSystemVariables, resolved);
    }
  }
  if (variable.empty() ? !needs_j_as_variable(resolved) : lowered(variable) != "j") {
    for (Token& token : resolved) {
      if (is_j(token)) {
        token = {TokenKind::kConstant, info(Operation::kI).name, token.place};
      }
    }
  }
  return resolved;
}

}  // namespace basins
