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

double& field_of(kernel::Record<double>& record, int index) {
  double* found = &record.root;
  for_each_field(record,
                 [&](int field, double& value) { found = field == index ? &value : found; });
  return *found;
}

template <class Scalar>
void paint(const kernel::Program<Scalar>& program, const kernel::Record<Scalar>& record,
           HostSample& sample) {
  if (program.shading.is_styled) {
    const kernel::Light<Scalar> light = light_of(program, record);
    sample.colour = kernel::colour_from_code(srgb_code(light), record.root);
    sample.light = in_floats(light);
  } else if (program.buffers.ramps != nullptr) {
    sample.colour = program.buffers.ramps[static_cast<int>(colour_index(record))];
  }
}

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
  for_each_field(taken.record,
                 [&](int field, Scalar value) { field_of(sample.record, field) = value; });
  paint(program, taken.record, sample);
  return sample;
}

template <class Scalar>
HostSample take(const PackedProgram& packed, const kernel::SampleJob& job,
                std::complex<double> place) {
  const kernel::Program<Scalar> program = packed.on_host<Scalar>();
  if (packed.spec().code) {
    return with_host_code(packed.spec(), program, [&]<class Code>(Code& code) {
      kernel::TapeStepper<Scalar, Code, kernel::Cancellable> stepper(
          program, program.stop, code, true, kernel::Cancellable(job.is_cancelled));
      return take_with(program, stepper, kernel::FiniteDifferences<Scalar, Code>(program, code),
                       job, place);
    });
  }
  kernel::NewtonStepper<Scalar, kernel::AnyShape, kernel::Cancellable> stepper(
      program, program.stop, true, kernel::Cancellable(job.is_cancelled));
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
    : plan_(plan), program_(program), stop_(std::move(stop)), latest_(plan.piecewise.size()) {}

HostSample HostSampler::take(std::complex<double> place) {
  if (!plan_.is_piecewise()) {
    return sample_on_host(program_, place, stop_);
  }
  kernel::JointFate<double> joint(program_.spec().constants.tape.endless_starts);
  HostSample sample;
  for (std::size_t view = 0; view < plan_.piecewise.size(); ++view) {
    const HostSample own = take_in_piece(view, place);
    if (joint.take(own.record.root, own.record.smooth_steps, own.raw.limit)) {
      sample = own;
    }
  }
  if (plan_.piecewise.size() > 1) {
    const kernel::Program<double> program = program_.on_host<double>();
    sample.record.ramp = joint.ramp(program, sample.record.root, sample.record.ramp);
    sample.ramp = static_cast<int>(sample.record.ramp);
    paint(program, sample.record, sample);
  }
  return sample;
}

HostSample HostSampler::take_in_piece(std::size_t view, std::complex<double> place) {
  const PiecewiseView& pieces = plan_.piecewise[view];
  const std::complex<double> t = pieces.offset + pieces.unit * place;
  std::unique_ptr<Piece> own;
  const Piece& piece = pieces.pieces->around(t, own, stop_);
  auto& [latest, in_piece] = latest_[view];
  if (&piece != latest || !in_piece) {
    in_piece.emplace(plan_, view, program_, piece);
    latest = own ? nullptr : &piece;
  }
  HostSample sample = sample_on_host(in_piece->program, piece.place_of(t), stop_);
  in_piece->mend(sample.raw);
  in_piece->mend([&](int field) -> double& { return field_of(sample.record, field); });
  return sample;
}

PieceProgram::PieceProgram(const FramePlan& plan, std::size_t view, const PackedProgram& whole,
                           const Piece& piece)
    : skipped(piece.view.counted()),
      pixel(std::abs(plan.piecewise[view].unit) * piece.view.radius / piece.radius) {
  ProgramSpec spec = whole.spec();
  set_start(spec, piece.view);
  spec.constants.tape.first_start += static_cast<int>(view);
  spec.constants.tape.starts_followed = 1;
  kernel::Shading<double>& shading = spec.constants.shading;
  spec.skip_in_shading(static_cast<double>(skipped), shading.lightest);
  for (kernel::Layer<double>& layer : shading.style.layers.at) {
    layer.half_line *= pixel;
  }
  shading.style.twin_distance *= pixel;
  program = PackedProgram(std::move(spec));
}

void PieceProgram::mend(kernel::RawResult& result) const {
  result.steps = static_cast<int>(
      std::min<std::int64_t>(skipped + result.steps, std::numeric_limits<int>::max()));
}

}  // namespace basins
