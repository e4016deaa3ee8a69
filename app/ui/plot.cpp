#include "app/ui/plot.h"

#include <implot.h>

#include <cmath>
#include <numeric>

#include "app/ui/theme.h"
#include "compute/base/formatted.h"

namespace basins {
namespace {

int write_power_of_ten(double exponent, char* text, int size, void* /*unused*/) {
  const bool is_whole = std::abs(exponent - std::round(exponent)) < 1e-6;
  const std::string power = is_whole ? formatted("1e{}", std::lround(exponent)) : "";
  const std::size_t length = power.copy(text, size - 1);
  text[length] = '\0';
  return static_cast<int>(length);
}

void set_up(ImAxis id, const PlotAxis& axis) {
  ImPlot::SetupAxis(id, axis.title, ImPlotAxisFlags_AutoFit | ImPlotAxisFlags_NoTickMarks);
  if (axis.is_logarithmic) {
    ImPlot::SetupAxisFormat(id, write_power_of_ten);
  }
}

bool begin_plot(const char* id, float height) {
  ImPlotStyle& style = ImPlot::GetStyle();
  style.Colors[ImPlotCol_FrameBg] = style.Colors[ImPlotCol_PlotBorder] = {0, 0, 0, 0};
  style.Colors[ImPlotCol_PlotBg] = ImGui::GetStyleColorVec4(ImGuiCol_FrameBg);
  style.Colors[ImPlotCol_AxisText] = ImGui::ColorConvertU32ToFloat4(theme::kQuietText);
  style.PlotPadding = {theme::scaled(4), theme::scaled(6)};
  style.PlotMinSize = {0, 0};
  style.FitPadding = {0.06F, 0.12F};
  return ImPlot::BeginPlot(id, {-1, theme::scaled(height)},
                           ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs);
}

}  // namespace

Plot::Plot(const char* id, float height, const PlotAxis& across, const PlotAxis& up)
    : is_open_(begin_plot(id, height)) {
  if (is_open_) {
    set_up(ImAxis_X1, across);
    set_up(ImAxis_Y1, up);
  }
}

Plot::~Plot() {
  if (is_open_) {
    ImPlot::EndPlot();
  }
}

void Plot::points(std::span<const double> x, std::span<const double> y, ImU32 colour) const {
  constexpr std::size_t kMostMarkers = 60;
  if (is_open_) {
    const ImVec4 paint = ImGui::ColorConvertU32ToFloat4(colour);
    ImPlot::SetNextLineStyle(paint, theme::scaled(1.5F));
    ImPlot::SetNextMarkerStyle(x.size() <= kMostMarkers ? ImPlotMarker_Circle : ImPlotMarker_None,
                               theme::scaled(2.5F), paint, 0);
    ImPlot::PlotLine(formatted("##{}", colour).c_str(), x.data(), y.data(),
                     static_cast<int>(x.size()));
  }
}

void Plot::bars(std::span<const double> x, std::span<const double> y, ImU32 colour) const {
  if (is_open_) {
    ImPlot::SetNextFillStyle(ImGui::ColorConvertU32ToFloat4(colour));
    ImPlot::SetNextLineStyle(ImGui::ColorConvertU32ToFloat4(colour));
    ImPlot::PlotBars("##bars", x.data(), y.data(), static_cast<int>(x.size()), 0.7);
  }
}

std::vector<double> counted(double first, std::size_t count) {
  std::vector<double> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

}  // namespace basins
