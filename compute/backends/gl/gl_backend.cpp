#include "compute/backends/gl/gl_backend.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/stopwatch.h"

namespace basins {

GlBackend::GlBackend(const GlContexts& contexts) : shaders_(contexts[1]), thread_(contexts[0]) {
  thread_.start([this] { start(); }).get();
}

GlBackend::~GlBackend() {
  thread_.start([this] { sampler_.reset(); }).wait();
}

void GlBackend::start() {
  // The kernel's mix of operations runs at about this share of the speed of pure arithmetic.
  constexpr double kShareOfPeak = 0.5;
  if (const std::optional<std::string> reason = why_gl_cannot_compute()) {
    throw DeviceError(*reason);
  }
  GLint64 largest = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest);
  card_ = {.name = std::string(gl_string(GL_RENDERER)),
           .is_software = gl_is_software(),
           .largest_buffer = static_cast<std::size_t>(std::min<GLint64>(largest, 1 << 29))};
  auto sampler = std::make_unique<GlSampler>(card_, shaders_);
  card_.float_work_per_second = kShareOfPeak * sampler->measure_speed(PassShader::kFloatSpeed);
  try {
    card_.double_work_per_second = kShareOfPeak * sampler->measure_speed(PassShader::kDoubleSpeed);
    // A software driver is taken only on request, and then to show what its shaders do.
    card_.uses_doubles =
        card_.is_software || card_.double_work_per_second > CpuBackend().work_per_second(true);
  } catch (const DeviceError&) {
    card_.uses_doubles = false;
  }
  sampler_ = std::move(sampler);
}

bool GlBackend::ready(const FramePlan& plan, Quality quality) {
  std::vector<ShaderCache::Key> needed;
  if (quality == Quality::kFinal) {
    needed = {PassShader::kFindEdges, PassShader::kAverage, PassShader::kScatter,
              PassShader::kCopyToTexture};
    if (card_.uses_doubles || plan.retry.spec().numbers == Numbers::kFloat) {
      needed.emplace_back(SampleShader(plan.retry, true, card_.is_software));
    }
  }
  needed.emplace_back(SampleShader(plan.first_try, true, card_.is_software));
  if (plan.cell_rule) {
    needed.emplace_back(SampleShader(plan.corners, true, card_.is_software));
    needed.emplace_back(PassShader::kKeepCorners);
    needed.emplace_back(PassShader::kFillCells);
  }
  // Each must be asked for, so that all begin to compile.
  return std::ranges::count_if(needed, [&](const auto& key) { return !shaders_.ready(key); }) == 0;
}

double GlBackend::for_each_tile(const FramePlan& /*plan*/, const Region& region, int unit,
                                const TileWork& work) {
  // A tile's raw results must fit one buffer, with a margin of a pixel all round.
  const auto most_pixels = static_cast<int>(card_.largest_buffer / sizeof(kernel::RawResult));
  const int width = std::min(region.width, std::max((1 << 15) / unit, 1) * unit);
  const int height = std::max((most_pixels / (width + 2) - 2) / unit, 1) * unit;
  const auto run = [&] {
    const Stopwatch stopwatch;
    const double compiling_before = sampler_->counts().seconds_for_compiler;
    for (int y = 0; y < region.height; y += height) {
      for (int x = 0; x < region.width; x += width) {
        work(*sampler_, {region.x + x, region.y + y, std::min(width, region.width - x),
                         std::min(height, region.height - y)});
      }
    }
    return stopwatch.seconds() - (sampler_->counts().seconds_for_compiler - compiling_before);
  };
  return thread_.start(run).get();
}

}  // namespace basins
