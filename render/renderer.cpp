#include "render/renderer.h"

#include <utility>

#include "base/errors.h"
#include "base/formatted.h"
#include "render/reuse.h"

namespace basins {

Renderer::Renderer(RendererOptions options) : options_(std::move(options)) {
  const DeviceChoice device = options_.device;
  std::unique_ptr<Backend> cpu = open_cpu();
  PathChoice path{
      Path::kCpu, cpu->name(),
      device == DeviceChoice::kCpu ? "--device cpu asks for it" : "The GPU is starting"};
  use_backend(std::move(cpu), std::move(path));
  if (device == DeviceChoice::kCpu) {
    return;
  }
  finder_.emplace(device, options_.share_context, options_.wake);
  if (device != DeviceChoice::kAuto && options_.insists) {
    wait_for_gpu();
    if (path_.path == Path::kCpu) {
      throw DeviceError(path_.reason);
    }
  }
}

Renderer::~Renderer() = default;

void Renderer::show(PaintJob job) {
  failure_.reset();
  if (recorded_job_) {
    job.kept = reusable(*recorded_job_, records_, job);
  }
  job_ = std::make_shared<const PaintJob>(std::move(job));
  start_job();
}

void Renderer::rest() {
  job_.reset();
  is_compiling_ = false;
  active_->step_aside();
}

void Renderer::start_job() {
  const FramePlan& plan = job_->plan;
  is_compiling_ = false;
  if (!painter_->can_run(plan)) {
    start_job_on(cpu_painter());
  } else if (painter_->needs_thread(*job_)) {
    start_job_on(threaded_card_painter());
  } else {
    is_compiling_ = !painter_->ready(plan);
    start_job_on(is_compiling_ ? cpu_painter() : *painter_);
  }
}

void Renderer::start_job_on(Painter& painter) {
  if (&painter != active_) {
    std::exchange(active_, &painter)->step_aside();
  }
  painter.start(job_);
}

Painter& Renderer::cpu_painter() {
  if (!cpu_painter_) {
    cpu_painter_ = make_upload_painter(open_cpu(), options_.frame_seconds, options_.wake);
  }
  return *cpu_painter_;
}

Painter& Renderer::threaded_card_painter() {
  try {
    if (!threaded_card_painter_) {
      threaded_card_painter_ =
          make_upload_painter(with_cpu_fallback(painter_->backend_for_thread(), false),
                              options_.frame_seconds, options_.wake);
    }
    return *threaded_card_painter_;
  } catch (const DeviceError&) {
    return cpu_painter();
  }
}

std::optional<std::string> Renderer::why_formula_is_on_cpu() const {
  const bool is_native = path_.path == Path::kInterop || path_.path == Path::kNativeCopy;
  return is_native && job_ && job_->plan.has_code() ? native_driver().why_no_compiler()
                                                    : std::nullopt;
}

bool Renderer::can_change_colours() const {
  const Progress now = progress();
  return job_ && (now.pass == Pass::kDone ||
                  (now.pass == Pass::kRefine && (job_->kept || now.preview_coarseness == 1)));
}

void Renderer::update() {
  try {
    take_path(false);
    if (is_compiling_ && painter_->ready(job_->plan)) {
      start_job();
    }
    active_->update(picture_);
    keep_records();
  } catch (const Cancelled&) {
    start_job_on(threaded_card_painter());
  } catch (const DeviceError& error) {
    fall_back(formatted("The GPU failed: {}", error.what()), true);
  } catch (const std::exception& error) {
    // Memory has run out, and a smaller window may still be painted.
    failure_ = formatted("This picture could not be drawn: {}", error.what());
    job_.reset();
    fall_back(*failure_, path_.path != Path::kCpu);
  }
}

void Renderer::keep_records() {
  const Progress progress = active_->progress();
  if (job_ && progress.pass == Pass::kDone && progress.records != records_) {
    records_ = progress.records;
    recorded_job_.reset();
    if (records_) {
      recorded_job_ = PaintJob{job_->plan, job_->scene};
    }
  }
}

void Renderer::take_path(bool waits) {
  std::optional<ChosenPath> chosen = finder_ ? finder_->poll(waits) : std::nullopt;
  if (!chosen) {
    return;
  }
  auto& [choice, backend] = *chosen;
  if (choice.path == Path::kGl || choice.path == Path::kGlCopy) {
    share_gl(backend);
  }
  if (choice.path == Path::kCpu) {
    path_ = std::move(choice);
  } else if (choice.path == Path::kNativeCopy || choice.path == Path::kGlCopy) {
    use_backend(std::move(backend), std::move(choice));
  } else {
    auto writer =
        choice.path == Path::kGl ? make_gl_writer(backend) : finder_->take_interop_writer();
    use_painter(make_direct_painter(std::move(writer), options_.frame_seconds), std::move(choice));
  }
}

void Renderer::fall_back(std::string reason, bool deserves_notice) {
  std::unique_ptr<Backend> cpu = open_cpu();
  PathChoice path{Path::kCpu, cpu->name(), std::move(reason), deserves_notice};
  use_backend(std::move(cpu), std::move(path));
}

void Renderer::use_backend(std::shared_ptr<Backend> backend, PathChoice path) {
  // A failure comes to update(), so that the path's name and its reason change with it.
  use_painter(make_upload_painter(with_cpu_fallback(std::move(backend), false),
                                  options_.frame_seconds, options_.wake),
              std::move(path));
}

void Renderer::use_painter(std::unique_ptr<Painter> painter, PathChoice path) {
  painter_ = std::move(painter);
  active_ = painter_.get();
  cpu_painter_.reset();
  threaded_card_painter_.reset();
  path_ = std::move(path);
  is_compiling_ = false;
  if (job_) {
    start_job();
  }
}

}  // namespace basins
