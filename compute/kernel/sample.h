#pragma once

#include "compute/kernel/cells.h"
#include "compute/kernel/shade.h"

namespace basins::kernel {

/// The end of an orbit, in working coordinates.
struct RawResult {
  /// A root's index, or another Outcome.
  int root;
  int steps;
  /// The iterate after those steps, and Fate::limit.
  Complex<double> z;
  Complex<double> limit;
};

struct SamplePlace {
  /// In pixels of the job, from the first one's centre.
  float x;
  float y;
  unsigned result_index;
};

/// One launch: the samples of a rectangle of pixels, or of a list of pixels within it.
struct SampleJob {
  int width;
  int height;
  /// A pixel's index is y * stride + x.
  int stride;
  /// This many pixels along each side belong to neighbouring jobs.
  int margin;
  /// The first pixel's centre, in the plan's pixels right and up from the picture's centre.
  float first_x;
  float first_y;
  /// In the plan's pixels.
  float pixel_size;

  /// Indices into the rectangle, or null for all of it.
  const unsigned* listed;
  unsigned listed_count;
  /// With 1, results go to the pixel's index. With more, they follow each other in the list's
  /// order.
  unsigned samples;
  /// On the host: null, or `listed_count` samples that take the place of the list.
  const SamplePlace* places;
  /// Only for a whole rectangle of colours. A pixel that is filled gets no record.
  Cells cells;

  // Exactly one of these three receives the results.
  unsigned* colours;
  RawResult* results;
  unsigned long long surface;
  int surface_x;
  int surface_y;
  /// Null, or receives the linear light beside the colours. The shading must be styled.
  Light<float>* lights;
  /// Null, or receives the pixels' Records, but never together with `lights`; see store_record().
  float* records;

  /// Null, or receives the indices of the undecided pixels.
  unsigned* undecided;
  /// Whether it receives those of cycles too; see Shading::follows_cycles.
  bool retries_cycles;
  /// On the host: null, or a flag that makes the job end soon, with void results.
  const bool* is_cancelled;

  [[nodiscard]] BASINS_INLINE bool is_drawn() const { return results == nullptr; }
  [[nodiscard]] BASINS_INLINE unsigned sample_count() const {
    return listed != nullptr ? listed_count * samples : width * height;
  }
};

/// What a job has counted.
struct Undecided {
  /// Pixels that it has listed for a retry.
  unsigned listed;
  /// Pixels that stay undecided.
  unsigned left;
};

BASINS_INLINE bool gets_retry(const SampleJob& job, int outcome) {
  return (outcome == kRetry || (outcome == kCycle && job.retries_cycles)) &&
         job.undecided != nullptr;
}

/// Whether a result is one of the job's own pixels, and not a further sample or in its margin.
BASINS_INLINE bool is_own_pixel(const SampleJob& job, unsigned result_index) {
  const int x = static_cast<int>(result_index) % job.stride;
  const int y = static_cast<int>(result_index) / job.stride;
  return job.samples == 1 && x >= job.margin && x < job.width - job.margin && y >= job.margin &&
         y < job.height - job.margin;
}

template <class Real>
BASINS_INLINE MaskOf<Real> is_undecided(Real root) {
  return root == Real(kRetry) || root == Real(kUndecided);
}

/// The nearest 256th of a pixel. Adding that to a pixel's index is exact, so a sample has the same
/// place however the picture is cut into jobs.
template <class Real>
BASINS_INLINE Real on_sample_grid(Real offset) {
  constexpr float kSteps = 256;
  return floor(offset * kSteps + 0.5F) / kSteps;
}

/// From a pixel's centre to one of its `count` samples, which form a Fibonacci lattice.
template <class Real>
BASINS_INLINE Complex<Real> offset_in_pixel(Real index, Real count) {
  constexpr float kGoldenRatio = 0.618034F;
  const Real rank = index - 0.5F * (count - 1);
  const Real turns = rank * kGoldenRatio;
  return {on_sample_grid(rank / count), on_sample_grid(turns - floor(turns + 0.5F))};
}

/// The place of the n-th sample of a job with a list.
BASINS_INLINE SamplePlace listed_sample(const SampleJob& job, unsigned n) {
  const unsigned pixel = job.listed[n / job.samples];
  const auto stride = static_cast<unsigned>(job.stride);
  const unsigned row = pixel / stride;
  const Complex<float> offset =
      offset_in_pixel(static_cast<float>(n % job.samples), static_cast<float>(job.samples));
  return {static_cast<float>(pixel % stride) + offset.re, static_cast<float>(row) + offset.im,
          job.samples == 1 ? pixel : n};
}

/// The same for any job.
BASINS_INLINE SamplePlace nth_sample(const SampleJob& job, unsigned n) {
  const unsigned x = n % job.width;
  const unsigned y = n / job.width;
  return job.listed != nullptr
             ? listed_sample(job, n)
             : SamplePlace{static_cast<float>(x), static_cast<float>(y), y * job.stride + x};
}

/// Where the means of a job's samples go, by the indices in its list. The lights may be null.
struct Averages {
  unsigned* colours;
  Light<float>* lights;
};

/// For the k-th pixel in the job's list. `linear` holds the light of each of the 256 levels.
BASINS_INLINE void average_pixel(const SampleJob& job, unsigned k, const float* linear,
                                 const Averages& averages) {
  const unsigned pixel = job.listed[k];
  const unsigned first = k * job.samples;
  if (averages.lights != nullptr) {
    averages.lights[pixel] =
        mean_light(job.colours + first, job.lights + first, job.samples, averages.lights[pixel]);
  } else {
    averages.colours[pixel] =
        mean_colour<float>(job.colours + first, job.samples, linear, averages.colours[pixel]);
  }
}

/// In pixels right and up from the picture's centre.
template <class Real, class Job>
BASINS_INLINE Complex<Real> place_in_picture(const Job& job, Real x, Real y) {
  const Real size(job.pixel_size);
  return {mul_add(x, size, Real(job.first_x)), mul_subtract_from(y, size, Real(job.first_y))};
}

/// Everything that happens to one sample, from its place in a job to its place in the ramps. `Job`
/// is a SampleJob, or what a shader knows of one.
template <class Real, class Stepper, class Job, class Recorder = NoRecorder>
BASINS_OUTER Fate<Real> take_sample(Stepper& stepper, const Job& job, Real x, Real y,
                                    Recorder&& recorder = {}) {
  Fate<Real> fate = stepper.run(place_in_picture(job, x, y), recorder, job.is_drawn());
  fate.ramp = select(recorder.still_wanted(everywhere<Real>(true)), fate.ramp, Real(kRetry));
  return fate;
}

/// take_sample() for a corner of a cell, with plain shading.
template <class Real, class Stepper, class Derivatives, class Job>
BASINS_OUTER Fate<Real> take_plain_corner(const Program<ScalarOf<Real>>& program, Stepper& stepper,
                                          Derivatives derivatives, const Job& job, Real x, Real y) {
  return take_sample(stepper, job, x, y,
                     OrbitRecorder<Real, Derivatives>(program.shading.style, derivatives,
                                                      {{}, true}, Real(job.pixel_size)));
}

template <Plain Scalar>
BASINS_INLINE Light<float> in_floats(Light<Scalar> light) {
  return {static_cast<float>(light.red), static_cast<float>(light.green),
          static_cast<float>(light.blue)};
}

/// Each field has a rectangle of its own, and they follow each other.
template <Plain Scalar>
BASINS_INLINE void store_record(const SampleJob& job, const Style<Scalar>& style, unsigned index,
                                const Record<Scalar>& record) {
  const int fields = fields_in_use(style);
  for_each_field(record, [&](int field, Scalar value) BASINS_LAMBDA {
    if (field < fields) {
      job.records[1ULL * field * job.stride * job.height + index] = static_cast<float>(value);
    }
  });
}

/// For a job that has taken the corners of cells, with their records.
BASINS_INLINE unsigned kept_corner(const SampleJob& job, CellRule<> rule, int index) {
  const int area = job.stride * job.height;
  return kept_corner(job.colours + index, job.records + index + kRampField * area,
                     job.records + index + rule.field * area, job.stride, rule);
}

/// From a StyledSample's code.
template <class Scalar>
BASINS_INLINE UniformOf<Scalar, unsigned> colour_from_code(Scalar code, Scalar root) {
  return static_cast<UniformOf<Scalar, unsigned>>(code) +
         choose(root == Scalar(kRetry), 0U, kOpaque);
}

template <Plain Scalar>
BASINS_INLINE RawResult raw_result(Scalar root, Scalar steps, Scalar skipped, Complex<Scalar> z,
                                   Complex<Scalar> limit) {
  constexpr double kMostSteps = 0x7fffffff;
  const double total = static_cast<double>(steps) + static_cast<double>(skipped);
  return {static_cast<int>(root),
          static_cast<int>(min(total, kMostSteps)),
          {z.re, z.im},
          {limit.re, limit.im}};
}

}  // namespace basins::kernel
