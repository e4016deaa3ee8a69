#include "compute/plans/scalar/host_tape.h"

#include <limits>

namespace basins {
namespace {

template <class Code>
NewtonData newton_data_by(Code& code, std::complex<double> point) {
  const auto z = kernel::make<typename Code::Number>(to_kernel(point));
  code.start(z);
  const auto here = code.step(z);
  return {is_zero(here.f) ? 0 : to_standard(narrow(divide(here.f, here.derivative))),
          to_standard(narrow(log(here.derivative))), to_standard(narrow(here.next))};
}

template <class Code>
std::optional<std::complex<double>> guess_root_by(Code& code, std::complex<double> z,
                                                  int most_steps) {
  // Rounding errors blur a multiple root, so the best iterate counts and need not be good.
  constexpr double kCloseEnough = 1e-2;
  std::optional<std::complex<double>> best;
  double least = std::numeric_limits<double>::infinity();
  std::complex<double> move;
  std::complex<double> last_correction;
  std::complex<double> last_exponent;
  for (int step = 0; step < most_steps && std::isfinite(std::norm(z)); ++step) {
    const std::complex<double> correction = newton_data_by(code, z).correction;
    if (std::abs(correction) <= 1e-14 * std::abs(z) || std::abs(correction) < 1e-100) {
      return z;
    }
    // Once f/f' = (z - r)/m holds with a steady m, a step of m f/f' leads straight to r.
    const std::complex<double> exponent = move / (correction - last_correction);
    const bool is_steady = exponent.real() > 0 && std::abs(last_exponent / exponent - 1.0) < 0.02;
    move = -correction * (is_steady ? exponent : 1.0);
    z += move;
    if (is_steady && std::abs(move) < std::min(least, kCloseEnough * (1 + std::abs(z)))) {
      least = std::abs(move);
      best = z;
    }
    last_correction = correction;
    last_exponent = exponent;
  }
  return best;
}

}  // namespace

IterationView view_of(const IterationCode& code) {
  const auto view = [](const Tape& tape) {
    return TapeView{tape.code.data(), static_cast<int>(tape.code.size()), tape.outputs.data(),
                    static_cast<int>(tape.outputs.size())};
  };
  return {view(code.start), view(code.step), code.state_size, code.start_count, code.start_rounds};
}

NewtonData newton_data(const PackedProgram& program, std::complex<double> z) {
  return with_host_code(program.spec(), program.on_host<double>(),
                        [&](auto& code) { return newton_data_by(code, z); });
}

std::optional<std::complex<double>> guess_root(const PackedProgram& program,
                                               std::complex<double> start, int most_steps) {
  return with_host_code(program.spec(), program.on_host<double>(),
                        [&](auto& code) { return guess_root_by(code, start, most_steps); });
}

}  // namespace basins
