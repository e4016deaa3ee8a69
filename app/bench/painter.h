#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "compute/backend/backend.h"
#include "compute/cuda/cuda_backend.h"
#include "compute/cuda/memory.h"
#include "compute/scene/scene.h"

namespace basins::bench {

inline constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
inline constexpr Size k4K{3840, 2160};
inline constexpr Size kFullHd{1920, 1080};

/// The view that all figures use unless they say otherwise: 4 wide about 0, one sample a pixel.
Scene standard_scene(std::string formula, Size size);

/// The polynomial with the roots 1.2 sqrt((k + 1/2) / count) exp(2.399963 k i).
std::string spiral(int count);

/// Paints frames as the window does while it moves: into a surface on the card, or into memory.
class Painter {
 public:
  Painter(Backend& backend, Size size);

  SliceReport paint(const FramePlan& plan, Quality quality = Quality::kQuick);
  double milliseconds(const FramePlan& plan, Quality quality = Quality::kQuick);

 private:
  Backend& backend_;
  CudaBackend* cuda_;
  std::optional<DeviceSurface> surface_;
  std::vector<Rgba8> pixels_;
};

bool is_card(const Backend& backend);

/// The size at which a back end's figures are taken.
Size standard_size(const Backend& backend);

/// Such as "NVIDIA H100, 3840x2160".
std::string setting(const Backend& backend);

}  // namespace basins::bench
