#include "app/export/sweep_plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <vector>

#include "app/export/drawing.h"
#include "app/export/lettering.h"
#include "base/formatted.h"
#include "base/text.h"
#include "base/typesetting.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

constexpr Rgba8 kTextOfPlot = 0xFF000000;
constexpr Rgba8 kGrey = 0xFFD8D8D8;
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<Rgba8, 6> kLineColours{0xFFB27200, 0xFF005ED5, 0xFF739E00,
                                            0xFFA779CC, 0xFF009FE6, 0xFFE9B456};
constexpr int kPlotHeight = 760;
constexpr int kLegendLine = 44;
constexpr int kMarginLeft = 170;

struct Curve {
  std::string name;
  std::vector<std::complex<double>> parameter;
  /// One list for each plot.
  std::array<std::vector<double>, 2> values;
};

std::vector<Curve> curves_of(std::span<const Statistics> rows, const std::string& parameter) {
  std::vector<Curve> curves;
  for (const Statistics& row : rows) {
    std::string name =
        formatted("{} on {}", row.scene.method_name(), typeset(shortened(row.reading, 60)));
    std::optional<std::complex<double>> swept;
    for (const auto& [own, value] : parameters_in_effect(row.scene)) {
      swept = own == parameter ? value.to_complex() : swept;
      name += own == parameter ? "" : formatted(", {} = {}", own, value.to_string());
    }
    if (!swept) {
      continue;
    }
    if (curves.empty() || curves.back().name != name) {
      curves.push_back({name});
    }
    curves.back().parameter.push_back(*swept);
    curves.back().values[0].push_back(row.mean_steps);
    curves.back().values[1].push_back(100.0 * static_cast<double>(row.unconverged) /
                                      static_cast<double>(row.points));
  }
  return curves;
}

/// Round numbers that cover some values, and the pixels that they span.
class Axis {
 public:
  Axis(const std::vector<double>& values, double first_pixel, double last_pixel)
      : first_pixel_(first_pixel), last_pixel_(last_pixel) {
    const auto [least, most] = std::ranges::minmax(values);
    const double span = most > least ? most - least : std::max(std::abs(most), 1.0);
    const double power = std::pow(10, std::floor(std::log10(span / 2)));
    step_ = power * (span / power > 10 ? 5 : std::ceil(span / power / 5));
    first_ = std::floor(least / step_);
    last_ = std::max(std::ceil(most / step_), first_ + 1);
  }

  [[nodiscard]] double pixel_of(double value) const {
    return std::lerp(first_pixel_, last_pixel_, (value / step_ - first_) / (last_ - first_));
  }

  /// Calls visit(pixel, label).
  template <class Visit>
  void for_each_tick(const Visit& visit) const {
    for (int k = 0; k <= last_ - first_; ++k) {
      const double value = (first_ + k) * step_;
      visit(pixel_of(value), typeset(formatted("{:.6g}", value)));
    }
  }

 private:
  double first_pixel_;
  double last_pixel_;
  double step_ = 1;
  /// In steps.
  double first_ = 0;
  double last_ = 1;
};

}  // namespace

Image sweep_plots(std::span<const Statistics> rows, const std::string& parameter, int width) {
  constexpr std::array kTitles{"Mean steps", "Starts that reach no root, in percent"};
  const std::vector<Curve> curves = curves_of(rows, parameter);
  const std::complex<double> way =
      curves.front().parameter.back() - curves.front().parameter.front();
  const bool is_imaginary = std::abs(way.imag()) > std::abs(way.real());
  const auto part_of = [&](std::complex<double> value) {
    return is_imaginary ? value.imag() : value.real();
  };
  Image image{{width, 2 * kPlotHeight + kLegendLine * (static_cast<int>(curves.size()) + 1)}};
  image.pixels.assign(image.size.area(), 0xFFFFFFFF);
  Drawing lines({{}, image.size}, 1);
  const Lettering lettering(30);
  for (int plot = 0; plot < std::ssize(kTitles); ++plot) {
    const double top = plot * kPlotHeight + 110;
    const double bottom = (plot + 1) * kPlotHeight - 110;
    const double right = width - 80;
    std::vector<double> all_x;
    std::vector<double> all_y;
    for (const Curve& curve : curves) {
      std::ranges::transform(curve.parameter, std::back_inserter(all_x), part_of);
      all_y.insert(all_y.end(), curve.values.at(plot).begin(), curve.values.at(plot).end());
    }
    const Axis across(all_x, kMarginLeft, right);
    const Axis up(all_y, bottom, top);
    lettering.write(image,
                    formatted("{}, against {}", kTitles.at(plot),
                              is_imaginary ? formatted("im({})", parameter) : parameter),
                    {kMarginLeft, top - 50}, 0, kTextOfPlot);
    across.for_each_tick([&](double x, const std::string& label) {
      lines.add(Drawing::Stroke{{{x, top}, {x, bottom}}, kGrey, 2});
      lettering.write(image, label, {x, bottom + 36}, 0.5, kTextOfPlot);
    });
    up.for_each_tick([&](double y, const std::string& label) {
      lines.add(Drawing::Stroke{{{kMarginLeft, y}, {right, y}}, kGrey, 2});
      lettering.write(image, label, {kMarginLeft - 18, y}, 1, kTextOfPlot);
    });
    for (std::size_t k = 0; k < curves.size(); ++k) {
      Drawing::Stroke line{{}, kLineColours.at(k % kLineColours.size()), 5};
      for (std::size_t point = 0; point < curves[k].parameter.size(); ++point) {
        line.points.push_back({across.pixel_of(part_of(curves[k].parameter[point])),
                               up.pixel_of(curves[k].values.at(plot)[point])});
        lines.add(Drawing::Stroke{{line.points.back()}, line.colour, 16});
      }
      lines.add(std::move(line));
    }
  }
  for (std::size_t k = 0; k < curves.size(); ++k) {
    const double y = 2 * kPlotHeight + kLegendLine * static_cast<double>(k);
    lines.add(Drawing::Stroke{
        {{kMarginLeft, y}, {kMarginLeft + 60, y}}, kLineColours.at(k % kLineColours.size()), 5});
    lettering.write(image, curves[k].name, {kMarginLeft + 80, y}, 0, kTextOfPlot);
  }
  lines.paint(image, 0);
  return image;
}

}  // namespace basins
