#include "compute/cpu/piecewise_job.h"

#include "compute/plan/host_sample.h"

namespace basins {
namespace {

kernel::SamplePlace place_of(const kernel::SampleJob& job, unsigned n) {
  if (job.listed != nullptr) {
    return kernel::listed_sample(job, n);
  }
  const unsigned x = n % job.width;
  const unsigned y = n / job.width;
  return {static_cast<float>(x), static_cast<float>(y), y * job.stride + x};
}

}  // namespace

kernel::Undecided run_piecewise(const FramePlan& plan, const AnyProgram& program,
                                const kernel::SampleJob& job, const std::stop_token& stop) {
  HostSampler sampler(plan, program, stop);
  kernel::Undecided undecided{};
  const unsigned count =
      job.listed != nullptr ? job.listed_count * job.samples : job.width * job.height;
  for (unsigned n = 0; n < count; ++n) {
    const auto [x, y, index] = place_of(job, n);
    const double size = job.pixel_size;
    const HostSample sample = sampler.take({job.first_x + x * size, job.first_y - y * size});
    if (job.results != nullptr) {
      job.results[index] = sample.raw;
    } else {
      job.colours[index] = (*plan.ramps)[sample.colour_index];
    }
    if (kernel::gets_second_try(job, sample.raw.root)) {
      job.undecided[undecided.listed++] = index;
    } else if (kernel::is_undecided<double>(sample.raw.root) && kernel::is_own_pixel(job, index)) {
      ++undecided.left;
    }
  }
  return undecided;
}

}  // namespace basins
