#pragma once

#include <type_traits>
#include <vector>

#include "compute/plan/frame_plan.h"
#include "compute/plan/interpreter.h"

namespace basins {

/// Calls use(code) with the program's tapes, interpreted on this kind of number.
template <class Number, class Scalar, class Use>
auto with_host_code_on(const LinkedProgram<Scalar>& linked, const Use& use) {
  const IterationView view = view_of(*linked.code);
  std::vector<Number> registers(view.register_count());
  Interpreter<Scalar, Number> body(linked.program, view, registers.data());
  kernel::TapeCode<Number, decltype(body)> code(body);
  return use(code);
}

/// The same on the program's own kind of number.
template <class Scalar, class Use>
auto with_host_code(const LinkedProgram<Scalar>& linked, const Use& use) {
  if constexpr (std::is_same_v<Scalar, double>) {
    if (linked.wide) {
      return with_host_code_on<kernel::Wide<double>>(linked, use);
    }
  }
  return with_host_code_on<kernel::Complex<Scalar>>(linked, use);
}

}  // namespace basins
