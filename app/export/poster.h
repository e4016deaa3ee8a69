#pragma once

#include <filesystem>
#include <optional>

#include "compute/backends/device/device.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

inline constexpr int kMaxDotsPerInch = 100'000;

struct PosterSettings {
  /// 8 or 16 for each channel.
  int bits = 8;
  std::optional<int> dots_per_inch;
};

/// Renders the plan of a scene with its marks into a PNG that holds the scene. Bands of rows are
/// compressed while the next is drawn, so memory does not grow with the picture. Returns the number
/// of undecided pixels. Throws InputError, Cancelled, DeviceError or std::runtime_error, and then
/// leaves no file.
std::size_t save_poster(const std::filesystem::path& path, Backend& backend, const FramePlan& plan,
                        const Scene& scene, const PosterSettings& settings,
                        const FrameProgress& progress = {});

}  // namespace basins
