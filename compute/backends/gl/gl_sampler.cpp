#include "compute/backends/gl/gl_sampler.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

#include "base/errors.h"
#include "base/invariant.h"
#include "base/parallel.h"
#include "base/stopwatch.h"

namespace basins {
namespace {

/// The longest that a dispatch may take by the estimate, if every sample spends all of its budget.
/// Drivers end one after about two seconds.
constexpr double kSecondsPerDispatch = 0.15;
/// A dispatch is kept small enough that its budget is at least this many times the usual orbit.
constexpr double kLeastBudget = 32;

// As in shaders/job.glsl.
constexpr int kGroupWidth = 8;
constexpr int kGroupHeight = 16;
constexpr int kGroupSize = kGroupWidth * kGroupHeight;
/// OpenGL promises no more groups in a row.
constexpr int kMostGroups = 65535;

// The bindings of the shaders' buffers.
constexpr GLuint kListBinding = 0;
constexpr GLuint kWordsBinding = 1;
constexpr GLuint kFloatsBinding = 2;
constexpr GLuint kTallyBinding = 3;
constexpr GLuint kFirstOwnBinding = 4;
constexpr GLuint kFollowedBinding = 7;

GLuint groups_for(int threads, int per_group) {
  return (threads + per_group - 1) / per_group;
}

std::vector<unsigned> all_items(const kernel::SampleJob& job) {
  std::vector<unsigned> items(job.listed != nullptr ? job.listed_count : job.sample_count());
  std::iota(items.begin(), items.end(), 0);
  return items;
}

}  // namespace

/// The uniform block of shaders/job.glsl, up to its constants.
struct alignas(16) GlSampler::Job {
  int width = 0;
  int height = 0;
  int stride = 0;
  int margin = 0;
  float first_x = 0;
  float first_y = 0;
  float pixel_size = 0;
  int samples = 1;
  int retries_cycles = 0;
  int is_counted = 0;
  int first_listed = -1;
  int first_undecided = -1;
  int first_word = -1;
  int first_light = -1;
  int first_record = -1;
  int first_corner = -1;
  int corner_stride = 0;
  int cell_x = 0;
  int cell_y = 0;
  kernel::CellRule<> rule{};
  int texture_x = -1;
  int texture_y = -1;
  int begin = 0;
  int end = 0;
  int budget = 0;
  int first_reference = 0;
  unsigned last_ramp = 0;
  unsigned retry_colour = 0;
  int record_fields = 0;
  float zero = 0;
};

void* GlSampler::scratch_bytes(Buffer buffer, std::size_t bytes) {
  Scratch& scratch = scratch_.at(static_cast<std::size_t>(buffer));
  if (bytes > scratch.size || !scratch.on_host) {
    scratch.size = 0;
    scratch.on_card.reserve(bytes);
    scratch.on_host = std::make_unique_for_overwrite<std::byte[]>(bytes);
    scratch.size = bytes;
  }
  return scratch.on_host.get();
}

std::pair<GlSampler::Scratch&, std::size_t> GlSampler::locate(const void* address) {
  const auto offset_in = [&](const Scratch& scratch) {
    return reinterpret_cast<std::uintptr_t>(address) -
           reinterpret_cast<std::uintptr_t>(scratch.on_host.get());
  };
  auto* const found = std::ranges::find_if(
      scratch_, [&](const Scratch& scratch) { return offset_in(scratch) < scratch.size; });
  BASINS_INVARIANT(found != scratch_.end());
  return {*found, offset_in(*found)};
}

int GlSampler::bind(GLuint binding, const void* address, std::size_t item_size) {
  if (address == nullptr) {
    // A shader may name it without using it.
    changes_.bind(binding);
    return -1;
  }
  const auto [scratch, offset] = locate(address);
  scratch.on_card.bind(binding);
  return static_cast<int>(offset / item_size);
}

void GlSampler::fetch(const void* address, std::size_t bytes) {
  const auto [scratch, offset] = locate(address);
  scratch.on_card.read(offset, {&scratch.on_host[offset], bytes}, staging_);
}

void GlSampler::send(const void* address, std::size_t item_size,
                     std::span<const unsigned> indices) {
  if (address == nullptr) {
    return;
  }
  constexpr std::size_t kMostChanges = 1 << 20;
  const std::size_t words = item_size / sizeof(unsigned);
  use(PassShader::kScatter);
  const int first_word = bind(kWordsBinding, address, sizeof(unsigned));
  std::vector<std::array<unsigned, 2>> changes;
  for (const unsigned& index : indices) {
    for (std::size_t word = index * words; word < (index + 1) * words; ++word) {
      changes.push_back({static_cast<unsigned>(first_word + word)});
      std::memcpy(&changes.back()[1], static_cast<const unsigned*>(address) + word,
                  sizeof(unsigned));
    }
    if (changes.size() >= kMostChanges || &index == &indices.back()) {
      changes_.write<std::array<unsigned, 2>>(changes);
      changes_.bind(kFirstOwnBinding);
      dispatch({.end = static_cast<int>(changes.size())}, Extent::kList);
      changes.clear();
    }
  }
}

void GlSampler::send_results(const kernel::SampleJob& job, std::span<const unsigned> indices) {
  send(job.colours, sizeof(*job.colours), indices);
  send(job.lights, sizeof(*job.lights), indices);
  send(job.results, sizeof(*job.results), indices);
  for (int field = 0; job.records != nullptr && field < kernel::kRecordFields; ++field) {
    send(job.records + 1ULL * field * job.stride * job.height, sizeof(float), indices);
  }
}

void GlSampler::download(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                         std::size_t width, int rows) {
  if (from_stride == width && to_stride == width) {
    const auto [scratch, offset] = locate(from);
    scratch.on_card.read(offset, {static_cast<std::byte*>(to), rows * width}, staging_);
    return;
  }
  fetch(from, (rows - 1) * from_stride + width);
  Sampler::download(from, from_stride, to, to_stride, width, rows);
}

kernel::Census GlSampler::count(const kernel::RawResult* results, Size size, int box_side) {
  fetch(results, size.area() * sizeof(*results));
  return Sampler::count(results, size, box_side);
}

double GlSampler::work_per_second(const PackedProgram& program) const {
  return program.spec().numbers == Numbers::kFloat ? card_.float_work_per_second
                                                   : card_.double_work_per_second;
}

std::size_t GlSampler::threads_to_fill() const {
  constexpr double kWorkPerSecondOfOneThread = 5e8;
  return std::max<std::size_t>(
      static_cast<std::size_t>(card_.float_work_per_second / kWorkPerSecondOfOneThread),
      kGroupSize);
}

bool GlSampler::may_outlast_budget(const PackedProgram& program) const {
  const ProgramSpec& spec = program.spec();
  return spec.constants.stop.limit * spec.work_per_step * static_cast<double>(threads_to_fill()) >
         kSecondsPerDispatch * work_per_second(program);
}

std::size_t GlSampler::batch_size(const PackedProgram& program, double work) const {
  constexpr double kSecondsPerBatch = 0.02;
  const auto fitting = static_cast<std::size_t>(kSecondsPerBatch * work_per_second(program) / work);
  return std::min(std::max(fitting, threads_to_fill()), card_.largest_buffer / sizeof(Light));
}

void GlSampler::use(const ShaderCache::Key& key) {
  const Stopwatch waiting;
  glUseProgram(shaders_.program(key, stop()));
  counts_.seconds_for_compiler += waiting.seconds();
}

GlSampler::Job GlSampler::bound_job(const kernel::SampleJob& job) {
  Job bound{job.width,
            job.height,
            job.stride,
            job.margin,
            job.first_x,
            job.first_y,
            job.pixel_size,
            static_cast<int>(job.samples),
            job.retries_cycles ? 1 : 0};
  BASINS_INVARIANT(job.listed == nullptr || job.undecided == nullptr);
  (job.listed != nullptr ? bound.first_listed : bound.first_undecided) =
      bind(kListBinding, job.listed != nullptr ? job.listed : job.undecided, sizeof(unsigned));
  bound.first_word =
      bind(kWordsBinding, job.is_drawn() ? static_cast<void*>(job.colours) : job.results,
           sizeof(unsigned));
  BASINS_INVARIANT(job.lights == nullptr || job.records == nullptr);
  if (job.records != nullptr) {
    bound.first_record = bind(kFloatsBinding, job.records, sizeof(float));
  } else {
    bound.first_light = bind(kFloatsBinding, job.lights, sizeof(Light));
  }
  bound.first_corner = bind(kFirstOwnBinding, job.cells.corners, sizeof(unsigned));
  bound.corner_stride = job.cells.stride;
  bound.cell_x = job.cells.x;
  bound.cell_y = job.cells.y;
  return bound;
}

void GlSampler::bind_program(const PackedProgram& program) {
  const ProgramSpec& spec = program.spec();
  program.with_scalar([&]<class Scalar>(Scalar) {
    const PackedData<Scalar>& data = program.data<Scalar>();
    if (original_tables_ != std::tie(spec.numbers, spec.entries, spec.reference)) {
      original_tables_.reset();
      const std::span<const Scalar> reference = program.reference<Scalar>();
      const std::size_t first_byte = data.weights.size() * sizeof(Scalar);
      points_.write<kernel::Complex<Scalar>>(data.points);
      weights_.reserve(first_byte + reference.size_bytes());
      weights_.write<Scalar>(data.weights);
      weights_.write(reference, first_byte);
      original_tables_.emplace(spec.numbers, spec.entries, spec.reference);
    }
    uniforms_.write<kernel::Constants<Scalar>>({&data.constants, 1}, sizeof(Job));
  });
  if (original_ramps_ != spec.ramps) {
    original_ramps_.reset();
    ramps_.write<Rgba8>(spec.ramps->colours);
    lights_.write<Light>(spec.ramps->lights);
    original_ramps_ = spec.ramps;
  }
  GLuint binding = kFirstOwnBinding;
  for (const GlBuffer* buffer :
       {&points_, &weights_, spec.constants.shading.is_styled ? &lights_ : &ramps_}) {
    buffer->bind(binding++);
  }
}

void GlSampler::dispatch(const Job& job, Extent extent) {
  static_assert(sizeof(Job) % 16 == 0 && sizeof(kernel::RawResult) == 12 * sizeof(unsigned));
  uniforms_.write<Job>({&job, 1});
  uniforms_.bind(0, GL_UNIFORM_BUFFER);
  if (!std::exchange(tally_is_clear_, true)) {
    tally_.write<Tally>(std::array{Tally{}});
  }
  tally_.bind(kTallyBinding);
  followed_.bind(kFollowedBinding);
  switch (extent) {
    case Extent::kList:
      glDispatchCompute(groups_for(job.end - job.begin, kGroupSize), 1, 1);
      break;
    case Extent::kRows:
      glDispatchCompute(groups_for(job.cell_x + job.width, kGroupWidth),
                        groups_for(job.end - job.begin, kGroupHeight), 1);
      break;
    case Extent::kFollowedCells:
      glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, followed_.name());
      glDispatchComputeIndirect(0);
      break;
  }
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  ++counts_.dispatches;
}

int GlSampler::fill_cells(Job job) {
  const GLuint rows = groups_for(job.cell_y + job.height, kernel::kCellSide);
  const GLuint cells = rows * groups_for(job.cell_x + job.width, kernel::kCellSide);
  constexpr std::array kEmpty{0U, 1U, 1U, 0U};
  followed_.reserve(sizeof(kEmpty) + cells * sizeof(unsigned));
  followed_.write<unsigned>(kEmpty);
  use(PassShader::kFillCells);
  job.end = static_cast<int>(rows);
  dispatch(job, Extent::kRows);
  return static_cast<int>(cells) * kernel::kCellSide * kernel::kCellSide;
}

GlSampler::Tally GlSampler::collect_tally() {
  Tally tally{};
  tally_.read(0, std::as_writable_bytes(std::span(&tally, 1)), staging_);
  tally_is_clear_ = tally.listed == 0 && tally.undecided == 0 && tally.unfinished == 0;
  return tally;
}

void GlSampler::dispatch_samples(const FramePlan& plan, const PackedProgram& program,
                                 const kernel::SampleJob& job, Job bound) {
  const ProgramSpec& spec = program.spec();
  const bool has_cells = job.cells.corners != nullptr;
  const bool is_list = job.listed != nullptr || has_cells;
  int units = is_list ? static_cast<int>(job.sample_count()) : job.height;
  if (has_cells) {
    // Only the card knows how many cells are left, so this counts all of them.
    units = fill_cells(bound);
  }
  use(SampleShader(program, job.is_drawn(), card_.is_software));
  bind_program(program);
  bound.first_reference = static_cast<int>(spec.entries.size());
  bound.last_ramp = static_cast<unsigned>(spec.ramps->colours.size() - 1);
  bound.retry_colour = spec.ramps->colours.front();
  bound.record_fields = kernel::fields_in_use(spec.constants.shading.style);

  const double samples_per_unit = is_list ? 1 : job.width;
  const double work = kSecondsPerDispatch * work_per_second(program);
  const auto fill = static_cast<double>(threads_to_fill());
  const double fitting = std::max(work / (kLeastBudget * plan.work_per_sample), fill);
  const auto step = static_cast<int>(std::clamp(fitting / samples_per_unit, 1.0,
                                                is_list ? 1.0 * kMostGroups * kGroupSize : units));
  // Newton's fast path takes a burst of steps in a round.
  const double work_per_round = spec.work_per_step * (spec.code ? 1 : spec.constants.stop.burst);
  const Extent counted = is_list ? Extent::kList : Extent::kRows;
  const Extent extent = has_cells && step >= units ? Extent::kFollowedCells : counted;
  for (; bound.begin < units; bound.begin = bound.end) {
    if (bound.begin > 0) {
      // A flush keeps the driver from joining dispatches. Only waiting lets a stop take effect.
      (stop().stop_possible() ? glFinish : glFlush)();
      if (stop().stop_requested()) {
        tally_is_clear_ = false;
        throw Cancelled();
      }
    }
    bound.end = std::min(bound.begin + step, units);
    const double samples = std::max((bound.end - bound.begin) * samples_per_unit, fill);
    bound.budget = static_cast<int>(std::clamp(work / (samples * work_per_round), 1.0, 1e9));
    dispatch(bound, extent);
  }
  counts_.samples_on_card += job.sample_count();
}

kernel::Undecided GlSampler::run(const FramePlan& plan, const PackedProgram& program,
                                 const kernel::SampleJob& job) {
  throw_if_stopped(stop());
  if (program.spec().numbers != Numbers::kFloat && !card_.uses_doubles) {
    return run_on_cpu(plan, program, job, all_items(job), {});
  }
  if (tally_.reserve(sizeof(Tally) + job.sample_count() * sizeof(unsigned))) {
    tally_is_clear_ = false;
  }
  Job bound = bound_job(job);
  bound.is_counted = 1;
  dispatch_samples(plan, program, job, bound);
  const Tally tally = collect_tally();
  if (tally.unfinished == 0) {
    return {tally.listed, tally.undecided};
  }
  std::vector<unsigned> items(tally.unfinished);
  tally_.read(sizeof(Tally), std::as_writable_bytes(std::span(items)), staging_);
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  counts_.samples_on_card -= items.size() * job.samples;
  return run_on_cpu(plan, program, job, items, {tally.listed, tally.undecided});
}

kernel::Undecided GlSampler::run_on_cpu(const FramePlan& plan, const PackedProgram& program,
                                        const kernel::SampleJob& job,
                                        std::span<const unsigned> items,
                                        kernel::Undecided counted) {
  if (job.listed != nullptr) {
    fetch(job.listed, job.listed_count * sizeof(unsigned));
  }
  std::vector<kernel::SamplePlace> places;
  std::vector<unsigned> written;
  for (const unsigned item : items) {
    for (unsigned rank = 0; rank < job.samples; ++rank) {
      places.push_back(kernel::nth_sample(job, item * job.samples + rank));
      written.push_back(places.back().result_index);
    }
  }

  std::vector<unsigned> listed;
  std::mutex mutex;
  const auto take = [&](Sampler& sampler, const Region& tile) {
    sampler.heed(stop());
    kernel::SampleJob part = job;
    part.places = &places[tile.x];
    part.listed_count = tile.width;
    std::vector<unsigned> undecided(tile.width);
    part.undecided = job.undecided != nullptr ? undecided.data() : nullptr;
    const kernel::Undecided found = sampler.run(plan, program, part);
    const std::scoped_lock lock(mutex);
    listed.insert(listed.end(), undecided.begin(), undecided.begin() + found.listed);
    counted.left += found.left;
  };
  cpu_.for_each_tile(plan, {0, 0, static_cast<int>(places.size()), 1}, 1, take);

  send_results(job, written);
  if (!listed.empty()) {
    const auto [scratch, offset] = locate(job.undecided + counted.listed);
    scratch.on_card.write<unsigned>(listed, offset);
    counted.listed += static_cast<unsigned>(listed.size());
  }
  counts_.samples_on_cpu += written.size();
  return counted;
}

void GlSampler::keep_corners(const FramePlan& plan, const kernel::SampleJob& job, Quality quality,
                             unsigned* kept) {
  if (quality == Quality::kQuick) {
    dispatch_samples(plan, plan.corners, job, bound_job(job));
  } else {
    run(plan, plan.corners, job);
  }
  use(PassShader::kKeepCorners);
  Job bound = bound_job(job);
  bound.margin = 1;
  bound.first_corner = bind(kFirstOwnBinding, kept, sizeof(unsigned));
  bound.rule = plan.cell_rule.value();
  bound.end = job.height;
  dispatch(bound, Extent::kRows);
}

unsigned GlSampler::find_edges(const kernel::SampleJob& job, unsigned* list) {
  use(PassShader::kFindEdges);
  kernel::SampleJob listing = job;
  listing.undecided = list;
  Job bound = bound_job(listing);
  bound.end = job.height;
  dispatch(bound, Extent::kRows);
  return collect_tally().listed;
}

void GlSampler::average(const kernel::SampleJob& job, const kernel::Averages& averages) {
  use(PassShader::kAverage);
  Job bound = bound_job(job);
  bound.end = static_cast<int>(job.listed_count);
  linear_levels_.write(linear_levels());
  linear_levels_.bind(kFirstOwnBinding);
  // Both begin at the start of their buffers.
  bind(kFirstOwnBinding + 1, averages.colours, sizeof(unsigned));
  bind(kFirstOwnBinding + 2, averages.lights, sizeof(Light));
  dispatch(bound, Extent::kList);
}

std::size_t GlSampler::paint_texture(const FramePlan& plan, const Slice& slice, GLuint texture) {
  heed(slice.stop);
  const Region& region = slice.region;
  kernel::SampleJob job = slice.quality == Quality::kQuick
                              ? quick_job(*this, plan, slice)
                              : job_for(plan, region, slice.coarseness);
  std::size_t undecided = 0;
  if (slice.quality == Quality::kFinal) {
    const RefinedPixels refined = paint_finally(*this, plan, slice);
    undecided = refined.undecided;
    // NOLINTNEXTLINE(*-const-cast): the shader only reads them.
    job.colours = const_cast<unsigned*>(refined.first);
    job.stride = refined.stride;
  }
  Job bound = bound_job(job);
  bound.texture_x = region.x;
  bound.texture_y = region.y;
  glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
  if (slice.quality == Quality::kQuick) {
    dispatch_samples(plan, plan.quick, job, bound);
  } else {
    use(PassShader::kCopyToTexture);
    bound.end = region.height;
    dispatch(bound, Extent::kRows);
  }
  check_gl("running a shader");
  return undecided;
}

double GlSampler::measure_speed(PassShader pass) {
  constexpr int kRounds = 1024;
  constexpr double kWorkPerThread = 16.0 * kRounds;
  constexpr double kLongEnough = 0.002;
  use(pass);
  // The least of several, since anything else on the card may hold one up.
  const auto seconds_for = [&](int groups) {
    double least = std::numeric_limits<double>::infinity();
    for (int run = 0; run < 3; ++run) {
      const Stopwatch stopwatch;
      dispatch({.end = groups * kGroupSize, .budget = kRounds}, Extent::kList);
      collect_tally();
      least = std::min(least, stopwatch.seconds());
    }
    return least;
  };
  for (int groups = 1;; groups *= 4) {
    if (const double seconds = seconds_for(groups);
        seconds >= kLongEnough || 4 * groups > kMostGroups) {
      return kWorkPerThread * kGroupSize * groups / seconds;
    }
  }
}

}  // namespace basins
