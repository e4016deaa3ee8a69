#pragma once

#include "compute/kernel/finite_differences.h"
#include "compute/kernel/looks.h"
#include "compute/kernel/newton_derivatives.h"
#include "compute/kernel/newton_stepper.h"
#include "compute/kernel/resumable.h"
#include "compute/kernel/tape_stepper.h"

// One launch's share of a sample, under any rule and in any look.

namespace basins::kernel {

template <class Scalar>
BASINS_INLINE StyledSample<Scalar> resume_newton_sample(const Program<Scalar>& program,
                                                        const SampleJob& job, Scalar x, Scalar y,
                                                        StepBudget& budget) {
  const auto with_others = [](const auto& use) BASINS_LAMBDA { use(); };
  using Loops = Resumable<0, decltype(with_others)>;
  NewtonStepper<Scalar, AnyShape, Loops> stepper(
      program, program.stop, program.shading.follows_cycles, Loops(budget, with_others));
  NewtonDerivatives<Scalar> derivatives(program);
  return take_styled_sample(program, stepper, derivatives, job, x, y);
}

template <class Scalar, class Code>
BASINS_INLINE StyledSample<Scalar> resume_tape_sample(const Program<Scalar>& program, Code& code,
                                                      const SampleJob& job, Scalar x, Scalar y,
                                                      StepBudget& budget) {
  FiniteDifferences<Scalar, Code> derivatives(program, code);
  const auto with_others = [&](const auto& use) BASINS_LAMBDA { use(code, derivatives); };
  using Loops = Resumable<Code::kMostValues, decltype(with_others)>;
  TapeStepper<Scalar, Code, Loops> stepper(
      program, program.stop, code, program.shading.follows_cycles, Loops(budget, with_others));
  return take_styled_sample(program, stepper, derivatives, job, x, y);
}

}  // namespace basins::kernel
