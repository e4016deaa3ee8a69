#include "compute/formulas/syntax/parser.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "compute/formulas/syntax/formula_limits.h"
#include "compute/formulas/syntax/plain_text.h"
#include "compute/formulas/syntax/printer.h"

namespace basins {
namespace {

std::string reading(std::string_view text) {
  const ParsedFormula formula = parse_formula(text);
  return print(formula.expression, formula.top);
}

struct Spelling {
  std::string_view typed;
  std::string_view reading;
};

constexpr auto kSpellings = std::to_array<Spelling>({
    {"g(t) = t^4 - 3t", "t^4 - 3t"},
    {"y = x^2 - 5", "x^2 - 5"},
    {"x = x^2 - 5", "x - (x^2 - 5)"},
    {"x = cosx", "x - cos(x)"},
    {"z = 1 + abz^2", "z - (1 + a*b*z^2)"},
    {"z(z - 3) = 0", "z(z - 3)"},
    {"𝑥⁴ − 3·𝑥⁻¹ + ¾", "x^4 - 3x^(-1) + 3/4"},
    {"√3z² – 2πi", "sqrt(3)*z^2 - 2*pi*i"},
    {"{\\displaystyle P_{4}(z)=z^{4}+2.}", "z^4 + 2"},
    {R"(\[ \left(z-\frac13\right)^{2}\,\mathrm{e}^{z} \])", "(z - 1/3)^2*e^z"},
    {R"(\sqrt[3]{5}\zeta - \sin^2 \zeta)", "5^(1/3)*ζ - sin(ζ)^2"},
    {"def g(w): return w**2 + cmath.exp(2.5j)", "w^2 + exp(2.5i)"},
    {"g = lambda x: pow(x, 4) - complex(1, 2)", "x^4 - (1 + 2i)"},
    {"p = @(x) 3.*x.^2 - x./4;", "3x^2 - x/4"},
    {"g[x_] := ArcTan[x] - 1.5*^-1 I == 0", "atan(x) - 0.15i"},
    {"sin 2z cos z", "sin(2z)*cos(z)"},
    {"pi(z-1) + az(z-1) + zsin(z) + a(z)", "pi(z - 1) + a*z(z - 1) + z*sin(z) + a*z"},
    {"2πi(z-1) + √2(z+1) + az²(z-1)", "2*pi*i(z - 1) + sqrt(2)(z + 1) + a*z^2(z - 1)"},
    {"az² + z² 3", "a*z^2 + z^2*3"},
    {"j^2 - 2j", "j^2 - 2*j"},
    {"iz^2 - j", "i*z^2 - i"},
});

TEST(Parser, ReadsEachKindOfSpelling) {
  for (const Spelling& spelling : kSpellings) {
    EXPECT_EQ(reading(spelling.typed), spelling.reading);
  }
}

TEST(Parser, RefusesWithThePlaceAndTheFix) {
  struct Refusal {
    std::string_view typed;
    std::string_view place;
    std::string_view advice;
  };
  for (const Refusal& refusal : {Refusal{"𝑥² − 𝑥5", "𝑥5", "x^5"},
                                 {"z - 2,75", "2,75", "2.75"},
                                 {"1 + cosine(z)", "cosine", "cos?"},
                                 {"z^2 + (z - 1", "(", "never closed"},
                                 {"z² −", "−", "missing"},
                                 {"2|z - 1", "|", "never closed"},
                                 {"x + i y; y", "i", "are real"},
                                 {"Ei(z) - 1", "Ei", "'Ei' is not a known function"},
                                 {"1 + zeta (z)", "zeta", "Put * between"},
                                 {R"(\operatorname{Li}\left(x\right))", "Li", "not a known"},
                                 {"f(t) = az(t)", "az", "not a known function"},
                                 {"lsin[z]", "lsin", "not a known function"},
                                 {"3exp2(z)", "exp2", "not a known function"},
                                 {"log1p(z)", "log1p", "not a known function"},
                                 {"Ei^2(z)", "Ei", "not a known function"},
                                 {"Ei²(z)", "Ei", "not a known function"},
                                 {"z¹2-1", "2", "raised"},
                                 {"z².5", ".5", "raised"},
                                 {"z - 2½", "½", "mixed number"},
                                 {"z - 1e10000", "1e10000", "exponent"}}) {
    try {
      parse_formula(refusal.typed);
      ADD_FAILURE() << refusal.typed;
    } catch (const InputError& error) {
      const TextSpan place = error.place().value();
      EXPECT_EQ(refusal.typed.substr(place.begin, place.end - place.begin), refusal.place);
      EXPECT_NE(std::string_view(error.what()).find(refusal.advice), std::string_view::npos)
          << error.what();
    }
  }
}

TEST(PlainText, LosesItsMathsFontsAndNothingElse) {
  EXPECT_EQ(without_maths_fonts("𝑧² − 𝟐𝜋𝜔 + 𝛂𝟂 😀𝄞 \xF0\x9D"), "z² − 2πω + αω 😀𝄞 \xF0\x9D");
  EXPECT_EQ(reading("𝜆𝑧 − 𝜋（ｚ＋１）"), reading("λz - pi(z + 1)"));
}

TEST(Parser, NotesDoubtfulReadings) {
  EXPECT_EQ(reading("3/4z"), "(3/4)z");
  EXPECT_EQ(parse_formula("3/4z").notes.size(), 1U);
  EXPECT_EQ(reading("z^3^2"), "z^(3^2)");
  EXPECT_EQ(parse_formula("z^3^2").notes.size(), 1U);
  EXPECT_TRUE(parse_formula("(3/4)z^(3^2)").notes.empty());
}

TEST(Parser, ReadsOrRefusesEveryPrefix) {
  for (const Spelling& spelling : kSpellings) {
    for (std::size_t length = 0; length < spelling.typed.size(); ++length) {
      try {
        const std::string once = reading(spelling.typed.substr(0, length));
        EXPECT_EQ(reading(once), once);
      } catch (const InputError& error) {
        EXPECT_LE(error.place().value().end, length);
      }
    }
  }
}

TEST(Parser, LimitsNestingButNotLongSums) {
  const auto nest = [](int depth) {
    return std::string(depth, '(') + "z" + std::string(depth, ')');
  };
  EXPECT_EQ(reading(nest(kMaxNesting)), "z");
  EXPECT_THROW(parse_formula(nest(kMaxNesting + 1)), InputError);
  std::string sum = "z";
  for (std::size_t tokens = 3; tokens < kMaxFormulaTokens; tokens += 2) {
    sum += " + z";
  }
  EXPECT_EQ(reading(sum), sum);
  EXPECT_THROW(parse_formula(sum + " + z"), InputError);
}

TEST(Printer, RandomGraphsReadBackWithTheSameValue) {
  std::mt19937 random(7);
  const std::array z{Ball({0.3, 0.4})};
  for (int trial = 0; trial < 500; ++trial) {
    Expression graph;
    graph.add_symbol("z");
    NodeId top = graph.add_number(Decimal(0.75));
    for (int step = 0; step < 7; ++step) {
      // Every other step is a constant or an operator, where the brackets are at stake.
      const std::size_t rows = step % 2 == 0 ? 9 : operations().size() - 2;
      // Only a method's choice makes a kWhere, and that is never printed.
      const OperationInfo& drawn = operations()[2 + random() % rows];
      const OperationInfo& row =
          drawn.operation == Operation::kWhere ? info(Operation::kAdd) : drawn;
      const auto other = static_cast<NodeId>(random() % graph.size());
      top = graph.add({row.operation, row.operands > 0 ? top : 0, row.operands > 1 ? other : 0});
    }
    const std::string text = print(graph, top);
    const ParsedFormula parsed = parse_formula(text);
    EXPECT_EQ(print(parsed.expression, parsed.top), text);
    const Ball expected = graph.evaluate(top, z, 64);
    const Ball value = parsed.expression.evaluate(parsed.top, z, 64);
    // A node times itself is squared, which rounds in another way than a product of two.
    EXPECT_TRUE(acb_overlaps(value.get(), expected.get()) != 0 &&
                acb_is_finite(value.get()) == acb_is_finite(expected.get()))
        << text;
  }
}

}  // namespace
}  // namespace basins
