#include "compute/backends/cpu/piecewise_job.h"

#include <unordered_map>
#include <vector>

#include "base/errors.h"
#include "base/parallel.h"
#include "compute/plans/scalar/host_sample.h"

namespace basins {
namespace {

struct PlacedSample {
  const Piece* piece = nullptr;
  std::unique_ptr<Piece> own;
  /// In the piece's pixels.
  kernel::SamplePlace place{};
};

/// A job may be a single tile whose pieces take seconds, so it gets all the cores to itself.
std::vector<PlacedSample> place_samples(const PiecewiseView& view, const kernel::SampleJob& job,
                                        const std::stop_token& stop) {
  std::vector<PlacedSample> samples(job.sample_count());
  parallel_for_runs(samples.size(), [&](std::size_t begin, std::size_t end) {
    const double size = job.pixel_size;
    for (auto n = static_cast<unsigned>(begin); n < end; ++n) {
      const auto [x, y, result_index] = nth_sample(job, n);
      const std::complex<double> t =
          view.offset + view.unit * std::complex(job.first_x + x * size, job.first_y - y * size);
      PlacedSample& sample = samples[n];
      sample.piece = &view.pieces->around(t, sample.own, stop);
      const std::complex<float> place(sample.piece->place_of(t));
      sample.place = {place.real(), -place.imag(), result_index};
    }
  });
  // TBB drops the rest of a loop silently once another tile has thrown.
  throw_if_stopped(stop);
  return samples;
}

/// The pieces of a plane's several starts differ, so their samples cannot share lanes.
kernel::Undecided run_singly(const FramePlan& plan, const PackedProgram& program,
                             const kernel::SampleJob& job, const std::stop_token& stop) {
  HostSampler sampler(plan, program, stop);
  kernel::Undecided undecided{};
  for (unsigned n = 0; n < job.sample_count(); ++n) {
    const auto [x, y, index] = nth_sample(job, n);
    const double size = job.pixel_size;
    const HostSample sample = sampler.take({job.first_x + x * size, job.first_y - y * size});
    if (job.results != nullptr) {
      job.results[index] = sample.raw;
    } else {
      job.colours[index] = sample.colour;
    }
    if (job.lights != nullptr) {
      job.lights[index] = sample.light;
    }
    if (job.records != nullptr) {
      store_record(job, program.spec().constants.shading.style, index, sample.record);
    }
    if (gets_retry(job, sample.raw.root)) {
      job.undecided[undecided.listed++] = index;
    } else if (kernel::is_undecided(sample.record.root) && is_own_pixel(job, index)) {
      ++undecided.left;
    }
  }
  return undecided;
}

}  // namespace

kernel::Undecided run_piecewise(const FramePlan& plan, const PackedProgram& program,
                                const kernel::SampleJob& job, const RunJob& run,
                                const std::stop_token& stop) {
  if (plan.piecewise.size() > 1) {
    return run_singly(plan, program, job, stop);
  }
  const std::vector<PlacedSample> samples = place_samples(plan.piecewise.front(), job, stop);
  std::unordered_map<const Piece*, std::vector<kernel::SamplePlace>> by_piece;
  for (const PlacedSample& sample : samples) {
    by_piece[sample.piece].push_back(sample.place);
  }

  kernel::Undecided undecided{};
  kernel::SampleJob part = job;
  part.first_x = part.first_y = 0;
  part.pixel_size = 1;
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each result has its place.
  for (const auto& [piece, places] : by_piece) {
    const PieceProgram in_piece(plan, 0, program, *piece);
    part.places = places.data();
    part.listed_count = static_cast<unsigned>(places.size());
    part.undecided = job.undecided != nullptr ? job.undecided + undecided.listed : nullptr;
    const kernel::Undecided counted = run(in_piece.program, part);
    undecided = {undecided.listed + counted.listed, undecided.left + counted.left};
    for (const kernel::SamplePlace& place : places) {
      if (job.results != nullptr) {
        in_piece.mend(job.results[place.result_index]);
      } else if (job.records != nullptr) {
        float* const record = job.records + place.result_index;
        const std::ptrdiff_t area = std::ptrdiff_t{job.stride} * job.height;
        in_piece.mend([&](int field) -> float& { return record[field * area]; });
      }
    }
  }
  return undecided;
}

}  // namespace basins
