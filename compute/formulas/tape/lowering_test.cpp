#include "compute/formulas/tape/lowering.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/formatted.h"
#include "compute/formulas/method/method.h"
#include "compute/formulas/syntax/printer.h"
#include "compute/formulas/tape/ball_evaluator.h"
#include "tests/expect.h"

namespace basins {
namespace {

constexpr slong kBits = 512;

Iteration lowered(std::string_view formula, std::string_view method = "next = z - f(z)/f'(z)") {
  const Parameters values{{"c", DecimalComplex::parse("0.5-2i")}};
  return lower(*read_method(method), read_formula(formula, values));
}

long count(const Iteration& iteration, TapeOp op) {
  return std::ranges::count(iteration.code->step.code, op, &Instruction::op);
}

/// f and its first three derivatives, from the tape.
std::vector<Ball> derivatives(const std::shared_ptr<const Formula>& formula, const Ball& z) {
  static const auto kProbe = read_method("keep p = 0\nnext = f''(z)\nnext p = f'''(z)");
  const Iteration iteration = lower(*kProbe, formula);
  return evaluate(iteration.code->step, *formula, iteration.slots(kBits), std::vector{z, Ball()},
                  kBits);
}

bool agree(const Ball& a, const Ball& b) {
  return acb_is_finite(a.get()) != 0 &&
         subtract(a, b, kBits).log2_abs() < std::max(b.log2_abs(), 0.0) - 50;
}

/// Compares with forward differences of the parsed expression. They run along `direction`.
void expect_true_derivatives(const std::shared_ptr<const Formula>& formula, std::complex<double> z,
                             std::complex<double> direction = 1) {
  const Ball step = times_power_of_two(Ball(direction), -100);
  std::vector<Ball> table;
  for (int k = 0; k <= kMaxDerivative; ++k) {
    const Ball point = add(Ball(z), multiply(step, Ball(k), kBits), kBits);
    table.push_back(formula->expression.evaluate(formula->top, {&point, 1}, kBits));
  }
  for (const Ball& derivative : derivatives(formula, Ball(z))) {
    EXPECT_TRUE(agree(derivative, table.front()))
        << formula->text << " at " << z << ", derivative " << kMaxDerivative + 1 - table.size();
    for (std::size_t k = 0; k + 1 < table.size(); ++k) {
      table[k] = divide(subtract(table[k + 1], table[k], kBits), step, kBits);
    }
    table.pop_back();
  }
}

TEST(Lowering, EveryFunctionIsRightOnAndOffItsCuts) {
  for (const OperationInfo& row : operations()) {
    if (is_function(row.operation) && is_analytic(row.operation)) {
      const auto formula = read_formula(formatted("{}(z)", row.name));
      for (const double x : {-2.0, -0.5, 0.5, 2.0}) {
        expect_true_derivatives(formula, x);
        expect_true_derivatives(formula, {0, x}, {0, 1});
      }
      expect_true_derivatives(read_formula(formatted("{}(z^3 - 2z)", row.name)), {0.3, 0.4});
    }
  }
}

TEST(Lowering, PowersQuotientsAndPolynomialsAreRight) {
  for (const char* text : {"z^-3", "z^(4+3i)", "z^z", "2^z", "e^(-z^2)", "(-2z)^5/(z + 1)",
                           "1/z^0.5", "(1 - z)^-1", "3sin(2z)/(5z)", "sinh(z)/z", "z^0 + z^1/z^2",
                           "(-z)^3 + 1/z", "z^999 + 1/z", "(z - 1)^3(z^2 + pi)", "2z + 1"}) {
    expect_true_derivatives(read_formula(text), {0.3, 0.4});
    expect_true_derivatives(read_formula(text), -2);
  }
  expect_true_derivatives(read_formula("sinc(z)"), 0);
}

TEST(Lowering, RandomExpressionsAreRight) {
  std::mt19937 random(11);
  int checked = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Expression graph;
    NodeId top = graph.add_symbol("z");
    graph.add_number(Decimal(3.0));
    graph.add_number(DecimalComplex::parse("0.75-0.5i"));
    for (int step = 0; step < 7; ++step) {
      const std::size_t rows = step % 3 == 1 ? operations().size() - 5 : 6;
      const OperationInfo& drawn = operations()[5 + random() % rows];
      const OperationInfo& row = is_analytic(drawn.operation) ? drawn : info(Operation::kAdd);
      const auto other = static_cast<NodeId>(random() % graph.size());
      const bool swaps = row.operands == 2 && random() % 2 == 0;
      top = graph.add(swaps ? Node{row.operation, other, top}
                            : Node{row.operation, top, row.operands == 2 ? other : 0});
    }
    const Ball z({0.3, 0.4});
    const Ball value = graph.evaluate(top, {&z, 1}, kBits);
    std::shared_ptr<const Formula> formula;
    // Some are constants, and some too wild for differences.
    if (acb_rel_accuracy_bits(value.get()) > kBits - 20 && std::abs(value.log2_abs()) < 20 &&
        input_error_of([&] { formula = read_formula(print(graph, top)); }) == "no error") {
      expect_true_derivatives(formula, {0.3, 0.4});
      ++checked;
    }
  }
  EXPECT_GT(checked, 200);
}

TEST(Lowering, CodeDoesNotDependOnNumbers) {
  const std::string_view halley = built_in_method("halley")->text;
  const IterationCode code = *lowered("3sin(5z) + 7z^3 - z^0.3/11", halley).code;
  EXPECT_EQ(*lowered("2sin(2z) + 2z^3 - z^0.5/2", halley).code, code);
  EXPECT_EQ(*lowered("1sin(1z) + 0z^3 - z^1.5/1", halley).code, code);
  EXPECT_EQ(*lowered("3sin(pi z) + 7z^3 - z^c/11", halley).code, code);
  EXPECT_NE(*lowered("3sin(5z) + 7z^4 - z^0.3/11", halley).code, code);
  const std::string_view laguerre = built_in_method("laguerre")->text;
  EXPECT_EQ(*lowered("z - 1", laguerre).code, *lowered("z^9 + c z", laguerre).code);
  const auto king = [](const char* b) {
    return *lower(*built_in_method("king"), read_formula("cos z"),
                  {{"b", DecimalComplex::parse(b)}})
                .code;
  };
  EXPECT_EQ(king("0"), king("2+i"));
}

TEST(Lowering, SharesWork) {
  const std::string_view householder = built_in_method("householder")->text;
  EXPECT_EQ(count(lowered("sin z + z cos z", householder), TapeOp::kSin), 1);
  EXPECT_EQ(count(lowered("z e^z - exp(z)^2", householder), TapeOp::kExp), 1);
  EXPECT_EQ(count(lowered("e^z - 2"), TapeOp::kLog), 0);
  EXPECT_EQ(count(lowered("sin(z)/z - 0.5"), TapeOp::kSinc), 1);
  EXPECT_EQ(count(lowered("sin(z)/z - 0.5"), TapeOp::kSin), 0);
  // z^2, z^3, z^6, z^7, z^8 and 8z^7.
  EXPECT_EQ(count(lowered("z^8 + exp(z)"), TapeOp::kMultiply), 6);
  EXPECT_EQ(count(lowered("z^3 - 1", built_in_method("chebyshev")->text), TapeOp::kDivide), 1);
  EXPECT_EQ(count(lowered("z^3 - 1", "next = f(z + 0.5) + f(z + 0.5)^2"), TapeOp::kPolynomial), 2);
  EXPECT_EQ(count(lowered("z^3 - 1", built_in_method("muller")->text), TapeOp::kPolynomial), 1);
  // z, f, f', the quotient and the difference.
  EXPECT_EQ(lowered("z^3 - 1").code->step.code.size(), 5U);
  EXPECT_EQ(lowered("exp(z) - sqrt(2)*pi/(c + 1)").code->slot_count, 1);
}

TEST(Lowering, KnowsNewtonAndTheProbes) {
  EXPECT_TRUE(lowered("tan z - c").is_newton);
  EXPECT_TRUE(lowered("z^3 - 1", "u = -f(z)/f[z, z]\nunused = f(u)\nnext = u + z").is_newton);
  EXPECT_FALSE(lowered("z^3 - 1", built_in_method("relaxed")->text).is_newton);
  const auto probes_of = [](const char* method) {
    const Iteration iteration = lowered("sin z", built_in_method(method)->text);
    return (std::ssize(iteration.code->step.outputs) - iteration.code->first_probe_output()) / 2;
  };
  EXPECT_EQ(probes_of("kung-traub-8"), 2);
  EXPECT_EQ(probes_of("jarratt"), 0);
}

TEST(Lowering, RefusesWhatDoesNotFit) {
  EXPECT_REFUSED(lowered("sin z", built_in_method("laguerre")->text), "needs a polynomial");
  EXPECT_REFUSED(lowered("z^2 - c", "param c = 1\nnext = z - c f(z)"), "define 'c'");
  EXPECT_REFUSED(lowered("z^2 - 1", "next = z - f(z)/0"), "divides by zero");
  std::string sum = "1/z";
  for (int k = 0; k < 1500; ++k) {
    sum += formatted(" + sin({}z)", k);
  }
  EXPECT_REFUSED(lowered(sum), "more than 4000 operations");
}

}  // namespace
}  // namespace basins
