#include "compute/measures/analysis/order.h"

#include <gtest/gtest.h>

#include "base/formatted.h"
#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/ball_orbit.h"
#include "compute/formulas/tape/lowering.h"
#include "tests/expect.h"

namespace basins {
namespace {

TEST(Methods, EachBuiltInOneHasTheOrderThatItClaims) {
  EXPECT_GE(built_in_method_names().size(), 24U);
  for (const std::string_view name : built_in_method_names()) {
    const auto method = built_in_method(name);
    EXPECT_EQ(method->claimed_order.has_value(), name != "nova") << name;
    EXPECT_NEAR(measure_order(*method).value_or(MeasuredOrder()).order,
                method->claimed_order.value_or(0), 0.005)
        << name;
    EXPECT_FALSE(method->title.empty() || method->description.empty()) << name;
    EXPECT_TRUE(method->notes.empty()) << name;
  }
}

TEST(Methods, OrderShowsTyposAndFailures) {
  const auto order = [](std::string_view text, const char* a = "1") {
    return measure_order(*read_method(text), {{"a", DecimalComplex::parse(a)}})
        .value_or(MeasuredOrder())
        .order;
  };
  EXPECT_NEAR(order("y = z - f(z)/f'(z)\nnext = y - f(y)/f'(z)*f(z)/(f(z) + 2f(y))"), 3, 0.005);
  EXPECT_NEAR(order(built_in_method("relaxed")->text, "0.5"), 1, 0.005);
  EXPECT_EQ(order(built_in_method("relaxed")->text, "1+1.05i"), 0);
  EXPECT_NEAR(order("p = z - f(z)/f'(z)\nq = p - f(p)/f'(p)\nr = q - f(q)/f'(q)\n"
                    "next = r - f(r)/f'(r)"),
              16, 0.01);
  for (const char* text : {"next = z", "next = z - f(z)/f'(z) + 1e-6",
                           "next = z - f(z)/(z - z)^2 + z", "next = exp(exp(exp(9z)))"}) {
    double measured = 0;
    input_error_of([&] { measured = order(text); });
    EXPECT_EQ(measured, 0) << text;
  }
}

TEST(Methods, CountOnlyNewEvaluations) {
  EXPECT_EQ(built_in_method("muller")->evaluations, 1);
  EXPECT_EQ(built_in_method("king")->evaluations, 3);
  EXPECT_EQ(built_in_method("householder")->evaluations, 4);
  EXPECT_NEAR(measure_order(*built_in_method("newton")).value().efficiency_index, 1.414, 0.001);
}

TEST(Methods, AreReadAsPeoplePasteThem) {
  for (const char* text :
       {"next = z − 2f(z)f′(z)/(2f′(z)² − f(z)f″(z))",
        "\xEF\xBB\xBF% Mine\r\nd_1 = f’(z);\r\nd2 := f\"(z) // second\r\n"
        "next z = z - f(z)/(d_1 - f(z)d2/(2d_1))\r\n",
        "param α = 1/2\nnext = z - \\frac{f(z)}{f^{\\prime}(z) - \\alpha f(z) f''(z)/f'(z)}",
        "next = z - f(z)/(f[z, z] - f(z) f[z, z, z]/f'(z))"}) {
    EXPECT_NEAR(measure_order(*read_method(text)).value().order, 3, 0.005) << text;
  }
}

TEST(Methods, ErrorsNameLineAndPlace) {
  struct Refusal {
    std::string_view text;
    const char* message;
    std::string_view place;
  };
  for (const Refusal& refusal :
       std::vector<Refusal>{{"# A\nnext = z - y2", "Line 2: 'y2' is not defined", "y2"},
                            {"y = z\r\ny = z", "Line 2: 'y' is already defined", "y"},
                            {"next = f^(7)(z)", "highest derivative", "f^(7)"},
                            {"G(t) = t + q", "'q' is not defined", "q"},
                            {"G(t) = G(t)", "'G' is not defined", "G"},
                            {"G(t) = t\nnext = G(z, z)", "with one value", "G"},
                            {"next = if(z, z < 1, 2)", "comparison stands only first", "z"},
                            {"next = z - f/2", "needs brackets", "f"},
                            {"next = f(z, z)", "takes one point", "f"},
                            {"\nkeep p = z\nnext = p", "Line 2: Say what p becomes", "p"},
                            {"next q = z", "'q' is not kept", "q"},
                            {"param a = 2z", "must be a number", "2z"},
                            {"z = z - 1", "Write the new iterate", "z"},
                            {"version 2", "version 1", "2"},
                            {"y = z", "needs a line such as", ""}}) {
    try {
      read_method(refusal.text);
      ADD_FAILURE() << refusal.text;
    } catch (const InputError& error) {
      EXPECT_CONTAINS(error.what(), refusal.message);
      const TextSpan place = error.place().value();
      EXPECT_EQ(refusal.text.substr(place.begin, place.end - place.begin), refusal.place);
    }
  }
}

TEST(Methods, EveryPrefixIsReadOrRefusedWithAPlace) {
  for (const std::string_view name : built_in_method_names()) {
    const std::string_view text = built_in_method(name)->text;
    for (std::size_t length = 0; length < text.size(); ++length) {
      try {
        EXPECT_EQ(read_method(text.substr(0, length))->title, built_in_method(name)->title);
      } catch (const InputError& error) {
        EXPECT_LE(error.place().value().end, length);
      }
    }
  }
}

Ball step_of(std::string_view method, std::string_view formula, std::complex<double> z) {
  const BallOrbit orbit(lower(*read_method(method), read_formula(formula)), 2000);
  return orbit.step(orbit.start(Ball(z))).front();
}

TEST(Methods, TakeDerivativesAndDifferencesUpToTheSixth) {
  // Seven points 1e-20 apart give the sixth derivative over 6!, to 20 digits.
  const char* both = "h = 1e-20\nnext = f^(6)(z)/(720 f[z, z+h, z+2h, z+3h, z+4h, z+5h, z+6h])";
  for (const char* formula :
       {"z^9 - 2z^7", "exp(z^2)", "log(z) sqrt(z)", "tan(z) + cot(2z)", "asinh(z) - 3acosh(z^2)",
        "atanh(sin(z))", "sin(z)/z", "z^(1+i)/cos(z)", "1/(z^3 - 2)"}) {
    EXPECT_NEAR(std::abs(step_of(both, formula, {0.7, 0.4}).to_complex() - 1.0), 0, 1e-15)
        << formula;
  }
  EXPECT_EQ(step_of("next = f[z, z, z, z, 1]", "3z^4 + z", 2).to_complex(), 3.0);
}

TEST(Methods, HaveFunctionsOfTheirOwn) {
  const char* twice = "N(t) = t - f(t)/f'(t)\nT(z, n) = N(N(z)) + 0n\nnext = T(z, 5)";
  EXPECT_NEAR(measure_order(*read_method(twice)).value().order, 4, 0.005);
  EXPECT_EQ(read_method(twice)->evaluations, 4);
  EXPECT_FALSE(read_method(twice)->uses_degree);

  std::string doubling = "A0(t) = t^2\n";
  for (int k = 1; k < 100; ++k) {
    doubling += formatted("A{0}(t) = A{1}(t) + A{1}(2t)\n", k, k - 1);
  }
  EXPECT_REFUSED(read_method(doubling + "next = A99(z)"), "too long");
}

TEST(Methods, ChooseByAComparison) {
  for (const auto& [test, expected] : {std::pair{"z < 2", 7.0},
                                       {"z <= 2", 5.0},
                                       {"z >= 2", 5.0},
                                       {"z > 2", 7.0},
                                       {"|z - 5| > 2|z - 1|", 5.0},
                                       {"im(z) < -1", 7.0}}) {
    EXPECT_EQ(step_of(formatted("next = if({}, z + 3, 7)", test), "z^2 + 1", 2).to_complex(),
              expected)
        << test;
  }
  // The value that is not chosen need not exist.
  EXPECT_EQ(step_of("next = if(|z| > 0, 1/z, 3)", "z^2 + 1", 0).to_complex(), 3.0);
}

TEST(Methods, MayStillUseTheNamesOfNewerFunctions) {
  const Ball next =
      step_of("abs = 2z\narg = 3\nre = 1\nnext = abs (arg + re) + if(z) + 2im", "z^2 + 1", 1);
  EXPECT_EQ(next.to_complex(), std::complex(8.0, 4.0));
}

TEST(Methods, OrderIsMeasuredAtMultipleRootsAndUpToHundreds) {
  const MeasuredOrder triple = measure_order(*read_method("next = z - 3f(z)/f'(z)")).value();
  EXPECT_EQ(triple.multiplicity, 3);
  EXPECT_NEAR(triple.order, 2, 0.005);
  const char* seven = "N(t) = t - f(t)/f'(t)\nnext = N(N(N(N(N(N(N(z)))))))";
  EXPECT_NEAR(measure_order(*read_method(seven)).value().order, 128, 0.05);

  const auto newton_on = [](const char* formula, const char* start) {
    const Iteration iteration = lower(*built_in_method("newton"), read_formula(formula));
    return measure_order_from(iteration, DecimalComplex::parse(start), 2).value().order;
  };
  EXPECT_NEAR(newton_on("sin(z)", "3"), 3, 0.005);
  EXPECT_NEAR(newton_on("(exp(z) - 2)^2", "1"), 1, 0.005);
  EXPECT_NEAR(newton_on("x^2 + y^2 = 4; exp(x) + y = 1", "1-2i"), 2, 0.2);
  EXPECT_REFUSED(newton_on("z^3 - 2z + 2", "0"), "cycle");

  // The order belongs to the user's own orbit, with its branch and its distance.
  const auto own = [](std::string_view method, const char* formula, const char* start) {
    const Iteration iteration = lower(*read_method(method), read_formula(formula));
    return measure_order_from(iteration, DecimalComplex::parse(start), 2).value().order;
  };
  const char* by_root =
      "y = z - 2f(z)/f'(z)\nu = (f(y)/f(z))^(1/2)\nnext = y - 2u(1+2u) f(z)/f'(z)";
  EXPECT_NEAR(own(by_root, "(z-1)^2 (z+2)", "1.1"), 4, 0.005);
  EXPECT_NEAR(own(built_in_method("steffensen")->text, "z^3 - 1e6", "100.0001"), 2, 0.005);
}

TEST(Methods, AValueThatTheNextStepReusesCountsOnce) {
  EXPECT_EQ(read_method("keep g = 1\nx = z - f(z)/f[z, z + g f(z)]\nnext = x\nnext g = -1/f[x, z]")
                ->evaluations,
            2);
}

}  // namespace
}  // namespace basins
