#include "compute/backends/passes/backend.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>
#include <utility>

#include "base/invariant.h"
#include "compute/backends/passes/cell_corners.h"

namespace basins {
namespace {

/// Orbits on the boundary, where the extra samples go, are this much longer than the typical one.
constexpr double kBoundaryWork = 4;

/// Calls run(part) with the job narrowed to each batch of a list of pixels.
template <class Run>
void for_each_batch(kernel::SampleJob job, std::span<const unsigned> list, std::size_t batch,
                    const Run& run) {
  for (std::size_t done = 0; done < list.size(); done += batch) {
    job.cells = {};
    job.listed = list.data() + done;
    job.listed_count = static_cast<unsigned>(std::min(batch, list.size() - done));
    run(job);
  }
}

bool follows_cycles(const PackedProgram& program) {
  return program.spec().constants.shading.follows_cycles;
}

void supersample_edges(Sampler& sampler, const FramePlan& plan, kernel::SampleJob job) {
  const kernel::Averages averages{job.colours, job.lights};
  auto* const edges = sampler.scratch<unsigned>(Sampler::Buffer::kList,
                                                static_cast<std::size_t>(job.stride) * job.height);
  const std::size_t edge_count = sampler.find_edges(job, edges);

  job.samples = static_cast<unsigned>(plan.samples);
  const std::size_t fitting =
      sampler.batch_size(plan.first_try, kBoundaryWork * plan.work_per_sample) / job.samples;
  const std::size_t batch = std::max<std::size_t>(std::min(fitting, edge_count), 1);
  job.colours = sampler.scratch<unsigned>(Sampler::Buffer::kSamples, batch * job.samples);
  if (job.lights != nullptr) {
    job.lights = sampler.scratch<Light>(Sampler::Buffer::kSampleLights, batch * job.samples);
  }
  for_each_batch(job, {edges, edge_count}, batch, [&](const kernel::SampleJob& part) {
    sampler.run(plan, plan.first_try, part);
    sampler.average(part, averages);
  });
}

/// Runs a job, and then its undecided pixels again with the plan's retry program. Returns how
/// many stay undecided.
std::size_t run_with_retry(Sampler& sampler, const FramePlan& plan, kernel::SampleJob job) {
  auto* const list = sampler.scratch<unsigned>(Sampler::Buffer::kList,
                                               static_cast<std::size_t>(job.width) * job.height);
  job.undecided = list;
  job.retries_cycles =
      job.results == nullptr && !follows_cycles(plan.first_try) && follows_cycles(plan.retry);
  const kernel::Undecided first = sampler.run(plan, plan.first_try, job);
  BASINS_INVARIANT(first.listed + first.left <= job.sample_count());

  job.undecided = nullptr;
  std::size_t undecided = first.left;
  for_each_batch(job, {list, first.listed},
                 sampler.batch_size(plan.retry, plan.most_work_per_sample),
                 [&](const kernel::SampleJob& part) {
                   undecided += sampler.run(plan, plan.retry, part).left;
                 });
  return undecided;
}

/// The part of a pass's output that belongs to one tile.
template <class Pixel>
struct TileOutput {
  Pixel* first;
  int stride;
  Region tile;

  void download(Sampler& sampler, const Pixel* from, int from_stride) const {
    sampler.download(from, from_stride * sizeof(Pixel), first, stride * sizeof(Pixel),
                     tile.width * sizeof(Pixel), tile.height);
  }

  /// Calls run(job) with `target` set to this output, or to scratch memory that is then copied
  /// here.
  template <class Run>
  std::size_t fill(Sampler& sampler, Sampler::Buffer buffer, kernel::SampleJob job,
                   Pixel* kernel::SampleJob::* target, const Run& run) const {
    job.stride = sampler.is_host() ? stride : tile.width;
    job.*target = sampler.is_host() ? first : sampler.scratch<Pixel>(buffer, tile.area());
    const std::size_t undecided = run(job);
    if (!sampler.is_host()) {
      download(sampler, job.*target, job.stride);
    }
    return undecided;
  }
};

/// render(sampler, output) returns how many of a tile's pixels stay undecided.
template <class Pixel, class Render>
SliceReport render_tiles(Backend& backend, const FramePlan& plan, const Region& region,
                         std::span<Pixel> pixels, const std::stop_token& stop,
                         const Render& render) {
  std::atomic<std::size_t> undecided = 0;
  const double seconds =
      backend.for_each_tile(plan, region, 1, [&](Sampler& sampler, const Region& tile) {
        const std::size_t first =
            static_cast<std::size_t>(tile.y - region.y) * region.width + (tile.x - region.x);
        sampler.heed(stop);
        undecided += render(sampler, TileOutput<Pixel>{&pixels[first], region.width, tile});
      });
  return {seconds, undecided};
}

}  // namespace

void Sampler::download(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                       std::size_t width, int rows) {
  for (std::size_t row = 0; std::cmp_less(row, rows); ++row) {
    std::memcpy(static_cast<char*>(to) + row * to_stride,
                static_cast<const char*>(from) + row * from_stride, width);
  }
}

kernel::Census Sampler::count(const kernel::RawResult* results, Size size, int box_side) {
  kernel::Census census{};
  for (const kernel::RawResult& result : std::span(results, size.area())) {
    count_result(result, census, kernel::PlainAdd());
  }
  count_boxes(results, size.width, size.height, box_side, census.boxes);
  return census;
}

kernel::SampleJob job_for(const FramePlan& plan, const Region& region, int coarseness) {
  return {
      .width = region.width,
      .height = region.height,
      .stride = region.width,
      .first_x = static_cast<float>((region.x + 0.5) * coarseness - 0.5 * plan.size.width),
      .first_y = static_cast<float>(0.5 * plan.size.height - (region.y + 0.5) * coarseness),
      .pixel_size = static_cast<float>(coarseness),
      .samples = 1,
  };
}

kernel::SampleJob quick_job(Sampler& sampler, const FramePlan& plan, const Slice& slice) {
  kernel::SampleJob job = job_for(plan, slice.region, slice.coarseness);
  job.cells = CellCorners(sampler, plan, slice).cells();
  return job;
}

RefinedPixels paint_finally(Sampler& sampler, const FramePlan& plan, const Slice& slice,
                            Keep keep) {
  BASINS_INVARIANT(keep != Keep::kLight || !plan.cell_rule);
  const Region& region = slice.region;
  // Finding edges takes each pixel's neighbours, whichever slice they belong to.
  const int margin = plan.samples > 1 ? 1 : 0;
  const Region padded{region.x - margin, region.y - margin, region.width + 2 * margin,
                      region.height + 2 * margin};
  kernel::SampleJob job = job_for(plan, padded, slice.coarseness);
  job.margin = margin;
  const CellCorners corners(sampler, plan, {padded, Quality::kFinal, slice.coarseness});
  job.cells = corners.cells();
  job.colours = sampler.scratch<unsigned>(Sampler::Buffer::kPixels, padded.area());
  if (keep == Keep::kLight) {
    job.lights = sampler.scratch<Light>(Sampler::Buffer::kPixelLights, padded.area());
  }
  if (slice.records != nullptr) {
    job.records =
        sampler.scratch<float>(Sampler::Buffer::kRecords, kernel::kRecordFields * padded.area());
  }

  const std::size_t undecided = run_with_retry(sampler, plan, job);
  const std::ptrdiff_t first = static_cast<std::ptrdiff_t>(margin) * (job.stride + 1);
  if (const float* records = std::exchange(job.records, nullptr)) {
    const int fields = kernel::fields_in_use(plan.first_try.spec().constants.shading.style);
    for (int field = 0; field < fields; ++field) {
      TileOutput<float>{slice.records->at(region.x, region.y) + field * plan.size.area(),
                        plan.size.width, region}
          .download(sampler, records + field * padded.area() + first, job.stride);
    }
    corners.fill_records(region, fields, *slice.records);
    slice.records->note_written(region.area());
  }
  if (plan.samples > 1) {
    supersample_edges(sampler, plan, job);
  }
  return {job.colours + first, job.stride, undecided,
          job.lights != nullptr ? job.lights + first : nullptr};
}

SliceReport Backend::paint(const FramePlan& plan, const Slice& slice, std::span<Rgba8> pixels) {
  const auto render = [&](Sampler& sampler, const TileOutput<Rgba8>& output) {
    Slice tile = slice;
    tile.region = output.tile;
    if (slice.quality == Quality::kQuick) {
      return output.fill(sampler, Sampler::Buffer::kPixels, quick_job(sampler, plan, tile),
                         &kernel::SampleJob::colours,
                         [&](const auto& job) { return sampler.run(plan, plan.quick, job).left; });
    }
    const RefinedPixels refined = paint_finally(sampler, plan, tile);
    output.download(sampler, refined.first, refined.stride);
    return refined.undecided;
  };
  return render_tiles(*this, plan, slice.region, pixels, slice.stop, render);
}

SliceReport Backend::paint_light(const FramePlan& plan, const Region& region,
                                 std::span<Light> lights, const std::stop_token& stop) {
  return render_tiles(*this, plan, region, lights, stop, [&](Sampler& sampler, const auto& output) {
    const RefinedPixels refined = paint_finally(sampler, plan, {output.tile}, Keep::kLight);
    output.download(sampler, refined.first_light, refined.stride);
    return refined.undecided;
  });
}

SliceReport Backend::trace(const FramePlan& plan, const Region& region,
                           std::span<kernel::RawResult> results, const std::stop_token& stop) {
  return render_tiles(
      *this, plan, region, results, stop, [&](Sampler& sampler, const auto& output) {
        return output.fill(sampler, Sampler::Buffer::kResults, job_for(plan, output.tile, 1),
                           &kernel::SampleJob::results,
                           [&](const auto& job) { return run_with_retry(sampler, plan, job); });
      });
}

kernel::Census Backend::count(const FramePlan& plan, const Region& region, int box_side,
                              const std::stop_token& stop) {
  kernel::Census census{};
  std::mutex mutex;
  for_each_tile(plan, region, box_side, [&](Sampler& sampler, const Region& tile) {
    kernel::SampleJob job = job_for(plan, tile, 1);
    job.results = sampler.scratch<kernel::RawResult>(Sampler::Buffer::kResults, tile.area());
    sampler.heed(stop);
    run_with_retry(sampler, plan, job);
    const kernel::Census part = sampler.count(job.results, {tile.width, tile.height}, box_side);
    const std::scoped_lock lock(mutex);
    census += part;
  });
  return census;
}

}  // namespace basins
