#include <cmath>

#include "app/cli/table_options.h"
#include "app/export/statistics_text.h"
#include "base/formatted.h"
#include "compute/measures/analysis/convergence.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

std::string in_three_digits(const std::optional<Magnitude>& size) {
  if (!size || std::isinf(size->log10)) {
    return size ? "0" : "";
  }
  // So that 9.996 becomes 1.00 of the next power.
  const double exponent = std::floor(size->log10 - std::log10(0.9995));
  return size->is_bound
             ? formatted("<1e{:.0f}", size->log10)
             : formatted("{:.2f}e{:.0f}", std::pow(10, size->log10 - exponent), exponent);
}

void print_steps(const Arguments& arguments) {
  const TableOutput output(arguments);
  const int count = arguments.has("--steps") ? arguments.read("--steps", parse_whole_number) : 4;
  if (count < 1 || count > kMaxTableSteps) {
    throw InputError(formatted("--steps must be from 1 to {}, not {}", kMaxTableSteps, count));
  }
  std::vector<DecimalComplex> starts;
  for (const std::string& text : arguments.all("--start")) {
    starts.push_back(naming_source("--start", [&] { return DecimalComplex::parse(text); }));
  }
  if (starts.empty() || arguments.has("--map")) {
    throw InputError("steps needs a formula's root to go to, and a start such as --start 1.5");
  }
  Arguments of_scenes = arguments;
  of_scenes.set("--start", {});

  TextTable table{.headings = {"formula", "method", "start"}, .text_columns = 3};
  for (int k = 1; k <= count; ++k) {
    table.headings.push_back(formatted("step {}", k));
  }
  table.headings.insert(table.headings.end(), {"residual", "computed order"});
  table.notes = {
      "Step k is the distance from iterate k - 1 to iterate k, and the residual is the modulus of "
      "f at the last. The order is computed from the last three steps."};
  for (const auto& [scene, formula, has_view] : requested_rows(of_scenes)) {
    const Iteration iteration = iteration_of(scene, formula);
    for (const DecimalComplex& start : starts) {
      const Convergence found = follow_convergence(iteration, start, count);
      TextTable::Row& row = table.rows.emplace_back(
          TextTable::Row{formula->reading, method_in_words(scene), start.to_string()});
      for (int k = 0; k < count; ++k) {
        row.push_back(k < std::ssize(found.steps) ? in_three_digits(found.steps[k]) : "");
      }
      row.push_back(in_three_digits(found.residual));
      row.push_back(found.order ? formatted("{:.4f}", *found.order) : "");
    }
  }
  output.write(written_as(output.format(), table));
}

}  // namespace

Command steps_command() {
  return {
      .name = "steps",
      .summary =
          "Tabulate step sizes, residuals and computed orders; repeat --method, --formula and "
          "--start",
      .examples =
          {"basins steps --method newton,king --formula \"cos(z) - z\" --start 1 --start 0.5",
           "basins steps --method kung-traub-8 --formula \"z^3 + 4z^2 - 10\" --start 1.5 -o "
           "steps.tex"},
      .options = scene_options(
          TableOutput::options({{"--start", "Z", "The first iterate; repeatable"},
                                {"--steps", "N", "How many steps to take (default: 4)"},
                                sweep_option()})),
      .run = print_steps,
  };
}

}  // namespace basins
