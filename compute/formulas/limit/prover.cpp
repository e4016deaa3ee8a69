#include "compute/formulas/limit/prover.h"

#include <utility>

#include "compute/formulas/limit/cycle_proof.h"
#include "compute/formulas/limit/infinity.h"
#include "compute/formulas/limit/multiplier.h"
#include "compute/formulas/limit/root_proof.h"
#include "compute/formulas/limit/system_roots.h"

namespace basins {

Prover::Prover(Iteration iteration)
    : precisions_(std::make_shared<const IterationAtPrecisions>(std::move(iteration))),
      formula_(std::make_shared<const BallFormula>(*precisions_)) {}

const Iteration& Prover::iteration() const {
  return precisions_->iteration();
}

std::optional<ProvedRoot> Prover::root_near(std::complex<double> z) const {
  return root_near(Ball(z));
}

std::optional<ProvedRoot> Prover::root_near(const Ball& z, int bits) const {
  return iteration().jacobian ? prove_system_root(*precisions_, z, bits)
                              : prove_root(*formula_, z, bits);
}

std::optional<std::complex<double>> Prover::multiplier_at(const ProvedRoot& root) const {
  return multiplier_at_root(*precisions_, root);
}

std::optional<ProvedCycle> Prover::cycle_near(std::complex<double> z) const {
  return cycle_near(Ball(z));
}

std::optional<ProvedCycle> Prover::cycle_near(const Ball& z) const {
  return prove_cycle(*precisions_, z);
}

std::optional<AttractingInfinity> Prover::infinity(double length) const {
  return attracting_infinity(*precisions_, length);
}

}  // namespace basins
