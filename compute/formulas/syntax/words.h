#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compute/formulas/syntax/lexer.h"

namespace basins {

/// Whether the word names a function or a constant, in any of its spellings.
bool is_known_word(std::string_view word);

/// The same without conj, abs and the like, which a stored method may use as its own names.
bool is_reserved_word(std::string_view word);

/// Stands for the variable in the equations of a system.
inline constexpr std::string_view kSystemVariables = "x, y";

/// Turns each word into functions, constants and symbols: "Sin" into sin, "iz" into i and z.
/// The letter j is the imaginary unit unless it has to be the variable.
/// Throws InputError at an unknown word.
std::vector<Token> resolve_words(std::span<const Token> tokens, std::string_view variable);

}  // namespace basins
