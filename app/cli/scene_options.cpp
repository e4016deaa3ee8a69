#include "app/cli/scene_options.h"

#include <algorithm>
#include <array>
#include <utility>

#include "app/cli/console.h"
#include "app/cli/method_options.h"
#include "app/cli/progress_bar.h"
#include "app/io/film_file.h"
#include "app/io/palette_file.h"
#include "app/io/polynomial_file.h"
#include "app/io/scene_file.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/formula/polynomial_text.h"
#include "compute/formulas/syntax/parser.h"
#include "compute/scenes/scene/gallery.h"
#include "compute/scenes/scene/palettes.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_fields.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "compute/scenes/variation/dealing.h"
#include "compute/scenes/variation/variation.h"

namespace basins {
namespace {

std::string formula_in_file(std::string_view path) {
  const LoadedPolynomial loaded = load_polynomial(path);
  print_messages(loaded.warnings);
  return loaded.formula;
}

/// One way to give the function.
struct FunctionOption {
  const char* name;
  const char* placeholder;
  const char* help;
  std::string (*to_formula)(std::string_view value);
  bool is_map = false;
};

std::string as_typed(std::string_view text) {
  return std::string(text);
}

std::string as_system(std::string_view text) {
  if (parse_formula(text).equations.empty()) {
    throw InputError(
        "a system is two equations with a ';' between them, such as \"x^3 - y; y^3 - x\"");
  }
  return std::string(text);
}

constexpr std::array<FunctionOption, 6> kFunctionOptions = {{
    {"--formula", "TEXT", "f(z), such as \"z^3 - 2z + 2\"", as_typed},
    {"--system", "\"F; G\"", "Two real equations in x and y, with z = x + iy", as_system},
    {"--roots", "LIST", "The roots, such as \"1, -0.5+0.866i, 2i\"", formula_from_root_list},
    {"--coeffs", "LIST", "The coefficients, highest power first, such as \"1, 0, 0, -1\"",
     formula_from_coefficient_list},
    {"--poly", "FILE", "An MPSolve .pol file, or a text or CSV list of coefficients",
     formula_in_file},
    {"--map", "TEXT", "Iterate z -> TEXT itself, such as \"z^2 + c\", with no f and no method",
     as_typed, true},
}};

std::string option_name(const SceneField& field) {
  std::string name = formatted("--{}", field.key);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::optional<Scene> stored_scene(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.value("SCENE");
  if (path && has_film_extension(*path)) {
    throw InputError(
        formatted("{} is a film; give it to basins video, or open it in the window with Ctrl+O",
                  in_quotes(*path)));
  }
  if (!arguments.has("--gallery")) {
    return path ? std::optional(load_scene(*path)) : std::nullopt;
  }
  if (path) {
    throw InputError(
        formatted("give either the scene {} or --gallery, not both", in_quotes(*path)));
  }
  return without_caption(arguments.read("--gallery", gallery_scene));
}

/// Returns whether an option gave one.
bool set_given_function(const Arguments& arguments, Scene& scene) {
  const FunctionOption* given = nullptr;
  for (const FunctionOption& option : kFunctionOptions) {
    if (arguments.has(option.name)) {
      if (given != nullptr) {
        throw InputError(formatted("{} and {} both give the function; use one of them", given->name,
                                   option.name));
      }
      given = &option;
    }
  }
  if (given == nullptr) {
    return false;
  }
  std::string text = arguments.read(given->name, [&](const std::string& value) {
    return showing_place(value, [&] { return given->to_formula(value); });
  });
  if (text != scene.formula) {
    scene.formula = std::move(text);
    scene.root_colours.clear();
  }
  scene.is_map = false;
  if (given->is_map) {
    make_map(scene);
  }
  return true;
}

std::vector<std::string> own_parameter_names(const Scene& scene) {
  return showing_place(scene.formula,
                       [&] { return formula_parameters(scene.formula, scene.is_map); });
}

/// A built-in name, dealt:SEED, a file, or one of a file's gradients as FILE:NAME.
Palette named_palette(const std::string& text) {
  if (const std::optional<int> seed = number_after("dealt:", text)) {
    return dealt_palette(*seed);
  }
  const std::size_t colon = lowered(text).rfind(".ugr:");
  const bool picks = colon != std::string::npos && !has_palette_extension(text);
  const std::string path = picks ? text.substr(0, text.find(':', colon)) : text;
  if (!has_palette_extension(path) && path.find_first_of("./") == std::string::npos) {
    const std::vector<std::string_view> names = built_in_palette_names();
    return {std::string(names[parse_choice(text, names)])};
  }
  const std::vector<Palette> palettes = load_palettes(path);
  if (!picks) {
    if (palettes.size() > 1) {
      print_message(formatted("this takes {}, the first of {} gradients; name another as {}:NAME",
                              in_quotes(palettes.front().name), palettes.size(), path));
    }
    return palettes.front();
  }
  std::vector<std::string> names(palettes.size());
  std::ranges::transform(palettes, names.begin(),
                         [](const Palette& palette) { return lowered(palette.name); });
  return palettes[parse_choice(text.substr(path.size() + 1),
                               std::vector<std::string_view>(names.begin(), names.end()))];
}

std::shared_ptr<const Formula> formula_of(const Scene& scene) {
  return showing_place(scene.formula, [&] { return read_formula(scene); });
}

/// Someone may take --formula for the map that is iterated. Whoever names a method does not.
std::shared_ptr<const Formula> formula_with_offer_of_map(const Arguments& arguments,
                                                         const Scene& scene) {
  const bool may_be_mistaken = arguments.has("--formula") && !arguments.has("--method");
  const auto name = may_be_mistaken ? multibrot_parameter(scene.formula) : std::nullopt;
  if (!name) {
    return formula_of(scene);
  }
  const std::string offer = formatted(
      "--formula seeks roots; to iterate this itself use --map, with --plane {} for its "
      "Mandelbrot set",
      *name);
  try {
    auto formula = formula_of(scene);
    print_message(offer);
    return formula;
  } catch (const InputError& error) {
    throw InputError(formatted("{}\n{}", error.what(), offer));
  }
}

/// Turns a root's plane into a parameter's, and marks the view's centre if no value is marked.
void settle_plane(Scene& scene) {
  const std::optional<int> root = root_number(scene.plane);
  if (!root) {
    if (std::ranges::count(own_parameter_names(scene), scene.plane) > 0) {
      scene.parameters.try_emplace(scene.plane, scene.view.center);
    }
    return;
  }
  const auto formula = formula_of(scene);
  if (!formula->solved) {
    throw InputError(scene.is_map ? "a map has no roots; name one of its parameters"
                                  : "only a polynomial has a plane for each root");
  }
  const std::vector<WrittenRoot> roots = written_roots(*formula->solved);
  if (*root < 0 || *root >= std::ssize(roots)) {
    throw InputError(formatted("the roots are root0 to root{}, in the order of 'basins roots'",
                               roots.size() - 1));
  }
  scene.plane = make_root_a_parameter(scene, roots, *root);
}

}  // namespace

std::vector<Option> scene_options(const std::vector<Option>& own) {
  std::vector<Option> options = own;
  options.push_back({"SCENE", "FILE", "A .toml scene, or a PNG that basins wrote"});
  for (const FunctionOption& option : kFunctionOptions) {
    options.push_back({option.name, option.placeholder, option.help, "Function"});
  }
  std::ranges::copy(method_options(), std::back_inserter(options));
  options.push_back({"--gallery", "NAME", "A built-in scene; see 'basins gallery'", "Scene"});
  for (const SceneField& field : scene_fields()) {
    if (!field.help.empty() && std::ranges::count(own, option_name(field), &Option::name) == 0) {
      options.push_back(
          {option_name(field), std::string(field.placeholder), std::string(field.help), "Scene"});
    }
  }
  options.push_back({"--palette", "NAME_OR_FILE",
                     "See 'basins palettes'; or a .map, .ggr or .ugr file, or FILE.ugr:NAME; or "
                     "dealt:N, one by chance",
                     "Scene"});
  options.push_back(
      {"--layer", "LOOK:KEY=VALUE",
       "A look over the first, such as stripes:blend=overlay:opacity=0.6; up to three, or none",
       "Scene"});
  options.push_back(
      {"--vary", "N", "The N-th mutation of the scene's roots, parameters and colours", "Scene"});
  options.push_back({"--dive", "DIGITS",
                     "Go from the centre to a nearby boundary point, and to a width of 1e-DIGITS",
                     "Scene"});
  options.push_back(
      {"--find-copy", "",
       "In a parameter plane, frame the copy of the Mandelbrot set nearest to the centre",
       "Scene"});
  return options;
}

void set_given_fields(const Arguments& arguments, Scene& scene) {
  if (arguments.has("--palette")) {
    scene.colouring.palette = arguments.read("--palette", named_palette);
  }
  for (const SceneField& field : scene_fields()) {
    if (!field.help.empty() && arguments.has(option_name(field))) {
      arguments.read(option_name(field), [&](std::string_view text) {
        field.set(scene, field.notation == Notation::kFlag ? "true" : text);
      });
    }
  }
  if (arguments.has("--layer")) {
    scene.colouring.layers.resize(1);
  }
  for (const std::string& text : arguments.all("--layer")) {
    if (text != "none") {
      scene.colouring.layers.push_back(naming_source("--layer", [&] { return parse_layer(text); }));
    }
  }
  if (const std::string centre = arguments.value("--center").value_or("");
      centre.find(',') != std::string::npos && scene.view.center.im.sign() == 0) {
    print_message(formatted("--center {} is read as {}; a point off the axis is written like 1+2i",
                            in_quotes(centre), in_quotes(scene.view.center.to_string())));
  }
}

FoundCopy announce_nearest_copy(const Scene& scene) {
  FoundCopy copy =
      naming_source("--find-copy", [&] { return find_copy(scene, scene.view.flat().center); });
  print_message(
      formatted("found {}; its centre is {}", copy.description(), copy.centre.to_string()));
  return copy;
}

RequestedScene requested_scene(const Arguments& arguments) {
  const std::optional<Scene> stored = stored_scene(arguments);
  Scene scene = stored.value_or(Scene());
  const bool has_new_function = set_given_function(arguments, scene);
  set_given_fields(arguments, scene);
  choose_method(arguments, scene);
  validate(scene);

  set_parameters(arguments, own_parameter_names(scene), scene);
  if (scene.has_plane()) {
    naming_source("--plane", [&] { settle_plane(scene); });
  }
  const auto formula = formula_with_offer_of_map(arguments, scene);
  // Says now if the formula and the method do not go together.
  if (scene.has_plane()) {
    plane_iteration_of(scene, read_formula(picture_alone(scene)));
  } else {
    iteration_of(scene, formula);
  }
  print_messages(method_of(scene)->notes);
  print_messages(formula->notes);

  // A width alone is measured about 0, as in print; a centre alone gets the roots' width.
  const bool is_new = has_new_function && !stored && (scene.is_map || !scene.has_plane());
  if ((is_new || scene.view.projection != stored.value_or(Scene()).view.projection) &&
      !arguments.has("--width")) {
    const View framed =
        projected_view(framing_view(*formula, scene.size), scene.view.projection, scene.size);
    scene.view = scene.view.moved_to(arguments.has("--center") ? scene.view.center : framed.center,
                                     framed.width);
  }
  if (arguments.has("--vary")) {
    scene = varied(scene,
                   formula->solved ? written_roots(*formula->solved) : std::vector<WrittenRoot>(),
                   arguments.read("--vary", parse_whole_number));
  }
  if (arguments.has("--dive")) {
    scene.view = arguments.read("--dive", [&](std::string_view digits) {
      return Diver().dive(scene, width_after_dive(parse_whole_number(digits)), {},
                          ProgressBar("diving").progress().on_progress);
    });
  }
  if (arguments.has("--find-copy")) {
    const FoundCopy copy = announce_nearest_copy(scene);
    scene.view = copy.frame;
    scene.parameters[scene.plane] = copy.centre;
  }
  const bool has_view = stored || arguments.has("--center") || arguments.has("--width") ||
                        arguments.has("--dive") || arguments.has("--rotate") ||
                        arguments.has("--projection");
  // The marked value, or anything that varies, may have moved.
  return {scene, is_reading_of(*formula, scene) ? formula : formula_of(scene), has_view};
}

std::vector<std::string> parameter_names(const Arguments& arguments) {
  Scene scene = stored_scene(arguments).value_or(Scene());
  set_given_function(arguments, scene);
  choose_method(arguments, scene);
  std::vector<std::string> names = own_parameter_names(scene);
  std::ranges::transform(method_of(scene)->parameters, std::back_inserter(names),
                         &Method::Parameter::name);
  return names;
}

Option device_option() {
  return {"--device", "NAME",
          formatted("Where to compute: auto, {}, gl or cpu", lowered(native_driver().name))};
}

DeviceChoice requested_device(const Arguments& arguments) {
  // In the order of DeviceChoice.
  const std::string gpu = lowered(native_driver().name);
  const std::array<std::string_view, 4> names = {"auto", gpu, "gl", "cpu"};
  if (!arguments.has("--device")) {
    return DeviceChoice::kAuto;
  }
  return arguments.read("--device", [&](std::string_view name) {
    return static_cast<DeviceChoice>(parse_choice(name, names));
  });
}

}  // namespace basins
