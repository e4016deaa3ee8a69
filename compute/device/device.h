#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "compute/backend/backend.h"

namespace basins {

class CudaBackend;

enum class DeviceChoice : std::uint8_t { kAuto, kCuda, kCpu };

std::unique_ptr<Backend> open_cpu();

/// Starts the card, which takes a few tenths of a second, and compares a few of its pixels with
/// the CPU's. Throws DeviceError with the reason, worded for the user, where CUDA cannot run.
std::unique_ptr<CudaBackend> open_cuda(int device = 0);

/// The back end for one whole picture. kAuto takes the one that will finish first, start-up
/// included; kCuda throws DeviceError where it cannot run.
std::unique_ptr<Backend> open_backend(DeviceChoice choice, const FramePlan& plan);

/// A back end, and the CPU for the plans in pieces that only it can run.
class Backends {
 public:
  explicit Backends(Backend& usual) : usual_(usual) {}

  Backend& for_plan(const FramePlan& plan);

 private:
  Backend& usual_;
  std::unique_ptr<Backend> cpu_;
};

/// Calls `use` with the back end that open_backend() gives. If that fails and the choice was
/// automatic, it tells `on_failure` why, and calls `use` again with the CPU.
void with_backend(DeviceChoice choice, const FramePlan& plan,
                  const std::function<void(Backend&)>& use,
                  const std::function<void(const std::string&)>& on_failure = {});

}  // namespace basins
