#include "compute/formulas/formula/isolation.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/errors.h"
#include "compute/formulas/formula/linearised.h"

namespace basins {
namespace {

class PlaneFunction {
 public:
  PlaneFunction(const Expression& expression, NodeId top) : expression_(expression), top_(top) {}

  /// Newton's correction, with central differences. Empty where the Jacobian is singular.
  [[nodiscard]] std::optional<Ball> correction(const Ball& z) const {
    constexpr double kLog2Parallel = -170;
    const Linearised here{at(z), slope(z, 1), slope(z, {0, 1})};
    const Ball determinant = here.determinant(kBits);
    if (acb_contains_zero(determinant.get()) != 0 ||
        !(determinant.log2_abs() - here.by_x.log2_abs() - here.by_y.log2_abs() > kLog2Parallel)) {
      return std::nullopt;
    }
    return here.solve(here.f, kBits);
  }

  /// Only one that is reached quickly.
  [[nodiscard]] std::optional<Ball> zero_from(Ball z) const {
    constexpr int kMostSteps = 25;
    constexpr double kLog2Arrived = -60;
    for (int count = 0; count < kMostSteps; ++count) {
      const std::optional<Ball> step = correction(z);
      if (!step) {
        return acb_contains_zero(at(z).get()) != 0 || at(z).log2_abs() < 2 * kLog2Arrived
                   ? std::optional(z)
                   : std::nullopt;
      }
      z = midpoint(subtract(z, *step, kBits));
      if (step->log2_abs() < kLog2Arrived) {
        return z;
      }
    }
    return std::nullopt;
  }

  /// Whether points beside a zero lead to others that are about as near.
  [[nodiscard]] bool has_neighbours(const Ball& zero) const {
    constexpr double kAside = 0x1p-30;
    constexpr std::array<std::complex<double>, 2> kWays{{{0.93, 0.37}, {-0.29, 0.96}}};
    return std::ranges::all_of(kWays, [&](std::complex<double> way) {
      const std::optional<Ball> other = zero_from(add(zero, Ball(kAside * way), kBits));
      const double distance = other ? std::abs(subtract(*other, zero, kBits).to_complex()) : 0;
      return distance > kAside / 1000 && distance < 1000 * kAside;
    });
  }

 private:
  static constexpr slong kBits = 768;

  [[nodiscard]] Ball at(const Ball& z) const { return expression_.evaluate(top_, {&z, 1}, kBits); }

  [[nodiscard]] Ball slope(const Ball& z, std::complex<double> way) const {
    constexpr slong kLog2Step = -200;
    const Ball step = times_power_of_two(Ball(way), kLog2Step);
    return times_power_of_two(
        subtract(at(add(z, step, kBits)), at(subtract(z, step, kBits)), kBits), -kLog2Step - 1);
  }

  const Expression& expression_;
  NodeId top_;
};

}  // namespace

bool has_curve_of_zeros(const Expression& expression, NodeId top, const std::stop_token& stop) {
  constexpr auto kStarts = std::to_array<std::complex<double>>(
      {{0.37, 0.61}, {0.83, -0.29}, {-1.13, 0.47}, {-0.013, -0.029}, {5.3, 3.7}, {-71.3, -97.1}});
  const PlaneFunction function(expression, top);
  bool is_regular_somewhere = false;
  for (const std::complex<double> start : kStarts) {
    throw_if_stopped(stop);
    if (function.correction(Ball(start))) {
      is_regular_somewhere = true;
      if (const std::optional<Ball> zero = function.zero_from(Ball(start));
          zero && function.has_neighbours(*zero)) {
        return true;
      }
    }
  }
  return !is_regular_somewhere;
}

}  // namespace basins
