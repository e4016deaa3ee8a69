#include "app/ui/windows/statistics_window.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "app/export/statistics_text.h"
#include "app/ui/picture/pane_area.h"
#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/plot.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/measures/analysis/digits.h"
#include "compute/scenes/colour/palette.h"

namespace basins {
namespace {

constexpr float kPlotHeight = 125;

void draw_figure(std::string_view name, const std::string& value, std::string_view help = {}) {
  label(name, theme::kQuietText);
  if (!help.empty()) {
    tooltip(help);
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                       ImGui::CalcTextSize(value.c_str()).x);
  label(value, theme::kText);
}

std::string percent(std::uint64_t count, const Statistics& statistics) {
  return formatted("{:.3f} %",
                   100 * static_cast<double>(count) / static_cast<double>(statistics.points));
}

void draw_basins(const Statistics& statistics, const Document& document) {
  const RootColours colours(document.scene.colouring.palette);
  const bool has_colours = statistics.scene.formula == document.scene.formula &&
                           statistics.basins.size() == document.handles.size();
  if (!statistics.basins.empty()) {
    scrolling_rows("basins", statistics.basins.size(), [&](std::size_t k) {
      const auto& [root, points] = statistics.basins[k];
      label("●", has_colours ? to_rgba(colours.of(document.handles[k].colour)) : theme::kQuietText);
      ImGui::SameLine();
      draw_figure(std::isfinite(std::abs(root)) ? typeset(brief_digits(Ball(root), 5).to_string())
                                                : "beyond 1e308",
                  percent(points, statistics));
    });
  }
  draw_figure("No root", percent(statistics.unconverged, statistics));
  for (const auto& [name, points] : statistics.failures) {
    if (points > 0) {
      draw_figure("    " + failure_in_words(name), percent(points, statistics));
    }
  }
  if (!statistics.attractors.empty()) {
    scrolling_rows("attractors", statistics.attractors.size(), [&](std::size_t k) {
      const auto& [attractor, points] = statistics.attractors[k];
      draw_figure("    at " + typeset(attractor_in_words(attractor)), percent(points, statistics));
    });
  }
}

void draw_steps(const Statistics& statistics) {
  draw_figure("Mean steps", formatted("{:.3f}", statistics.mean_steps),
              "An orbit that reaches no root counts as the step limit.");
  if (statistics.mean_steps_of_converged && statistics.unconverged > 0) {
    draw_figure("    of the converged", formatted("{:.3f}", *statistics.mean_steps_of_converged));
  }
  draw_figure("Evaluations per point", formatted("{:.3f}", statistics.evaluations_per_point),
              "Values of f and of its derivatives.");

  // The long tail would squeeze the rest, and is too low to see.
  std::vector<double> shares;
  const auto points = static_cast<double>(statistics.points);
  auto left = static_cast<double>(statistics.points - statistics.unconverged);
  for (const std::uint64_t count : statistics.by_steps) {
    if (left > 2e-3 * points) {
      shares.push_back(100 * static_cast<double>(count) / points);
    }
    left -= static_cast<double>(count);
  }
  if (!shares.empty()) {
    Plot("steps", kPlotHeight, {"steps"}, {"%"})
        .bars(counted(static_cast<double>(statistics.first_steps), shares.size()), shares,
              theme::kAccent);
  }
}

void draw_boundary(const Statistics& statistics) {
  const auto figure = [](const std::optional<double>& value) {
    return value ? formatted("{:.4f}", *value) : "none";
  };
  draw_figure(formatted("Basin entropy, boxes of {0}×{0}", statistics.conditions.box_side),
              figure(statistics.basin_entropy), "The mean entropy of the fates within a box.");
  draw_figure("Boundary entropy", figure(statistics.boundary_entropy),
              "The same over the boxes with several fates. Above ln 2 = 0.693 the boundary is "
              "fractal; below it, the test is inconclusive.");
  const Dimension dimension = statistics.dimension.value_or(Dimension());
  draw_figure("Boundary dimension",
              dimension.value ? formatted("{:.3f} ± {:.3f}", *dimension.value, dimension.error)
                              : "too few pairs",
              "2 minus the slope of the plot: the share of pairs of starts that end differently, "
              "against their distance.");
  std::vector<double> distances;
  std::vector<double> shares;
  for (const auto& [distance, uncertain] : dimension.plot) {
    if (uncertain > 0) {
      distances.push_back(std::log10(distance));
      shares.push_back(
          std::log10(static_cast<double>(uncertain) / static_cast<double>(dimension.pairs)));
    }
  }
  if (dimension.value) {
    Plot("pairs", kPlotHeight, {"distance / width", true}, {"uncertain", true})
        .points(distances, shares, theme::kAccent);
  }
}

}  // namespace

void draw_statistics_window(bool& open, const Session& session, Pane& pane,
                            const AsyncValue<Subject, Statistics>& measuring, bool is_current) {
  const ToolWindow window("statistics", "Statistics", ToolWindow::Dock::kRight);
  open = !window.was_closed();
  const FontSize small(theme::kSmallFontSize);
  const Statistics* statistics = measuring.output();
  if (session.has_second_pane()) {
    choose_pane(session, pane);
    ImGui::SameLine();
  }
  if (button("Copy", "Copy all the figures as text", is_current && statistics != nullptr) &&
      statistics != nullptr) {
    ImGui::SetClipboardText(statistics_as_text(*statistics).c_str());
  }
  if (!is_current) {
    ImGui::SameLine();
    label("measuring…", theme::kAccent);
  }
  if (statistics == nullptr) {
    paragraph(measuring.error(), theme::kError);
    return;
  }
  // Figures of another view must not pass for this one's.
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, is_current ? 1 : 0.4F);
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, 0);
  draw_basins(*statistics, session.document());
  ImGui::Separator();
  draw_steps(*statistics);
  ImGui::Separator();
  draw_boundary(*statistics);
  ImGui::Separator();
  Statistics brief{.scene = statistics->scene, .conditions = statistics->conditions};
  DecimalComplex& centre = brief.scene.view.center;
  centre = {centre.re.rounded_to_digits(8), centre.im.rounded_to_digits(8)};
  paragraph(conditions_in_words(brief), theme::kQuietText);
  ImGui::PopStyleVar(2);
}

}  // namespace basins
