#include "compute/plans/series/precise_iteration.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace basins {
namespace {

/// A polynomial that was typed in one piece may be sparse; a product hardly is.
int count_terms(const Polynomial& polynomial) {
  if (polynomial.factors().size() > 2) {
    return polynomial.degree();
  }
  const auto is_present = [](const Ball& term) { return acb_is_zero(term.get()) == 0; };
  return static_cast<int>(std::ranges::count_if(polynomial.coefficients(FLINT_BITS), is_present));
}

}  // namespace

PreciseIteration::PreciseIteration(Iteration iteration) : iteration_(std::move(iteration)) {
  const auto& solved = iteration_.formula->solved;
  const int terms = solved ? count_terms(solved->polynomial) : 0;
  is_rational_ = solved && code().kept_values() == 0;
  for (const Instruction& instruction : code().step.code) {
    work_per_step_ += instruction.op == TapeOp::kPolynomial ? terms : 1;
    const Singularity singularity = info_of(instruction.op).singularity;
    if (singularity != Singularity::kNone && singularity != Singularity::kPoleAtZero) {
      is_rational_ = false;
    }
  }
}

std::shared_ptr<const IterationConstants> PreciseIteration::constants(slong bits) const {
  const auto rounded = static_cast<slong>(std::bit_ceil(static_cast<ulong>(bits)));
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = constants_.find(rounded); found != constants_.end()) {
      return found->second;
    }
  }
  // Outside the lock: a frame must not wait while a background orbit gets its thousands of digits.
  IterationConstants made{rounded, iteration_.slots(rounded)};
  if (const auto& solved = iteration_.formula->solved) {
    made.coefficients = solved->polynomial.coefficients(rounded);
  }
  const std::scoped_lock lock(mutex_);
  return constants_.emplace(rounded, std::make_shared<const IterationConstants>(std::move(made)))
      .first->second;
}

}  // namespace basins
