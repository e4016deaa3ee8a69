#include "compute/plan/host_tape.h"

#include <limits>

#include "compute/plan/host_code.h"

namespace basins {
namespace {

template <class Scalar>
std::complex<double> to_standard(kernel::Complex<Scalar> z) {
  return {z.re, z.im};
}

template <class Number, class Scalar>
NewtonData newton_data_as(const LinkedProgram<Scalar>& linked, std::complex<double> point) {
  return with_host_code_on<Number>(linked, [&](auto& code) {
    const auto z = kernel::make<Number>(narrow<Scalar>(point));
    code.start(z);
    const kernel::Evaluation<Number> here = code.step(z);
    return NewtonData{is_zero(here.f) ? 0 : to_standard(narrow(divide(here.f, here.derivative))),
                      to_standard(narrow(log(here.derivative)))};
  });
}

}  // namespace

IterationView view_of(const IterationCode& code) {
  const auto view = [](const Tape& tape) {
    return TapeView{tape.code.data(), static_cast<int>(tape.code.size()), tape.outputs.data(),
                    static_cast<int>(tape.outputs.size())};
  };
  return {view(code.start), view(code.step), code.state_size, code.start_rounds};
}

NewtonData newton_data(const AnyProgram& program, std::complex<double> z) {
  if (const auto* in_float = std::get_if<LinkedProgram<float>>(&program)) {
    return newton_data_as<kernel::Complex<float>>(*in_float, z);
  }
  return newton_data_as<kernel::Wide<double>>(std::get<LinkedProgram<double>>(program), z);
}

std::optional<FoundRoot> find_root(const AnyProgram& program, std::complex<double> start) {
  constexpr int kMostSteps = 200;
  // Rounding errors blur a multiple root, so the best iterate counts and need not be good.
  constexpr double kCloseEnough = 1e-4;
  FoundRoot best{start, std::numeric_limits<double>::infinity()};
  std::complex<double> z = start;
  double log_first_residual = 0;
  for (int step = 0; step < kMostSteps && std::isfinite(std::norm(z)); ++step) {
    const auto [correction, log_derivative] = newton_data(program, z);
    const double size = std::abs(correction);
    const double log_residual = std::log(size) + log_derivative.real();
    log_first_residual = step == 0 ? log_residual : log_first_residual;
    if (size <= 1e-14 * std::abs(z) || size < 1e-100) {
      // Far enough out, any correction is lost in rounding.
      if (log_residual > log_first_residual) {
        return std::nullopt;
      }
      return FoundRoot{z, size > 0 || step == 0 ? size : best.last_step};
    }
    z -= correction;
    if (size < best.last_step) {
      best = {z, size};
    }
  }
  return best.last_step < kCloseEnough ? std::optional(best) : std::nullopt;
}

}  // namespace basins
