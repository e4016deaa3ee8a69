#pragma once

#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/tape.h"
#include "compute/kernel/tape_code.h"

namespace basins {

/// A Tape as plain pointers, for code that must not share the standard library's.
struct TapeView {
  const Instruction* code = nullptr;
  int length = 0;
  const ValueId* outputs = nullptr;
  int output_count = 0;
};

struct IterationView {
  TapeView start;
  TapeView step;
  int state_size = 1;
  int start_count = 0;
  int start_rounds = 1;

  /// How many numbers an Interpreter needs as its registers: each value, and a kept operand.
  [[nodiscard]] BASINS_INLINE int register_count() const {
    return 2 * (start.length + step.length);
  }
};

IterationView view_of(const IterationCode& code);

/// A Body for kernel::TapeCode that runs tapes an instruction at a time. With SIMD lanes for
/// numbers, each dispatch serves many pixels.
template <class Real, class Number>
class Interpreter {
 public:
  static constexpr int kMostState = kMaxState;
  static constexpr int kMostStarts = kMaxStarts;
  static constexpr int kMostOutputs = 2 + kMaxState + 2 * static_cast<int>(kMaxCalls);

  kernel::MaskOf<Real> on_cut = kernel::everywhere<Real>(false);

  Interpreter(const kernel::Program<kernel::ScalarOf<Real>>& program, const IterationView& view,
              Number* registers)
      : program_(program),
        view_(view),
        start_values_(registers),
        step_values_(registers + view.start.length),
        kept_(step_values_ + view.step.length) {
    load_slots(view.start, start_values_);
    load_slots(view.step, step_values_);
  }

  [[nodiscard]] int state_size() const { return view_.state_size; }
  [[nodiscard]] int output_count() const { return view_.step.output_count; }
  [[nodiscard]] int start_count() const { return view_.start_count; }
  [[nodiscard]] int start_rounds() const { return view_.start_rounds; }

  void start(const Number* state, Number* outputs) {
    run(view_.start, start_values_, state, outputs);
  }
  void step(const Number* state, Number* outputs) { run(view_.step, step_values_, state, outputs); }

  void keep_operands(kernel::Stage stage) {
    Number* kept = kept_;
    visit_operands(stage, [&](Singularity, const Number& operand) { *kept++ = operand; });
  }

  template <class Visitor>
  void for_each_operand(kernel::Stage stage, const Visitor& visit) const {
    const Number* kept = kept_;
    visit_operands(stage, [&](Singularity singularity, const Number& operand) {
      visit(singularity, *kept++, operand);
    });
  }

 private:
  template <class Visitor>
  void visit_operands(kernel::Stage stage, const Visitor& visit) const {
    const bool is_start = stage == kernel::Stage::kStart;
    const TapeView& tape = is_start ? view_.start : view_.step;
    const Number* values = is_start ? start_values_ : step_values_;
    for (int k = 0; k < tape.length; ++k) {
      if (const Singularity singularity = info_of(tape.code[k].op).singularity;
          singularity != Singularity::kNone) {
        visit(singularity, values[tape.code[k].last_operand()]);
      }
    }
  }

  void load_slots(const TapeView& tape, Number* values) const {
    for (int k = 0; k < tape.length; ++k) {
      if (tape.code[k].op == TapeOp::kSlot) {
        values[k] = kernel::table_number<Number, Real>(program_[program_.tape.slots],
                                                       static_cast<int>(tape.code[k].left));
      }
    }
  }

  [[gnu::noinline]] void run(const TapeView& tape, Number* values, const Number* state,
                             Number* outputs) {
    on_cut = kernel::everywhere<Real>(false);
    for (int k = 0; k < tape.length; ++k) {
      const auto [op, left, right] = tape.code[k];
      switch (op) {
        case TapeOp::kSlot:
        case TapeOp::kFurther:
          break;
        case TapeOp::kState:
          values[k] = state[left];
          break;
        case TapeOp::kAdd:
          values[k] = values[left] + values[right];
          break;
        case TapeOp::kSubtract:
          values[k] = values[left] - values[right];
          break;
        case TapeOp::kMultiply:
          values[k] = left == right ? square(values[left]) : values[left] * values[right];
          break;
        case TapeOp::kDivide:
          values[k] = divide(values[left], values[right]);
          break;
        case TapeOp::kNegate:
          values[k] = -values[left];
          break;
        case TapeOp::kIsZero:
          values[k] = iszero(values[left]);
          break;
        case TapeOp::kConjugate:
          values[k] = conjugate(values[left]);
          break;
        case TapeOp::kRealPart:
          values[k] = real_part(values[left]);
          break;
        case TapeOp::kWhere:
          values[k] = where(values[left], values[right]);
          break;
        case TapeOp::kExp:
        case TapeOp::kLog:
        case TapeOp::kSqrt:
        case TapeOp::kAsinh:
        case TapeOp::kAtanh:
        case TapeOp::kSin:
        case TapeOp::kSinc:
        case TapeOp::kPolynomial:
          apply_function(op, values[left], &values[k], static_cast<int>(right));
          break;
      }
    }
    for (int k = 0; k < tape.output_count; ++k) {
      outputs[k] = values[tape.outputs[k]];
    }
  }

  [[gnu::noinline]] void apply_function(TapeOp op, const Number& z, Number* results, int count) {
    switch (op) {
      case TapeOp::kExp:
        *results = exp(z);
        break;
      case TapeOp::kLog:
        *results = log(z);
        break;
      case TapeOp::kSqrt:
        on_cut = on_cut || is_on_cut(z);
        *results = sqrt(z);
        break;
      case TapeOp::kAsinh:
        *results = asinh(z);
        break;
      case TapeOp::kAtanh:
        *results = atanh(z);
        break;
      case TapeOp::kSin:
        sin_cos(z, results);
        break;
      case TapeOp::kSinc:
        sinc(z, results, count);
        break;
      case TapeOp::kPolynomial:
        evaluate_polynomial(program_, z, results, count);
        break;
      case TapeOp::kSlot:
      case TapeOp::kState:
      case TapeOp::kAdd:
      case TapeOp::kSubtract:
      case TapeOp::kMultiply:
      case TapeOp::kDivide:
      case TapeOp::kNegate:
      case TapeOp::kIsZero:
      case TapeOp::kConjugate:
      case TapeOp::kRealPart:
      case TapeOp::kWhere:
      case TapeOp::kFurther:
        break;
    }
  }

  const kernel::Program<kernel::ScalarOf<Real>>& program_;
  IterationView view_;
  Number* start_values_;
  Number* step_values_;
  Number* kept_;
};

}  // namespace basins
