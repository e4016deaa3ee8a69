#pragma once

#include <imgui.h>

#include <cstddef>
#include <span>
#include <vector>

namespace basins {

struct PlotAxis {
  const char* title = nullptr;
  /// Values are given as their log10, which reaches further than double.
  bool is_logarithmic = false;
};

/// A small plot that fits its data, for as long as it lives.
class Plot {
 public:
  /// The height is at a display scale of 1.
  Plot(const char* id, float height, const PlotAxis& across, const PlotAxis& up);
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;
  ~Plot();

  /// Joined by lines.
  void points(std::span<const double> x, std::span<const double> y, ImU32 colour) const;
  void bars(std::span<const double> x, std::span<const double> y, ImU32 colour) const;

 private:
  bool is_open_;
};

/// first, first + 1, and so on.
std::vector<double> counted(double first, std::size_t count);

}  // namespace basins
