#include "app/cli/method_options.h"

#include <algorithm>
#include <filesystem>

#include "app/cli/console.h"
#include "app/io/method_file.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/method/method.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

bool names_a_file(const std::string& value) {
  const std::vector<std::string_view> names = built_in_method_names();
  std::error_code ignored;
  return std::ranges::find(names, value) == names.end() &&
         (value.find_first_of("./") != std::string::npos ||
          std::filesystem::is_regular_file(value, ignored));
}

MethodFile checked_method_file(const std::string& path) {
  MethodFile file = load_method(path);
  const std::string& text = file.text;
  try {
    read_method(text);
  } catch (const InputError& error) {
    if (!error.place() || error.place()->begin >= text.size()) {
      throw InputError(error.what());
    }
    const auto [begin, end] = *error.place();
    const std::size_t first = std::string_view(text).substr(0, begin).rfind('\n') + 1;
    throw InputError(with_caret(InputError(error.what(), TextSpan{begin - first, end - first}),
                                text.substr(first, text.find('\n', first) - first)));
  }
  return file;
}

void set_parameter(std::string_view assignment, const std::vector<std::string_view>& names,
                   Scene& scene) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(in_quotes(assignment) + " is not a name and a value, such as a=0.75+0.5i");
  }
  const std::string name(trimmed(assignment.substr(0, equals)));
  if (std::ranges::find(names, name) == names.end()) {
    throw InputError(
        formatted("{} parameter {}{}",
                  scene.is_map ? "the map has no" : "neither the formula nor the method has a",
                  in_quotes(name), names.empty() ? "" : "; use " + listed(names)));
  }
  scene.parameters[name] = DecimalComplex::parse(assignment.substr(equals + 1));
}

}  // namespace

std::vector<Option> method_options() {
  return {{"--method", "NAME",
           "The iteration: one of 'basins methods', or a file; with its own parameters as king:b=2",
           "Method"},
          {"--param", "NAME=Z", "A parameter of the formula or the method; repeatable", "Method"}};
}

void choose_method(const Arguments& arguments, Scene& scene) {
  std::optional<std::string> value = arguments.value("--method");
  if (!value) {
    return;
  }
  // NAME:b=2:a=1. A file's name may have colons too.
  std::vector<std::string> assignments;
  std::error_code ignored;
  for (std::size_t colon = value->rfind(':');
       colon != std::string::npos && value->find('=', colon) != std::string::npos &&
       !std::filesystem::exists(*value, ignored);
       colon = value->rfind(':')) {
    assignments.insert(assignments.begin(), value->substr(colon + 1));
    value->erase(colon);
  }
  if (scene.is_map) {
    throw InputError("a map has no method; --method goes with a function such as --formula gives");
  }
  const std::string before = scene.method;
  if (names_a_file(*value)) {
    MethodFile file = naming_source(in_quotes(*value), [&] { return checked_method_file(*value); });
    scene.method = std::move(file.name);
    scene.method_text = std::move(file.text);
  } else {
    naming_source("--method", [&] { built_in_method(*value); });
    scene.method = lowered(trimmed(*value));
    scene.method_text.clear();
  }
  if (scene.method != before) {
    showing_place(scene.formula, [&] { drop_method_parameters(scene); });
  }
  const std::shared_ptr<const Method> method = method_of(scene);
  std::vector<std::string_view> names;
  std::ranges::transform(method->parameters, std::back_inserter(names), &Method::Parameter::name);
  for (const std::string& assignment : assignments) {
    naming_source("--method", [&] { set_parameter(assignment, names, scene); });
  }
}

void set_parameters(const Arguments& arguments, std::vector<std::string> formula_names,
                    Scene& scene) {
  std::vector<std::string> known = std::move(formula_names);
  const std::shared_ptr<const Method> method = method_of(scene);
  for (const Method::Parameter& parameter : method->parameters) {
    known.push_back(parameter.name);
  }
  const std::vector<std::string_view> names(known.begin(), known.end());
  for (const std::string& assignment : arguments.all("--param")) {
    // A value that stands with the method's name is the more particular.
    const std::string own =
        formatted(":{}=", trimmed(std::string_view(assignment).substr(0, assignment.find('='))));
    std::string named = arguments.value("--method").value_or("");
    std::erase(named, ' ');
    if (named.find(own) != std::string::npos) {
      continue;
    }
    naming_source("--param", [&] { set_parameter(assignment, names, scene); });
  }
}

}  // namespace basins
