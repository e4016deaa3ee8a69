#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <filesystem>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/scene_options.h"
#include "app/io/npy.h"
#include "app/io/output_file.h"
#include "app/io/scene_file.h"
#include "compute/backend/whole_frame.h"
#include "compute/base/formatted.h"
#include "compute/base/text.h"

namespace basins {
namespace {

/// Raw results take six times the memory of a picture.
constexpr std::size_t kMaxRawPixels = kMaxPixels / 2;

/// On a terminal, shows how far slow work has come.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (shown_) {
      std::fputs("\r\x1B[K", stderr);
    }
  }

  void show(double share) {
    if (Clock::now() >= next_update_ && isatty(STDERR_FILENO) != 0) {
      std::fputs(formatted("\rbasins: {:.0f} %", share * 100).c_str(), stderr);
      next_update_ = Clock::now() + kInterval;
      shown_ = true;
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kInterval{500};

  Clock::time_point next_update_ = Clock::now() + kInterval;
  bool shown_ = false;
};

/// `whole_frame` is paint_frame or trace_frame.
template <typename WholeFrame>
auto compute_frame(const FramePlan& plan, DeviceChoice device, const WholeFrame& whole_frame) {
  const auto on_backend = [&](Backend& backend) {
    ProgressLine line;
    return whole_frame(backend, plan, {.on_progress = [&](double share) { line.show(share); }});
  };
  try {
    return on_backend(*open_backend(device, plan));
  } catch (const DeviceError& error) {
    if (device != DeviceChoice::kAuto) {
      throw;
    }
    print_message(formatted("the CPU takes over, since CUDA failed: {}", error.what()));
  }
  return on_backend(*open_cpu());
}

void report_undecided(std::size_t undecided, Size size) {
  if (undecided > 0) {
    print_message(formatted("{} of {} pixels are undecided: they reached no root and no cycle",
                            undecided, size.area()));
  }
}

void render(const Arguments& arguments) {
  const std::filesystem::path path = arguments.value("--output").value_or("");
  const std::string kind = lowered(path.extension().string());
  if (kind != ".png" && kind != ".npy" && kind != ".toml") {
    throw InputError(
        formatted("render needs -o with a file whose name ends in .png, .npy or .toml{}",
                  path.empty() ? "" : ", not " + in_quotes(path.string())));
  }
  const DeviceChoice device = requested_device(arguments);
  Planner planner;
  const Scene scene = requested_scene(arguments, planner).scene;
  if (kind == ".toml") {
    save_scene(path, scene);
    return;
  }
  if (kind == ".npy" && scene.size.area() > kMaxRawPixels) {
    throw InputError(formatted("a .npy file holds at most {} pixels", kMaxRawPixels));
  }
  OutputFile::check_writable(path);

  const FramePlan plan = planner.plan(scene);
  print_messages(plan.notes);
  if (kind == ".png") {
    const PaintedFrame frame = compute_frame(plan, device, paint_frame);
    save_png(path, frame.image, scene);
    report_undecided(frame.undecided, scene.size);
  } else {
    const TracedFrame frame = compute_frame(plan, device, trace_frame);
    save_npy(path, scene.size, frame.results);
    report_undecided(frame.undecided, scene.size);
  }
}

}  // namespace

Command render_command() {
  return {
      .name = "render",
      .summary = "Write a picture, the raw result or a scene file, with no window",
      .examples = {"basins render --formula \"z^5 + z^2 - z + 1\" -o quintic.png",
                   "basins render quintic.png --size 3840x2160 -o poster.png",
                   "basins render --center -0.7937 --width 0.01 --size 512x512 -o result.npy"},
      .options = scene_options({{.name = "--output",
                                 .placeholder = "FILE",
                                 .help = "A .png picture, a .npy result or a .toml scene",
                                 .short_name = "-o"},
                                device_option()}),
      .run = render,
  };
}

}  // namespace basins
