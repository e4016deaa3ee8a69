// Compiled once for each instruction set. Code here may use only types of its own and functions
// that are always inlined: the linker keeps a single copy of anything else, from any of the sets.

#include <cstring>

#include "compute/backends/cpu/simd/job_runner.h"
#include "compute/backends/cpu/simd_target.h"
#include "compute/kernel/finite_differences.h"
#include "compute/kernel/newton_derivatives.h"
#include "compute/kernel/newton_stepper.h"
#include "compute/kernel/tape_stepper.h"

namespace basins::kernel::HWY_NAMESPACE {
namespace {

/// Whether the commonest rules get loops of their own. Elsewhere they would not repay the build
/// time.
template <class Scalar>
constexpr bool kTuned = sizeof(Scalar) == sizeof(float) && HWY_TARGET <= HWY_AVX2;

template <class Real, class Shape>
[[gnu::noinline, gnu::flatten]] Fate<Real> take_default(const Program<ScalarOf<Real>>& program,
                                                        const SampleJob& job, const Real& x,
                                                        const Real& y) {
  const Termination<ScalarOf<Real>> stop = program.stop.as_default_rule();
  NewtonStepper<Real, Shape> stepper(program, stop, false);
  return take_sample(stepper, job, x, y);
}

template <class Real>
[[gnu::noinline, gnu::flatten]] Fate<Real> take_default_corner(
    const Program<ScalarOf<Real>>& program, const SampleJob& job, const Real& x, const Real& y) {
  const Termination<ScalarOf<Real>> stop = program.stop.as_default_rule();
  NewtonStepper<Real> stepper(program, stop, false);
  return take_plain_corner(program, stepper, NewtonDerivatives<Real>(program), job, x, y);
}

template <class Real>
[[gnu::noinline, gnu::flatten]] StyledSample<Real> take_any(const Program<ScalarOf<Real>>& program,
                                                            const SampleJob& job, const Real& x,
                                                            const Real& y) {
  NewtonStepper<Real, AnyShape, Cancellable> stepper(
      program, program.stop, program.shading.follows_cycles, Cancellable(job.is_cancelled));
  NewtonDerivatives<Real> derivatives(program);
  return take_styled_sample(program, stepper, derivatives, job, x, y);
}

template <class Real, class Taken, class Scalar>
Undecided run_with(Taken (*chosen)(const Program<Scalar>&, const SampleJob&, const Real&,
                                   const Real&),
                   const Program<Scalar>& program, const SampleJob& job) {
  auto take = [&](const Real& x, const Real& y, Deferral<Real>& /*none*/) {
    return chosen(program, job, x, y);
  };
  return JobRunner<Real, decltype(take)>(program, job, take).run();
}

template <class Scalar>
Undecided run_newton(const Program<Scalar>& program, const SampleJob& job) {
  using Real = Lanes<Scalar>;
  if constexpr (kTuned<Scalar>) {
    if (program.has_defaults() && program.shading.gives_corners) {
      return run_with(&take_default_corner<Real>, program, job);
    }
    if (program.has_defaults()) {
      Undecided undecided{};
      with_shape<8, 0>(program, [&]<class Shape>(Shape) {
        undecided = run_with(&take_default<Real, Shape>, program, job);
      });
      return undecided;
    }
  }
  return run_with(&take_any<Real>, program, job);
}

/// kDefault is for the automatic rule with plain shading.
template <template <class> class Kind, bool kDefault, class Scalar>
Undecided run_tape(const Program<Scalar>& program, const SimdTape& tape, const SampleJob& job) {
  using Real = Lanes<Scalar, kDefault ? 4 : 2>;
  using Number = Kind<Real>;
  using Code = TapeCode<Number, Interpreter<Real, Number>>;
  static_assert(sizeof(Number) <= sizeof(SimdRegister));
  Interpreter<Real, Number> body(program, tape.view, reinterpret_cast<Number*>(tape.registers));
  Code code(body);
  auto take = [&](const Real& x, const Real& y, Deferral<Real>& deferral) {
    const Termination<Scalar> stop = kDefault ? program.stop.as_auto_rule() : program.stop;
    TapeStepper<Real, Code, Deferring<Real>> stepper(
        program, stop, code, program.shading.follows_cycles, {job.is_cancelled, deferral});
    if constexpr (kDefault) {
      return take_sample(stepper, job, x, y);
    } else {
      FiniteDifferences<Real, Code> derivatives(program, code);
      return take_styled_sample(program, stepper, derivatives, job, x, y);
    }
  };
  return JobRunner<Real, decltype(take)>(program, job, take).run();
}

template <class Scalar>
Undecided run(const Program<Scalar>& program, const SimdTape& tape, const SampleJob& job) {
  if (tape.registers == nullptr) {
    return run_newton(program, job);
  }
  if constexpr (sizeof(Scalar) == sizeof(double)) {
    if (tape.wide) {
      return run_tape<Wide, false>(program, tape, job);
    }
  }
  if constexpr (kTuned<Scalar>) {
    if (program.stop.is_auto_rule() && !program.shading.is_styled &&
        !program.shading.gives_corners) {
      return run_tape<Complex, true>(program, tape, job);
    }
  }
  return run_tape<Complex, false>(program, tape, job);
}

void keep_corners(const SampleJob& shared_job, CellRule<> rule, unsigned* __restrict kept) {
  const SampleJob job = shared_job;
  for (int y = 1; y < job.height - 1; ++y) {
    for (int index = y * job.stride + 1; index < y * job.stride + job.width - 1; ++index) {
      kept[index] = kept_corner(job, rule, index);
    }
  }
}

unsigned find_edges(const SampleJob& job, unsigned* list) {
  // Testing a run of pixels before listing any lets the compiler use vectors.
  constexpr int kRun = 64;
  const int end = job.width - job.margin;
  unsigned count = 0;
  for (int y = job.margin; y < job.height - job.margin; ++y) {
    for (int x = job.margin; x < end; x += kRun) {
      const int first = y * job.stride + x;
      const int length = end - x < kRun ? end - x : kRun;
      unsigned is_edge[kRun];
      for (int k = 0; k < length; ++k) {
        is_edge[k] = on_edge(job.colours + first + k, job.stride) ? 1 : 0;
      }
      for (int k = 0; k < length; ++k) {
        list[count] = first + k;
        count += is_edge[k];
      }
    }
  }
  return count;
}

void average(const SampleJob& job, const float* linear, const Averages& averages) {
  for (unsigned k = 0; k < job.listed_count; ++k) {
    average_pixel(job, k, linear, averages);
  }
}

[[gnu::flatten]] void recolour_lanes(const Program<float>& program, const RecordRun& run,
                                     unsigned* colours) {
  using Real = Lanes<float>;
  const int fields = fields_in_use(program.shading.style);
  Record<Real> record{};
  for_each_field(record, [&](int field, Real& value) BASINS_LAMBDA {
    value = field < fields ? Real::load(run.first + field * run.field_stride) : Real(0);
  });
  record.smooth_steps = record.smooth_steps + Real(run.extra_steps);
  shade_again(program.shading, record);
  if (program.shading.is_styled) {
    store_colours(srgb_code(light_of(program, record)), record.root, colours);
  } else {
    colour_index(record).store_looked_up(program.buffers.ramps, colours);
  }
}

void recolour(const Program<float>& program, const RecordRun& run, unsigned* colours) {
  constexpr int kLanes = Lanes<float>::kCount;
  const FlushToZero flush;
  int done = 0;
  for (; done + kLanes <= run.count; done += kLanes) {
    recolour_lanes(program, {run.first + done, kLanes, run.field_stride, run.extra_steps},
                   colours + done);
  }
  float rest[kRecordFields * kLanes] = {};
  unsigned colours_of_rest[kLanes];
  for (int field = 0; field < fields_in_use(program.shading.style); ++field) {
    std::memcpy(&rest[field * kLanes], run.first + field * run.field_stride + done,
                (run.count - done) * sizeof(float));
  }
  recolour_lanes(program, {rest, kLanes, kLanes, run.extra_steps}, colours_of_rest);
  std::memcpy(colours + done, colours_of_rest, (run.count - done) * sizeof(unsigned));
}

constexpr SimdTarget kTarget{BASINS_TARGET_NAME, Lanes<float>::kPerVector,
                             &run<float>,        &run<double>,
                             &keep_corners,      &find_edges,
                             &average,           &recolour};

}  // namespace
}  // namespace basins::kernel::HWY_NAMESPACE

const basins::SimdTarget basins::BASINS_TARGET = basins::kernel::HWY_NAMESPACE::kTarget;
