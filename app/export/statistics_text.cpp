#include "app/export/statistics_text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/formatted.h"

namespace basins {
namespace {

std::string line(std::string_view name, const std::string& value) {
  return formatted("{:<28} {}\n", name, value);
}

std::string count_and_share(std::uint64_t count, const Statistics& statistics) {
  return formatted("{:>12} {:>9.4f} %", count,
                   100 * static_cast<double>(count) / static_cast<double>(statistics.points));
}

std::string basins_text(const Statistics& statistics) {
  constexpr std::size_t kMostShown = 30;
  const std::vector<Basin>& basins = statistics.basins;
  std::string text = "\nBasins\n";
  for (const auto& [root, points] : std::span(basins).first(std::min(basins.size(), kMostShown))) {
    text += line(formatted("  {:.8g}{:+.8g}i", root.real(), root.imag()),
                 count_and_share(points, statistics));
  }
  if (basins.size() > kMostShown) {
    text += formatted("  and {} more, which --json lists\n", basins.size() - kMostShown);
  }
  text += line("  no root", count_and_share(statistics.unconverged, statistics));
  for (const auto& [name, points] : statistics.failures) {
    if (points > 0) {
      text += line("    " + failure_in_words(name), count_and_share(points, statistics));
    }
  }
  const std::span attractors(statistics.attractors);
  text += attractors.empty() ? "" : "\nFixed points and cycles\n";
  for (const auto& [attractor, points] :
       attractors.first(std::min(attractors.size(), kMostShown))) {
    text += line("  " + attractor_in_words(attractor), count_and_share(points, statistics));
  }
  return text;
}

/// The commonest step counts, as bars.
std::string histogram_text(const Statistics& statistics) {
  constexpr double kLongestBar = 40;
  const std::vector<std::uint64_t>& counts = statistics.by_steps;
  std::string text;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    const double share =
        static_cast<double>(counts[k]) / static_cast<double>(std::ranges::max(counts));
    if (const auto length = static_cast<std::size_t>(std::lround(kLongestBar * share));
        length > 0) {
      const bool holds_rest = k + 1 == kernel::kStepBins;
      text += line(formatted("  {}{}", statistics.first_steps + static_cast<std::int64_t>(k),
                             holds_rest ? " or more" : ""),
                   count_and_share(counts[k], statistics) + "  " + std::string(length, '#'));
    }
  }
  return text;
}

std::string boundary_text(const Statistics& statistics) {
  const int box = statistics.conditions.box_side;
  std::string text = formatted("\nBoundary, in boxes of {}x{}\n", box, box);
  if (statistics.basin_entropy) {
    text += line("  basin entropy", formatted("{:.4f}", *statistics.basin_entropy));
  }
  if (const auto& entropy = statistics.boundary_entropy) {
    text += line("  boundary entropy",
                 formatted("{:.4f}, {}", *entropy,
                           *entropy > std::numbers::ln2 ? "above ln 2: fractal"
                                                        : "not above ln 2: inconclusive"));
  }
  if (const auto& dimension = statistics.dimension) {
    text += line("  dimension", dimension->value ? formatted("{:.3f} ± {:.3f}", *dimension->value,
                                                             dimension->error)
                                                 : "too few uncertain pairs");
    for (const auto& [distance, uncertain] : dimension->plot) {
      text += line(formatted("    {:.1e} of the width", distance),
                   formatted("{} of {} pairs uncertain", uncertain, dimension->pairs));
    }
  }
  return text;
}

}  // namespace

std::string failure_in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string attractor_in_words(const Attractor& attractor) {
  return formatted("{:.5g}{:+.5g}i{}", attractor.place.real(), attractor.place.imag(),
                   attractor.period == 1 ? "" : formatted(", period {}", attractor.period));
}

std::string conditions_in_words(const Statistics& statistics) {
  const Scene& scene = statistics.scene;
  const Conditions& conditions = statistics.conditions;
  const std::string points =
      scene.has_plane() ? formatted("values of {}, from {},", scene.plane,
                                    scene.start.empty() ? "the free critical points" : scene.start)
                        : "starts";
  return formatted(
      "{}x{} {} at the {}, width {} about {}; stop: {}, {}; at most {} steps; {}", scene.size.width,
      scene.size.height, points, scene.grid == Grid::kEdges ? "edges" : "centres",
      scene.view.width.to_string(), scene.view.center.to_string(), conditions.stop,
      conditions.tolerance ? formatted("below {:.3g}", *conditions.tolerance) : "automatic bound",
      conditions.step_limit, conditions.precision);
}

std::string statistics_as_text(const Statistics& statistics) {
  const Scene& scene = statistics.scene;
  std::string text = scene.is_map ? "the map " + statistics.reading
                                  : formatted("{} by {}", statistics.reading, scene.method_name());
  text += "\n" + conditions_in_words(statistics) + "\n";
  text += basins_text(statistics) + "\nSteps\n";
  text += line("  mean, no root as the limit", formatted("{:.4f}", statistics.mean_steps));
  if (statistics.mean_steps_of_converged) {
    text +=
        line("  mean of the converged", formatted("{:.4f}", *statistics.mean_steps_of_converged));
  }
  text += line("  evaluations per point", formatted("{:.4f}", statistics.evaluations_per_point));
  return text + histogram_text(statistics) + boundary_text(statistics);
}

}  // namespace basins
