#include <cmath>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/method_options.h"
#include "app/cli/scene_options.h"
#include "base/formatted.h"
#include "compute/formulas/method/method.h"
#include "compute/measures/analysis/order.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

std::string row(std::string_view name, std::string_view order, std::string_view evaluations,
                std::string_view efficiency) {
  return formatted("{:<20} {:>6} {:>12} {:>11}", name, order, evaluations, efficiency);
}

std::string measured_row(std::string_view name, const Method& method,
                         const std::optional<MeasuredOrder>& measured, bool is_asked_for) {
  if (!measured && is_asked_for) {
    print_message(formatted(
        "{} shows no order: from close by it does not converge to the root, or lands right on it",
        name));
  }
  if (measured && measured->multiplicity > 1 && is_asked_for) {
    print_message(
        formatted("{} is measured at a root of multiplicity {}", name, measured->multiplicity));
  }
  constexpr double kSlack = 0.05;
  if (measured && measured->multiplicity == 1 && method.claimed_order &&
      std::abs(measured->order - *method.claimed_order) > kSlack) {
    print_message(formatted("{} claims order {}, which is not what is measured", name,
                            *method.claimed_order));
  }
  return row(name, measured ? formatted("{:.2f}", measured->order) : "-",
             std::to_string(method.evaluations),
             measured ? formatted("{:.3f}", measured->efficiency_index) : "-");
}

void list_methods(const Arguments& arguments) {
  std::vector<std::string> rows{row("name", "order", "evaluations", "efficiency")};
  if (arguments.has("--formula") != arguments.has("--start")) {
    throw InputError(
        "--formula and --start go together: the order is measured at the root that the start "
        "reaches");
  }
  if (arguments.has("--formula")) {
    Arguments of_scene = arguments;
    of_scene.set("--start", {});
    const auto [scene, formula, has_view] = requested_scene(of_scene);
    const std::shared_ptr<const Method> method = method_of(scene);
    const auto measured =
        measure_order_from(iteration_of(scene, formula),
                           arguments.read("--start", DecimalComplex::parse), method->evaluations);
    rows.push_back(measured_row(scene.method, *method, measured, true));
  } else if (arguments.has("--method")) {
    Scene scene;
    choose_method(arguments, scene);
    set_parameters(arguments, {}, scene);
    rows.push_back(measured_row(scene.method, *method_of(scene),
                                measure_order(*method_of(scene), scene.parameters), true));
  } else if (arguments.has("--param")) {
    throw InputError("--param needs a --method here");
  } else {
    for (const std::string_view name : built_in_method_names()) {
      rows.push_back(
          measured_row(name, *built_in_method(name), measure_order(*built_in_method(name)), false));
    }
  }
  for (const std::string& line : rows) {
    print_line(line);
  }
}

}  // namespace

Command methods_command() {
  std::vector<Option> options = method_options();
  options.push_back({"--formula", "TEXT", "Measure the order on this f(z)"});
  options.push_back({"--start", "Z", "At the root that this start reaches"});
  return {
      .name = "methods",
      .summary = "List the methods with their measured order, evaluations and efficiency index",
      .examples = {"basins methods", "basins methods --method mine.method --param b=2",
                   "basins methods --method schroeder --formula \"(z-1)^2 (z+2)\" --start 1.1"},
      .options = options,
      .run = list_methods,
  };
}

}  // namespace basins
