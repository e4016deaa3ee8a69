#include <cmath>

#include "app/cli/console.h"
#include "app/cli/table_options.h"
#include "base/formatted.h"
#include "compute/measures/analysis/special_points.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

/// The digits of a multiplier end here.
constexpr double kFinest = 1e-10;

std::string multiplier_part(double part) {
  return Decimal(std::isfinite(part) ? part : 0)
      .rounded_to_place(-10)
      .rounded_to_digits(10)
      .to_string();
}

std::string kind_of(const FixedPoint& point, bool is_map) {
  const double size = std::abs(point.multiplier);
  const char* pull = size < 1 ? "attracting" : "repelling";
  pull = std::abs(size - 1) < kFinest ? "indifferent" : pull;
  pull = size < kFinest ? "superattracting" : pull;
  const char* what = is_map || !point.place ? "" : ", extraneous";
  return formatted("{}{}", pull, point.is_root ? ", root" : what);
}

void print_points(const Arguments& arguments) {
  const TableOutput output(arguments);
  const auto [scene, formula, has_view] = requested_scene(arguments);
  const SpecialPoints points = find_special_points(scene, iteration_of(scene, formula));
  TextTable table{
      .headings = {"point", "kind", "re", "im", "multiplier re", "multiplier im", "multiplicity"},
      .text_columns = 2};
  for (const FixedPoint& point : points.fixed) {
    table.rows.push_back({"fixed", kind_of(point, scene.is_map),
                          point.place ? point.place->re.to_string() : "infinity",
                          point.place ? point.place->im.to_string() : "",
                          multiplier_part(point.multiplier.real()),
                          multiplier_part(point.multiplier.imag()), ""});
  }
  for (const auto& [place, multiplicity, is_root, is_pole] : points.critical) {
    const char* kind = is_pole ? "pole" : "free";
    table.rows.push_back({"critical", is_root ? "root" : kind, place.re.to_string(),
                          place.im.to_string(), "", "", std::to_string(multiplicity)});
  }
  output.write(written_as(output.format(), table));
  if (!points.are_complete) {
    flush_output();
    print_message(
        "these were searched for in the view, and some may be missing; the list is complete only "
        "for a step that is a rational function");
  }
}

}  // namespace

Command points_command() {
  return {
      .name = "points",
      .summary = "List the step's fixed points with their multipliers, and its critical points",
      .examples = {"basins points --method chebyshev --formula \"z^3 - 1\"",
                   "basins points --map \"z^2 - 1\""},
      .options = scene_options(TableOutput::options({})),
      .run = print_points,
  };
}

}  // namespace basins
