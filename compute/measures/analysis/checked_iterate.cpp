#include "compute/measures/analysis/checked_iterate.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "compute/formulas/limit/ball_sizes.h"

namespace basins {
namespace {

/// Seventeen digits take 57 bits. The rest allow for the twin's being only an estimate.
constexpr double kRightBits = 72;

constexpr int kF = IterationCode::kFOutput;
constexpr int kNext = IterationCode::kFirstStateOutput;

/// The ball's upper right corner, as an exact point.
Ball corner(const Ball& ball, slong bits) {
  Ball point;
  arb_get_ubound_arf(arb_midref(acb_realref(point.get())), acb_realref(ball.get()), bits);
  arb_get_ubound_arf(arb_midref(acb_imagref(point.get())), acb_imagref(ball.get()), bits);
  return point;
}

/// The ball about the value whose parts each reach well beyond the twin's.
Ball with_error_of(Ball value, const Ball& twin) {
  const Ball error = times_power_of_two(subtract(value, twin, FLINT_BITS), 2);
  arb_add_error(acb_realref(value.get()), acb_realref(error.get()));
  arb_add_error(acb_imagref(value.get()), acb_imagref(error.get()));
  return value;
}

Ball real_ball(const arb_struct* part) {
  Ball ball;
  acb_set_arb(ball.get(), part);
  return ball;
}

/// log2 of a bound on the difference of any two points of the balls.
double log2_disagreement(const Ball& a, const Ball& b) {
  constexpr slong kBoundBits = 30;
  const Ball difference = subtract(a, b, kBoundBits);
  if (!has_value(difference)) {
    return std::numeric_limits<double>::infinity();
  }
  Ball bound;
  acb_get_abs_ubound_arf(arb_midref(acb_realref(bound.get())), difference.get(), kBoundBits);
  return bound.log2_abs();
}

/// Whether the value has enough right bits to tell that it is not zero.
bool is_resolved(const Ball& value, const Ball& twin) {
  constexpr double kFewBits = 40;
  // As a ratio, since the exponent of exp(z) can be too large for its logarithm to show 40 bits.
  return log2_disagreement(divide(twin, value, FLINT_BITS), Ball(1.0)) < -kFewBits;
}

/// Checks one part of an iterate, and clears it if it is zero. False if it needs more bits.
bool settle(arb_struct* part, arb_struct* twin, double right_bits, double log2_negligible) {
  const Ball value = real_ball(part);
  const double log2_error = log2_disagreement(value, real_ball(twin));
  if (std::isfinite(value.log2_abs()) && log2_error + right_bits <= value.log2_abs()) {
    return true;
  }
  if (log2_error > log2_negligible) {
    return false;
  }
  arb_zero(part);
  arb_zero(twin);
  return true;
}

}  // namespace

CheckedIterate::CheckedIterate(const Iteration& iteration, const Ball& start, slong bits,
                               double zero_bits, double more_bits)
    : iteration_(iteration),
      bits_(bits),
      zero_bits_(zero_bits),
      right_bits_(kRightBits + more_bits),
      orbit_(iteration, bits),
      state_(midpoints(orbit_.start(midpoint(start)))),
      twin_(orbit_.start(corner(start, bits))) {
  for (Ball& value : twin_) {
    value = corner(value, bits);
  }
  evaluate();
}

double CheckedIterate::log2_error() const {
  return log2_disagreement(z(), twin_.front());
}

double CheckedIterate::log2_residual() const {
  if (is_on_root_) {
    return -std::numeric_limits<double>::infinity();
  }
  return has_value(outputs_[kF]) ? outputs_[kF].log2_abs()
                                 : std::numeric_limits<double>::infinity();
}

double CheckedIterate::log2_newton_step() const {
  const Ball step = divide(outputs_[kF], outputs_[IterationCode::kDerivativeOutput], FLINT_BITS);
  return has_value(step) ? step.log2_abs() : std::numeric_limits<double>::infinity();
}

double CheckedIterate::log2_step() const {
  return subtract(outputs_[kNext], z(), FLINT_BITS).log2_abs();
}

bool CheckedIterate::is_sharp() const {
  return static_cast<double>(bits_) > zero_bits_ && log2_error() <= z().log2_abs() - zero_bits_;
}

bool CheckedIterate::vanishes(std::size_t output) const {
  const Ball& value = outputs_[output];
  const Ball& twin = twin_outputs_[output];
  if (acb_is_zero(value.get()) != 0 && acb_is_zero(twin.get()) != 0) {
    return true;
  }
  // Beside a pole of f its value is in doubt as well, but it is huge.
  return is_sharp() && !is_resolved(value, twin) && log2_disagreement(value, twin) < 0;
}

bool CheckedIterate::stands_still() const {
  const double log2_doubt = log2_disagreement(outputs_[kNext], twin_outputs_[kNext]);
  // The logarithms of a huge step and of its error may be the same double.
  return log2_step() <= std::min(std::max(log2_error(), log2_doubt) + 2, log2_own_scale(z()));
}

bool CheckedIterate::moves_beside() const {
  constexpr double kNeutralBits = 20;
  const double log2_offset = log2_own_scale(z()) - kRightBits;
  BallOrbit::State beside = state_;
  beside.front() = point_beside(z(), log2_offset);
  const Ball step = subtract(orbit_.step(beside).front(), beside.front(), FLINT_BITS);
  return acb_contains_zero(step.get()) == 0 && step.log2_abs() > log2_offset - kNeutralBits;
}

bool CheckedIterate::land_on_root() {
  for (std::size_t point = iteration_.code->first_probe_output(); point < outputs_.size();
       point += 2) {
    if (vanishes(point + 1)) {
      for (std::vector<Ball>* outputs : {&outputs_, &twin_outputs_}) {
        std::fill_n(outputs->begin() + kNext, state_.size(), Ball((*outputs)[point]));
      }
      return true;
    }
  }
  return false;
}

bool CheckedIterate::step_as_ball() {
  BallOrbit::State whole(state_.size());
  std::ranges::transform(state_, twin_, whole.begin(), with_error_of);
  const std::vector<Ball> outputs = orbit_.outputs(whole);
  if (!is_sharp() || !is_resolved(outputs[kNext], outputs[kNext])) {
    return false;
  }
  for (std::size_t index = kNext; index < kNext + state_.size(); ++index) {
    outputs_[index] = twin_outputs_[index] = outputs[index];
  }
  return true;
}

void CheckedIterate::evaluate() {
  outputs_ = orbit_.outputs(state_);
  twin_outputs_ = orbit_.outputs(twin_);
  // A quotient by a value that is lost in its error is far from its twin, on any scale.
  const double log2_doubt = log2_disagreement(outputs_[kNext], twin_outputs_[kNext]);
  const bool has_step = is_resolved(outputs_[kNext], twin_outputs_[kNext]) ||
                        log2_doubt < z().log2_abs() - kRightBits ||
                        (std::isinf(log2_doubt) && log2_doubt < 0);
  is_on_root_ = vanishes(kF);
  is_fixed_ = false;
  if (is_on_root_) {
    status_ = has_step && !stands_still() ? Status::kRegular : Status::kAtRoot;
  } else if (is_resolved(outputs_[kF], twin_outputs_[kF]) &&
             (has_step || land_on_root() || step_as_ball())) {
    is_fixed_ = stands_still() && (std::isinf(log2_doubt) || moves_beside());
    status_ = is_fixed_ && !is_sharp() ? Status::kInDoubt : Status::kRegular;
  } else {
    status_ = is_sharp() ? Status::kAtPole : Status::kInDoubt;
  }
}

bool CheckedIterate::advance() {
  if (status_ != Status::kRegular) {
    return false;
  }
  Ball& next = outputs_[kNext];
  Ball& twin = twin_outputs_[kNext];
  const double log2_negligible = std::max(z().log2_abs(), next.log2_abs()) - zero_bits_;
  if (!settle(acb_realref(next.get()), acb_realref(twin.get()), right_bits_, log2_negligible) ||
      !settle(acb_imagref(next.get()), acb_imagref(twin.get()), right_bits_, log2_negligible)) {
    return false;
  }
  for (std::size_t index = 0; index < state_.size(); ++index) {
    const Ball& value = outputs_[kNext + index];
    state_[index] = has_value(value) ? midpoint(value) : value;
    twin_[index] = corner(twin_outputs_[kNext + index], bits_);
  }
  evaluate();
  return true;
}

}  // namespace basins
