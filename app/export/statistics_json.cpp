#include <nlohmann/json.hpp>

#include "app/export/statistics_text.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kVersion = 1;

Json or_null(const std::optional<double>& value) {
  return value ? Json(*value) : Json();
}

Json conditions_of(const Statistics& statistics) {
  const Scene& scene = statistics.scene;
  const Conditions& conditions = statistics.conditions;
  return {{"center", scene.view.center.to_string()},
          {"width", scene.view.width.to_string()},
          {"size", {scene.size.width, scene.size.height}},
          {"grid", scene.grid == Grid::kEdges ? "edges" : "centres"},
          {"stop", conditions.stop},
          {"tolerance", or_null(conditions.tolerance)},
          {"max_steps", conditions.step_limit},
          {"precision", conditions.precision},
          {"box", conditions.box_side}};
}

void add_dimension(const std::optional<Dimension>& dimension, Json& object) {
  const bool is_known = dimension && dimension->value;
  object["boundary_dimension"] = is_known ? Json(*dimension->value) : Json();
  object["boundary_dimension_error"] = is_known ? Json(dimension->error) : Json();
  Json& plot = object["uncertain_pairs"] = Json::array();
  for (const auto& [distance, uncertain] : dimension.value_or(Dimension()).plot) {
    plot.push_back({{"distance", distance}, {"uncertain", uncertain}, {"pairs", dimension->pairs}});
  }
}

Json object_of(const Statistics& statistics) {
  const Scene& scene = statistics.scene;
  const auto share = [&](std::uint64_t count) {
    return static_cast<double>(count) / static_cast<double>(statistics.points);
  };
  Json object{{"version", kVersion}, {scene.is_map ? "map" : "formula", scene.formula}};
  if (!scene.is_map) {
    object["method"] = scene.method;
  }
  Json& parameters = object["parameters"] = Json::object();
  for (const auto& [name, value] : parameters_in_effect(scene)) {
    parameters[name] = value.to_string();
  }
  if (scene.has_plane()) {
    parameters.erase(scene.plane);
    object["plane"] = scene.plane;
    object["start"] = scene.start.empty() ? Json() : Json(scene.start);
  }
  object["conditions"] = conditions_of(statistics);
  object["points"] = statistics.points;
  Json& basins = object["basins"] = Json::array();
  for (const auto& [root, points] : statistics.basins) {
    basins.push_back({{"re", root.real()}, {"im", root.imag()}, {"share", share(points)}});
  }
  object["unconverged"] = share(statistics.unconverged);
  for (const auto& [name, points] : statistics.failures) {
    object["failures"][name] = points;
  }
  Json& attractors = object["attractors"] = Json::array();
  for (const auto& [attractor, points] : statistics.attractors) {
    attractors.push_back({{"re", attractor.place.real()},
                          {"im", attractor.place.imag()},
                          {"period", attractor.period},
                          {"share", share(points)}});
  }
  object["mean_steps"] = statistics.mean_steps;
  object["mean_steps_of_converged"] = or_null(statistics.mean_steps_of_converged);
  object["evaluations_per_point"] = statistics.evaluations_per_point;
  object["histogram"] = {{"first", statistics.first_steps}, {"counts", statistics.by_steps}};
  object["basin_entropy"] = or_null(statistics.basin_entropy);
  object["boundary_entropy"] = or_null(statistics.boundary_entropy);
  add_dimension(statistics.dimension, object);
  if (statistics.seconds) {
    object["seconds"] = *statistics.seconds;
  }
  return object;
}

std::string text_of(const Json& json) {
  // A method may be named after a file whose name is not UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string statistics_as_json(const Statistics& statistics) {
  return text_of(object_of(statistics));
}

std::string comparison_as_json(std::span<const Statistics> rows) {
  Json list = Json::array();
  for (const Statistics& row : rows) {
    list.push_back(object_of(row));
  }
  return text_of({{"version", kVersion}, {"rows", list}});
}

}  // namespace basins
