#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "render/path_finder.h"
#include "render/picture.h"

namespace basins {

struct RendererOptions {
  DeviceChoice device = DeviceChoice::kAuto;
  /// Whether it waits for a GPU that was named, and throws DeviceError if that cannot run.
  bool insists = true;
  ShareContext share_context;
  /// Called from any thread when update() has something to do.
  std::function<void()> wake = [] {};
  /// A heavier picture comes coarse first.
  double frame_seconds = 0.010;
};

/// Keeps a picture of the newest plan in the current OpenGL context, by the fastest path that
/// works. The CPU paints while the card starts or compiles, and takes over if it fails.
class Renderer {
 public:
  explicit Renderer(RendererOptions options);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Returns when path() is no longer provisional.
  void wait_for_gpu() { take_path(true); }
  /// Paints with this back end from now on, through the host's memory. Tests pass ones that fail.
  void use_backend(std::shared_ptr<Backend> backend, PathChoice path);

  void show(PaintJob job);
  /// Drops the picture under way.
  void rest();
  /// Does one frame's share of the work.
  void update();
  void draw(const Viewport& seen_from, int left = 0, int bottom = 0, double opacity = 1) const {
    picture_.draw(seen_from, left, bottom, opacity);
  }

  [[nodiscard]] const PathChoice& path() const { return path_; }
  /// Empty unless the card works, but cannot be given the newest plan's code.
  [[nodiscard]] std::optional<std::string> why_formula_is_on_cpu() const;
  /// Why the newest plan has no picture, if not even the CPU could paint it.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }
  [[nodiscard]] Progress progress() const { return active_->progress(); }
  /// Whether other colours would show at full resolution at once, as far as that will ever be.
  [[nodiscard]] bool can_change_colours() const;
  /// Whether to call update() again soon, without waiting to be woken.
  [[nodiscard]] bool needs_frames() const { return is_compiling_ || active_->needs_frames(); }

 private:
  void start_job();
  void start_job_on(Painter& painter);
  Painter& cpu_painter();
  Painter& threaded_card_painter();
  void keep_records();
  void take_path(bool waits);
  void fall_back(std::string reason, bool deserves_notice);
  void use_painter(std::unique_ptr<Painter> painter, PathChoice path);

  RendererOptions options_;
  std::optional<PathFinder> finder_;
  Picture picture_;
  std::shared_ptr<const PaintJob> job_;
  /// Of the last finished picture, if it was heavy enough to have any.
  std::shared_ptr<const FrameRecords> records_;
  std::optional<PaintJob> recorded_job_;
  PathChoice path_;
  std::optional<std::string> failure_;
  std::unique_ptr<Painter> painter_;
  // Made when a plan first needs them.
  std::unique_ptr<Painter> cpu_painter_;
  std::unique_ptr<Painter> threaded_card_painter_;
  /// One of those three.
  Painter* active_ = nullptr;
  /// Whether the CPU paints only until the job's code is compiled for the card.
  bool is_compiling_ = false;
};

}  // namespace basins
