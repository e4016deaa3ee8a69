#include "compute/backends/cuda/tape_source.h"

#include <algorithm>
#include <vector>

#include "base/formatted.h"

namespace basins {
namespace {

/// Instruction k defines vk, unless it leaves that to the kFurther instructions after it.
std::string statement(const Tape& tape, std::size_t k) {
  const auto [op, left, right] = tape.code[k];
  const auto define = [&](const std::string& value) {
    return formatted("const Number v{} = {};", k, value);
  };
  const auto call = [&](std::string_view name) { return define(formatted("{}(v{})", name, left)); };
  const auto infix = [&](char sign) { return define(formatted("v{} {} v{}", left, sign, right)); };
  const auto several = [&](const std::string& filling) {
    std::string text = formatted("Number r{}[{}]; {};", k, right, filling);
    for (std::size_t result = 0; result < right; ++result) {
      text += formatted(" const Number v{} = r{}[{}];", k + result, k, result);
    }
    return text;
  };
  switch (op) {
    case TapeOp::kSlot:
      return define(formatted("slots[{}]", left));
    case TapeOp::kState:
      return define(formatted("state[{}]", left));
    case TapeOp::kAdd:
      return infix('+');
    case TapeOp::kSubtract:
      return infix('-');
    case TapeOp::kMultiply:
      return left == right ? call("square") : infix('*');
    case TapeOp::kDivide:
      return define(formatted("divide(v{}, v{})", left, right));
    case TapeOp::kNegate:
      return call("-");
    case TapeOp::kSqrt:
      return call("sqrt") + formatted(" on_cut = on_cut || is_on_cut(v{});", left);
    case TapeOp::kExp:
    case TapeOp::kLog:
    case TapeOp::kAsinh:
    case TapeOp::kAtanh:
    case TapeOp::kIsZero:
    case TapeOp::kConjugate:
    case TapeOp::kRealPart:
      return call(info_of(op).name);
    case TapeOp::kWhere:
      return define(formatted("where(v{}, v{})", left, right));
    case TapeOp::kSin:
      return several(formatted("sin_cos(v{}, r{})", left, k));
    case TapeOp::kSinc:
      return several(formatted("sinc(v{}, r{}, {})", left, k, right));
    case TapeOp::kPolynomial:
      return several(formatted("evaluate_polynomial(program, v{}, r{}, {})", left, k, right));
    case TapeOp::kFurther:
      break;
  }
  return "";
}

/// `watched` receives the singularity of each operand that it sets aside.
std::string function_source(std::string_view name, const Tape& tape,
                            std::vector<Singularity>& watched) {
  std::string text = formatted(
      "  BASINS_INLINE void {}(const Number* state, Number* out) {{\n    on_cut = false;\n", name);
  for (std::size_t k = 0; k < tape.code.size(); ++k) {
    text += "    " + statement(tape, k) + "\n";
    if (const Singularity singularity = info_of(tape.code[k].op).singularity;
        singularity != Singularity::kNone) {
      text += formatted("    latest[{}] = v{};\n", watched.size(), tape.code[k].last_operand());
      watched.push_back(singularity);
    }
  }
  for (std::size_t k = 0; k < tape.outputs.size(); ++k) {
    text += formatted("    out[{}] = v{};\n", k, tape.outputs[k]);
  }
  return text + "  }\n";
}

std::string visits_source(const std::vector<Singularity>& watched) {
  std::string text;
  for (std::size_t k = 0; k < watched.size(); ++k) {
    text += formatted("visit(Singularity({0}), kept[{1}], latest[{1}]); ",
                      static_cast<int>(watched[k]), k);
  }
  return text;
}

constexpr std::string_view kResumingSource =
    R"(resume_in_thread(program, job, undecided, bounded, [&](Scalar x, Scalar y, StepBudget& budget) BASINS_LAMBDA {
    return resume_tape_sample(program, code, job, x, y, budget);
  });)";

std::string whole_sample_source(KernelKind kind) {
  constexpr std::string_view kPlain = "return take_sample(stepper, job, x, y);";
  constexpr std::string_view kCorner =
      "return take_plain_corner(program, stepper, FiniteDifferences<Scalar, Code>(program, code), "
      "job, x, y);";
  constexpr std::string_view kStyled =
      R"(FiniteDifferences<Scalar, Code> derivatives(program, code);
      return take_styled_sample(program, stepper, derivatives, job, x, y);)";
  const auto& unstyled = kind.corners ? kCorner : kPlain;
  return formatted(R"(const Termination<Scalar> stop = program.stop{};
  TapeStepper<Scalar, Code> stepper(program, stop, code, {});
  sample_in_thread(program, job, undecided, [&](Scalar x, Scalar y) BASINS_LAMBDA {{
    {}
  }});)",
                   kind.automatic ? ".as_auto_rule()" : "", kind.follows_cycles,
                   kind.styled ? kStyled : unstyled);
}

}  // namespace

std::string body_source(const IterationCode& code) {
  std::vector<Singularity> in_start;
  std::vector<Singularity> in_step;
  const std::string start = function_source("start", code.start, in_start);
  const std::string step = function_source("step", code.step, in_step);
  return formatted(R"(struct Body : CompiledBody<{0}, {1}, {9}, {5}> {{
  const Program<Scalar>& program;
  Number slots[{2} + 1];
  BASINS_INLINE explicit Body(const Program<Scalar>& given) : program(given) {{
    BASINS_UNROLL
    for (int k = 0; k < {2}; ++k) {{
      slots[k] = table_number<Number, Scalar>(program[program.tape.slots], k);
    }}
  }}
{3}{4}
  Number latest[{6}] = {{}};
  Number kept[{6}];
  BASINS_INLINE void keep_operands(Stage) {{
    BASINS_UNROLL
    for (int k = 0; k < {6}; ++k) {{
      kept[k] = latest[k];
    }}
  }}
  template <class Visitor>
  BASINS_INLINE void for_each_operand(Stage stage, const Visitor& visit) const {{
    if (stage == Stage::kStart) {{ {7}}} else {{ {8}}}
  }}
}};
)",
                   code.state_size, code.step.outputs.size(), code.slot_count, start, step,
                   code.start_rounds, std::max(in_start.size(), in_step.size()) + 1,
                   visits_source(in_start), visits_source(in_step), code.start_count);
}

std::string kernel_source(std::string_view body, KernelKind kind) {
  // Each header that is left out shortens the wait for a new formula.
  const std::string_view shading = kind.styled ? "looks" : "sample";
  return formatted(R"(#include "compute/backends/cuda/device_sample.h"
#include "compute/kernel/finite_differences.h"
#include "compute/kernel/tape_code.h"
#include "compute/kernel/tape_stepper.h"
#include "compute/kernel/{}.h"
namespace basins::kernel {{
using Scalar = {};
using Number = {}<Scalar>;
{}
using Code = TapeCode<Number, Body, {}>;
extern "C" __global__ void __launch_bounds__(kThreadsPerBlock)
{}(const __grid_constant__ Program<Scalar> program, const __grid_constant__ SampleJob job,
    const __grid_constant__ Tally undecided{}) {{
  Body body(program);
  Code code(body);
  {}
}}
}}
)",
                   kind.resumable ? "resumed_sample" : shading,
                   kind.numbers == Numbers::kFloat ? "float" : "double",
                   kind.numbers == Numbers::kWide ? "Wide" : "Complex", body, kind.perturbed,
                   kTapeKernelName,
                   kind.resumable ? ", const __grid_constant__ BoundedLaunch bounded" : "",
                   kind.resumable ? std::string(kResumingSource) : whole_sample_source(kind));
}

}  // namespace basins
