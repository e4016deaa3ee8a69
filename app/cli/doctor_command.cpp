#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/parser.h"
#include "app/cli/scene_options.h"
#include "app/ui/window_probe.h"
#include "compute/base/formatted.h"
#include "compute/cuda/cuda_backend.h"
#include "compute/cuda/nvrtc.h"

namespace basins {
namespace {

void describe_cuda(DeviceChoice device) {
  std::string path = "on the CPU";
  try {
    print_line("CUDA: " + open_cuda()->name());
    if (device != DeviceChoice::kCpu) {
      path = device == DeviceChoice::kCuda
                 ? "with CUDA"
                 : "with CUDA, or on the CPU where that finishes before the card has started";
    }
  } catch (const DeviceError& error) {
    print_line(formatted("CUDA: not available: {}", error.what()));
    path = device == DeviceChoice::kCuda ? "fails with --device cuda" : path;
  }
  const std::optional<std::string> no_compiler = why_no_compiler();
  print_line(no_compiler ? *no_compiler + ", so they run on the CPU" : "NVRTC: installed");
  print_line("Render: " + path);
}

void examine(const Arguments& arguments) {
  const DeviceChoice device = requested_device(arguments);
  print_line(name_and_version());
  print_line("CPU: " + open_cpu()->name());
  describe_cuda(device);
  for (const std::string& line : describe_window_path(device)) {
    print_line(line);
  }
}

}  // namespace

Command doctor_command() {
  return {
      .name = "doctor",
      .summary = "Say what this machine has, which path will run, and why",
      .examples = {"basins doctor"},
      .options = {device_option()},
      .run = examine,
  };
}

}  // namespace basins
