// Every row of kTapeOps on every evaluator. The ball evaluator is the judge of the others, and is
// itself held against the formulas in lowering_test.cpp.

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/plans/program/packed_program.h"
#include "compute/plans/scalar/interpreter.h"
#include "compute/plans/series/series_evaluator.h"

#if BASINS_CUDA
#include "compute/backends/cuda/nvrtc.h"
#include "compute/backends/cuda/tape_source.h"
#endif

namespace basins {
namespace {

using Point = std::complex<double>;

constexpr slong kJudgeBits = 512;
constexpr Point kSlotValue(0.75, -1.5);

/// All are exact in float. An evaluator may give up on a wild one, but must not be quietly wrong.
constexpr std::array kTameArguments{Point(0.375, 0.25), Point(-1.5, 2), Point(2.5, -0.125)};
constexpr std::array kWildArguments{// Poles, branch points and cuts.
                                    Point(0), Point(1), Point(-1), Point(0, 1), Point(0, -1),
                                    Point(-2), Point(2), Point(0, 2), Point(0, -2),
                                    // Squares or exponentials of these are out of range.
                                    Point(0x1p-100, -0x1p-101), Point(-0x1p100, 0x1p99),
                                    Point(0x1p70), Point(800, 1), Point(-800, 1), Point(1, -800),
                                    Point(std::numeric_limits<double>::quiet_NaN())};

/// Applies the operation to the two values of the state, and gives all its results.
void append_operation(Tape& tape, const TapeOpInfo& row) {
  // A kFurther instruction cannot stand alone.
  const TapeOpInfo& head = row.op == TapeOp::kFurther ? info_of(TapeOp::kSin) : row;
  const auto first = static_cast<ValueId>(tape.code.size());
  const auto results = static_cast<ValueId>(head.results);
  const ValueId second_operand = head.operands == 2 ? 1 : 0;
  tape.code.push_back({head.op, 0, results > 1 ? results : second_operand});
  tape.outputs.push_back(first);
  for (ValueId index = 1; index < results; ++index) {
    tape.code.push_back({TapeOp::kFurther, first, index});
    tape.outputs.push_back(first + index);
  }
}

Tape tape_of_state() {
  return {.code = {{TapeOp::kState, 0}, {TapeOp::kState, 1}}};
}

bool is_finite_ball(const Ball& value) {
  return acb_is_finite(value.get()) != 0;
}

/// Each part is off by this share, so that a point on an axis stays there.
Ball blurred(Point z, double share) {
  Ball ball(z);
  mag_set_d(arb_radref(acb_realref(ball.get())), share * std::abs(z.real()));
  mag_set_d(arb_radref(acb_imagref(ball.get())), share * std::abs(z.imag()));
  return ball;
}

class TapeOperation : public testing::TestWithParam<std::size_t> {
 protected:
  TapeOperation() {
    IterationCode code{.step = tape_of_state(), .state_size = 2, .slot_count = 1};
    append_operation(code.step, kTapeOps[GetParam()]);
    iteration_ = {.formula = read_formula("z^3 - 2z + 9"),
                  .code = std::make_shared<const IterationCode>(code),
                  .slots = [](slong /*bits*/) { return std::vector{Ball(kSlotValue)}; }};
  }

  /// Calls check(a, b, is_tame).
  static void for_all_arguments(const std::function<void(Point, Point, bool)>& check) {
    const auto traced = [&](Point a, Point b, bool is_tame) {
      SCOPED_TRACE(testing::Message() << "at " << a << " and " << b);
      check(a, b, is_tame);
    };
    for (const Point tame : kTameArguments) {
      traced(tame, kSlotValue, true);
    }
    for (const Point wild : kWildArguments) {
      traced(wild, kTameArguments[0], false);
      traced(kTameArguments[0], wild, false);
      traced(wild, wild, false);
    }
  }

  [[nodiscard]] std::vector<Ball> truth(const Ball& a, const Ball& b) const {
    return evaluate(iteration_.code->step, *iteration_.formula, iteration_.slots(kJudgeBits),
                    std::vector{a, b}, kJudgeBits);
  }

  template <class Scalar, class Number>
  [[nodiscard]] std::vector<Point> interpreted(Point a, Point b) const {
    using Complex = kernel::Complex<Scalar>;
    const auto rounded = [](Point z) {
      return Complex{static_cast<Scalar>(z.real()), static_cast<Scalar>(z.imag())};
    };
    ProgramSpec spec{.numbers = std::is_same_v<Scalar, float> ? Numbers::kFloat : Numbers::kDouble};
    spec.constants.tape.slots = spec.add_table(std::array{kSlotValue});
    spec.constants.tape.polynomial = {
        .inverse_scale = {1, 0},
        .by_horner = true,
        .terms = spec.add_table(std::array<Point, 3>{0, -2, 9}),
        .factors = spec.add_table(std::array<Point, kMaxResults>{1, 1, 2, 6, 24})};
    const PackedProgram packed(spec);
    const kernel::Program<Scalar> program = packed.on_host<Scalar>();

    const IterationView view = view_of(*iteration_.code);
    std::vector<Number> registers(view.register_count());
    std::vector<Number> outputs(view.step.output_count);
    const Number state[] = {kernel::make<Number>(rounded(a)), kernel::make<Number>(rounded(b))};
    Interpreter<Scalar, Number>(program, view, registers.data()).step(state, outputs.data());
    std::vector<Point> results;
    results.reserve(outputs.size());
    for (const Number& output : outputs) {
      results.emplace_back(narrow(output).re, narrow(output).im);
    }
    return results;
  }

  /// Results may be off by as much as rounding errors in them and in the arguments explain.
  template <class Scalar, class Number>
  void expect_true_interpretation() const {
    constexpr double kShare = 256 * std::numeric_limits<Scalar>::epsilon();
    for_all_arguments([&](Point a, Point b, bool is_tame) {
      const std::vector<Point> results = interpreted<Scalar, Number>(a, b);
      const std::vector<Ball> exact = truth(Ball(a), Ball(b));
      const std::vector<Ball> nearby = truth(blurred(a, kShare), blurred(b, kShare));
      for (std::size_t k = 0; k < results.size(); ++k) {
        if (is_tame || std::isfinite(std::abs(results[k]))) {
          const double size = std::abs(results[k]);
          Ball error = subtract(Ball(results[k]), nearby[k], kJudgeBits);
          Ball slack = blurred({1, 1}, kShare * size + std::numeric_limits<Scalar>::min());
          acb_add_error_mag(error.get(), arb_radref(acb_realref(slack.get())));
          EXPECT_TRUE(is_finite_ball(exact[k]) && std::isfinite(size) &&
                      acb_contains_zero(error.get()) != 0)
              << "result " << k << " is " << results[k] << ", not " << exact[k].to_complex();
        }
      }
    });
  }

  [[nodiscard]] const Iteration& iteration() const { return iteration_; }

 private:
  Iteration iteration_;
};
INSTANTIATE_TEST_SUITE_P(Each, TapeOperation, testing::Range<std::size_t>(0, kTapeOps.size()),
                         [](const auto& row) { return std::string(kTapeOps[row.param].name); });

TEST_P(TapeOperation, IsInterpretedOnEveryKindOfNumber) {
  expect_true_interpretation<float, kernel::Complex<float>>();
  expect_true_interpretation<double, kernel::Complex<double>>();
  expect_true_interpretation<double, kernel::Wide<double>>();
}

TEST_P(TapeOperation, HasASeriesThatIsTrueOrStrained) {
  constexpr slong kLog2Radius = -140;
  if (!iteration().code->is_analytic()) {
    GTEST_SKIP() << "only an analytic operation has a series";
  }
  const Ball radius = times_power_of_two(Ball(Point(1, 1)), kLog2Radius);
  const PreciseIteration precise(iteration());
  const Tape& tape = precise.code().step;
  for_all_arguments([&](Point a, Point b, bool is_tame) {
    std::vector<Series> discs{Series(Ball(a)), Series(Ball(b))};
    for (Series& disc : discs) {
      acb_poly_set_coeff_acb(disc.get(), 1, radius.get());
    }
    const std::vector<SeriesValue> values = SeriesEvaluator(precise).evaluate(
        tape, discs, static_cast<int>(tape.outputs.size()), {8, kJudgeBits, kJudgeBits});
    // These lie on either side of any cut through the centre.
    for (const Ball& place : {Ball(1.0), Ball(-1.0)}) {
      const std::vector<Ball> exact =
          truth(discs[0].evaluate(place, kJudgeBits), discs[1].evaluate(place, kJudgeBits));
      for (std::size_t k = 0; k < values.size(); ++k) {
        const Ball value = values[k].series.evaluate(place, kJudgeBits);
        const bool is_in_range = value.log2_abs() < kLog2OfInfinity;
        if (is_tame || (is_in_range && values[k].radius_ratio.greatest() < 0)) {
          const Ball error = midpoint(subtract(value, exact[k], kJudgeBits));
          EXPECT_LT(error.log2_abs(), std::max(exact[k].log2_abs(), 0.0) + 2 * kLog2Radius)
              << "result " << k;
        }
      }
    }
  });
}

#if BASINS_CUDA
// That needs no card. What the code computes on one is checked in formulas_test.cpp.
TEST(TapeOperations, CompileForTheCardOnEveryKindOfNumber) {
  IterationCode code{.step = tape_of_state(), .state_size = 2, .slot_count = 1};
  code.start = {.code = {{TapeOp::kState, 0}}, .outputs = {0}};
  for (const TapeOpInfo& row : kTapeOps) {
    append_operation(code.step, row);
  }
  using enum Numbers;
  for (const Numbers numbers : {kFloat, kDouble, kWide}) {
    EXPECT_FALSE(compile_for_card(kernel_source(body_source(code), {numbers}), 75).empty());
  }
}
#endif

}  // namespace
}  // namespace basins
