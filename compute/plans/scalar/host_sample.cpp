#include "compute/plans/scalar/host_sample.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/errors.h"
#include "base/parallel.h"
#include "compute/kernel/finite_differences.h"
#include "compute/kernel/looks.h"
#include "compute/kernel/newton_derivatives.h"
#include "compute/kernel/newton_stepper.h"
#include "compute/kernel/tape_stepper.h"
#include "compute/plans/deep/orbit_start.h"
#include "compute/plans/scalar/host_tape.h"

namespace basins {
namespace {

template <class Scalar, class Stepper, class Derivatives>
HostSample take_with(const kernel::Program<Scalar>& program, Stepper& stepper,
                     Derivatives derivatives, const kernel::SampleJob& job,
                     std::complex<double> place) {
  const kernel::Complex<Scalar> u{static_cast<Scalar>(place.real()),
                                  static_cast<Scalar>(place.imag())};
  const auto taken = take_styled_sample(program, stepper, derivatives, job, u.re, -u.im);
  const kernel::Orbit<Scalar>& orbit = taken.orbit;
  HostSample sample{
      kernel::raw_result(taken.root, orbit.steps, orbit.skipped, orbit.z, taken.limit),
      static_cast<int>(taken.ramp)};
  const auto& [root, ramp, steps, nearness, measure, uphill] = taken.record;
  sample.record = {root, ramp, steps, nearness, measure, {uphill.re, uphill.im}};
  if (program.shading.is_styled) {
    sample.colour = kernel::colour_from_code(taken.code, taken.root);
    sample.light = in_floats(taken.light);
  } else if (program.buffers.ramps != nullptr) {
    sample.colour = program.buffers.ramps[static_cast<int>(colour_index(taken.record))];
  }
  return sample;
}

template <class Scalar>
HostSample take(const PackedProgram& packed, const kernel::SampleJob& job,
                std::complex<double> place) {
  const kernel::Program<Scalar> program = packed.on_host<Scalar>();
  if (packed.spec().code) {
    return with_host_code(packed.spec(), program, [&]<class Code>(Code& code) {
      kernel::TapeStepper<Scalar, Code, kernel::Cancellable> stepper(program, program.stop, code,
                                                                     true, {job.is_cancelled});
      return take_with(program, stepper, kernel::FiniteDifferences<Scalar, Code>(program, code),
                       job, place);
    });
  }
  kernel::NewtonStepper<Scalar, kernel::AnyShape, kernel::Cancellable> stepper(
      program, program.stop, true, {job.is_cancelled});
  return take_with(program, stepper, kernel::NewtonDerivatives<Scalar>(program), job, place);
}

}  // namespace

HostSample sample_on_host(const PackedProgram& program, std::complex<double> place,
                          const std::stop_token& stop) {
  const CancelFlag flag(stop);
  const kernel::SampleJob job{.pixel_size = 1, .is_cancelled = flag.get()};
  const HostSample sample =
      program.with_scalar([&]<class Scalar>(Scalar) { return take<Scalar>(program, job, place); });
  throw_if_stopped(stop);
  return sample;
}

kernel::RawResult trace_on_host(const PackedProgram& program, std::complex<double> place) {
  kernel::RawResult result{};
  const kernel::SampleJob job{.pixel_size = 1, .results = &result};
  return program.with_scalar(
      [&]<class Scalar>(Scalar) { return take<Scalar>(program, job, place).raw; });
}

HostSampler::HostSampler(const FramePlan& plan, const PackedProgram& program, std::stop_token stop)
    : plan_(plan), program_(program), stop_(std::move(stop)) {}

HostSample HostSampler::take(std::complex<double> place) {
  if (!plan_.piecewise) {
    return sample_on_host(program_, place, stop_);
  }
  const std::complex<double> t = plan_.piecewise->offset + plan_.piecewise->unit * place;
  std::unique_ptr<Piece> own;
  const Piece& piece = plan_.piecewise->pieces->around(t, own, stop_);
  const PieceProgram in_piece(plan_, program_, piece);
  HostSample sample = sample_on_host(in_piece.program, piece.place_of(t), stop_);
  in_piece.mend(sample.raw);
  in_piece.mend(sample.record.smooth_steps, sample.record.measure);
  return sample;
}

PieceProgram::PieceProgram(const FramePlan& plan, const PackedProgram& whole, const Piece& piece)
    : skipped(piece.view.counted()),
      pixel(std::abs(plan.piecewise.value().unit) * piece.view.radius / piece.radius) {
  ProgramSpec spec = whole.spec();
  set_start(spec, piece.view);
  kernel::Shading<double>& shading = spec.constants.shading;
  spec.skip_in_shading(static_cast<double>(skipped), shading.lightest);
  shading.style.half_line *= pixel;
  shading.style.twin_distance *= pixel;
  program = PackedProgram(std::move(spec));
}

void PieceProgram::mend(kernel::RawResult& result) const {
  result.steps = static_cast<int>(
      std::min<std::int64_t>(skipped + result.steps, std::numeric_limits<int>::max()));
}

}  // namespace basins
