#pragma once

#include <functional>
#include <limits>
#include <string>

#include "app/bench/textbook.h"
#include "compute/backends/passes/backend.h"
#include "compute/scenes/scene/scene.h"

namespace basins::bench {

inline constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
inline constexpr Size k4K{3840, 2160};
inline constexpr Size kFullHd{1920, 1080};

/// The view that all figures use unless they say otherwise: 4 wide about 0, one sample a pixel.
Scene standard_scene(std::string formula, Size size);
FramePlan plan_for_every_pixel(Scene scene);

/// The polynomial with the roots 1.2 sqrt((k + 1/2) / count) exp(2.399963 k i).
std::string spiral(int count);

using PaintSlice = std::function<SliceReport(const FramePlan&, const Slice&)>;

/// Paints frames as the window does while it moves: into a surface on the card, or into memory.
class Painter {
 public:
  Painter(Backend& backend, Size size);

  SliceReport paint(const FramePlan& plan, Quality quality = Quality::kQuick);
  double milliseconds(const FramePlan& plan, Quality quality = Quality::kQuick);

 private:
  bool is_card_;
  PaintSlice paint_;
};

bool is_card(const Backend& backend);

/// What only the card's own interface can do. A build without CUDA leaves them null, and has no
/// card.
struct CardParts {
  PaintSlice (*surface_painter)(Backend& card, Size size);
  double (*time_textbook)(const HostProblem& problem, std::span<int> roots);
  /// Makes this source of a Body stand for the plan's code.
  void (*substitute)(Backend& card, const FramePlan& plan, const std::string& body);
  double (*longest_launch)(Backend& card);
  void (*load_compiler)();
};
CardParts card_parts();

/// The size at which a back end's figures are taken.
Size standard_size(const Backend& backend);

/// Such as "NVIDIA H100, 3840x2160".
std::string setting(const Backend& backend);

}  // namespace basins::bench
