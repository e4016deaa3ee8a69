// A libFuzzer target: any text is a formula, a method, or an InputError whose place lies within it.

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "compute/method/method.h"
#include "compute/syntax/parser.h"
#include "compute/syntax/printer.h"

namespace {

template <typename Read>
void check(std::string_view text, const Read& read) {
  try {
    read(text);
  } catch (const basins::InputError& error) {
    const basins::TextSpan place = error.place().value_or(basins::TextSpan());
    if (place.begin > place.end || place.end > text.size()) {
      std::abort();
    }
  }
}

void read_and_print(std::string_view text) {
  const basins::ParsedFormula formula = basins::parse_formula(text);
  basins::print(formula.expression, formula.top);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  check(text, read_and_print);
  check(text, basins::read_method);
  return 0;
}
