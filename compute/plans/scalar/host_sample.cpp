#include "compute/plans/scalar/host_sample.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/errors.h"
#include "base/parallel.h"
#include "compute/kernel/looks.h"
#include "compute/kernel/newton_derivatives.h"
#include "compute/kernel/newton_stepper.h"
#include "compute/kernel/tape_stepper.h"
#include "compute/plans/deep/orbit_start.h"
#include "compute/plans/deep/pieces.h"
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
      Code twin_code = code.twin();
      kernel::TapeStepper<Scalar, Code, kernel::Cancellable> stepper(program, program.stop, code,
                                                                     true, {job.is_cancelled});
      kernel::TapeMap<Scalar, Code> twin(program, twin_code);
      return take_with(
          program, stepper,
          kernel::FiniteDifferences<Scalar, decltype(twin)>(program.shading.style, twin), job,
          place);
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
  if (const Piece* piece = &plan_.piecewise->pieces->around(t, own, stop_); piece != piece_.get()) {
    piece_ = own ? std::move(own) : std::shared_ptr<const Piece>(plan_.piecewise->pieces, piece);
    ProgramSpec spec = program_.spec();
    set_start(spec, piece_->view);
    kernel::Shading<double>& shading = spec.constants.shading;
    spec.skip_in_shading(static_cast<double>(piece_->view.counted()), shading.lightest);
    pixel_in_piece_ = std::abs(plan_.piecewise->unit) * piece_->view.radius / piece_->radius;
    shading.style.half_line *= pixel_in_piece_;
    shading.style.twin_distance *= pixel_in_piece_;
    in_piece_ = PackedProgram(std::move(spec));
  }
  HostSample sample = sample_on_host(in_piece_, piece_->place_of(t), stop_);
  const std::int64_t skipped = piece_->view.counted();
  sample.record.smooth_steps += static_cast<double>(skipped);
  if (program_.spec().constants.shading.style.look == kernel::Look::kLines) {
    sample.record.measure /= pixel_in_piece_;
  }
  sample.raw.steps = static_cast<int>(
      std::min<std::int64_t>(skipped + sample.raw.steps, std::numeric_limits<int>::max()));
  return sample;
}

}  // namespace basins
