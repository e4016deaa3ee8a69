#pragma once

#include <cstdint>
#include <vector>

#include "base/ball.h"
#include "compute/formulas/tape/ball_orbit.h"

namespace basins {

/// An iterate of any method that knows whether its digits are right.
///
/// Balls alone would swell at every step, even where the map contracts. So the iterate has a twin
/// that is pushed aside by each step's rounding error, and their distance measures the true error.
class CheckedIterate {
 public:
  /// At a root the method stays, or divides 0 by 0. At a pole it has no next step, or f no value.
  enum class Status : std::uint8_t { kRegular, kAtRoot, kAtPole, kInDoubt };

  /// No precision proves a number zero. One that is lost in an error of 2^-zero_bits of the
  /// numbers around it is taken for zero. Each part gets 17 right digits, and `more_bits`.
  CheckedIterate(const Iteration& iteration, const Ball& start, slong bits, double zero_bits,
                 double more_bits = 0);

  [[nodiscard]] const Ball& z() const { return state_.front(); }
  [[nodiscard]] double log2_error() const;
  [[nodiscard]] Status status() const { return status_; }
  /// Whether f vanishes here. The method may still move on, as Nova does.
  [[nodiscard]] bool is_on_root() const { return is_on_root_; }
  /// Whether the iterate is right on a fixed point that is no root.
  [[nodiscard]] bool is_fixed() const { return is_fixed_; }

  /// Infinite where f has no value.
  [[nodiscard]] double log2_residual() const;
  /// Of f/f', which is about the distance to a root that is near.
  [[nodiscard]] double log2_newton_step() const;
  /// Needs Status::kRegular.
  [[nodiscard]] double log2_step() const;

  /// Takes one step, under Status::kRegular. False if the result needs more bits.
  [[nodiscard]] bool advance();

 private:
  void evaluate();
  /// Whether the output is zero, as far as any precision could show.
  [[nodiscard]] bool vanishes(std::size_t output) const;
  [[nodiscard]] bool is_sharp() const;
  /// Whether the step is lost in its error.
  [[nodiscard]] bool stands_still() const;
  /// Whether it is not just beside the iterate, as it would be where the orbit merely creeps.
  [[nodiscard]] bool moves_beside() const;
  /// Where the step has no value because it met a root on its way, it ends at that root.
  bool land_on_root();
  /// Beside a zero of x, as at a critical point, the iterate and its twin may step different
  /// ways. A ball that holds both passes iszero(x), and so takes the step from that zero.
  bool step_as_ball();

  const Iteration& iteration_;
  slong bits_;
  double zero_bits_;
  double right_bits_;
  BallOrbit orbit_;
  std::vector<Ball> state_;
  std::vector<Ball> twin_;
  std::vector<Ball> outputs_;
  std::vector<Ball> twin_outputs_;
  Status status_ = Status::kInDoubt;
  bool is_on_root_ = false;
  bool is_fixed_ = false;
};

}  // namespace basins
