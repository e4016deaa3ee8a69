#include "compute/scenes/scene/scene_text.h"

// Only the parser is needed, and the rest is slow to compile.
#define TOML_ENABLE_FORMATTERS 0
// Bad input breaks some of its assertions before it is refused, so they must not become
// assumptions.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)  // NOLINT(*-macro-usage)
#include <toml++/toml.h>

#include <algorithm>
#include <vector>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/syntax/parser.h"
#include "compute/formulas/syntax/plain_text.h"
#include "compute/scenes/scene/scene_fields.h"
#include "compute/scenes/scene/toml_guard.h"

namespace basins {
namespace {

/// Version 2 added keys, so one reader serves both; see also upgrade_formulas().
constexpr int kVersion = 2;

std::string toml_string(std::string_view text) {
  // Several lines stay lines, so that a method can be read and edited in its scene.
  const bool has_lines = text.find('\n') != std::string_view::npos;
  std::string escaped = has_lines ? "\"\"\"\n" : "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') {
      escaped += {'\\', byte};
    } else if ((static_cast<unsigned char>(byte) < ' ' && byte != '\n') || byte == '\x7F') {
      escaped += formatted("\\u{:04X}", static_cast<int>(byte));
    } else {
      escaped += byte;
    }
  }
  return escaped + (has_lines ? R"(""")" : "\"");
}

std::string toml_value(const std::string& text, Notation notation) {
  switch (notation) {
    case Notation::kString:
      return toml_string(text);
    case Notation::kList:
      return "[" + text + "]";
    case Notation::kFlag:
    case Notation::kNumber:
      break;
  }
  // TOML's whole numbers have 64 bits.
  constexpr std::size_t kMostDigits = 18;
  return text.size() > kMostDigits && text.find_first_of(".e") == std::string::npos ? text + ".0"
                                                                                    : text;
}

/// Lines count from 1.
std::string_view from_line(std::string_view document, toml::source_index number) {
  for (toml::source_index line = 1; line < number; ++line) {
    document.remove_prefix(document.find('\n') + 1);
  }
  return document;
}

/// A number's own characters in the document, since a double would drop digits.
std::string as_typed(const toml::node& number, std::string_view document) {
  const toml::source_position& begin = number.source().begin;
  document = from_line(document, begin.line);
  // Columns count characters, and a parameter's name may be a Greek one.
  for (toml::source_index column = 1; column < begin.column && !document.empty(); ++column) {
    do {
      document.remove_prefix(1);
    } while (!document.empty() && continues_character(document.front()));
  }
  std::string text(document.substr(0, document.find_first_of(" \t\n#,]}")));
  std::erase(text, '_');
  return text;
}

std::string scalar_text(const toml::node& node, std::string_view document) {
  if (const auto* text = node.as_string()) {
    return text->get();
  }
  if (const auto* integer = node.as_integer()) {
    return std::to_string(integer->get());
  }
  if (node.is_floating_point()) {
    return as_typed(node, document);
  }
  throw InputError("the value must be a number, or text in quotes");
}

std::string list_text(const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr || !(list->empty() || list->is_homogeneous(toml::node_type::integer))) {
    throw InputError("the value must be a list of whole numbers, such as [2, 0, 1]");
  }
  std::string text;
  for (const toml::node& item : *list) {
    text += formatted("{}{}", text.empty() ? "" : ",", item.as_integer()->get());
  }
  return text;
}

toml::table parse_toml(std::string_view document) {
  try {
    return toml::parse(document);
  } catch (const toml::parse_error& error) {
    const toml::source_index number = error.source().begin.line;
    const std::string_view line = from_line(document, number);
    const std::size_t value = line.find_first_not_of(" \t", line.find_first_of("=\n") + 1);
    const bool is_bare_number = value < line.find('\n') && is_one_of(line[value], "+-.0123456789");
    throw InputError(formatted(
        "line {} is not valid TOML ({}){}", number, error.description(),
        is_bare_number ? "; if this number is long, huge or complex, put it in quotes" : ""));
  }
}

/// Comes before all else, since a newer version's keys would look like mistakes.
int read_version(const toml::table& table, std::string_view document) {
  if (!table.contains("version")) {
    return kVersion;
  }
  const int version = naming_source("the version", [&] {
    return parse_whole_number(scalar_text(*table.get("version"), document));
  });
  if (version < 1) {
    throw InputError(formatted("there is no version {}; the first is 1", version));
  }
  if (version > kVersion) {
    throw InputError(
        formatted("this scene has version {}, from a newer basins; this one reads up to version {}",
                  version, kVersion));
  }
  return version;
}

/// In version 1, Ei(z) and z¹2 are products.
void upgrade_formulas(Scene& scene) {
  std::vector<std::string_view> names;
  for (const auto& [name, value] : scene.parameters) {
    names.push_back(name);
  }
  try {
    scene.formula = with_products_spelled_out(scene.formula);
    scene.start = with_products_spelled_out(scene.start, names);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // Whoever reads the formula refuses it, and shows the place.
  }
}

void check_map_stands_alone(const toml::table& table) {
  for (const std::string_view key : {"formula", "method", "method_text"}) {
    if (table.contains("map") && table.contains(key)) {
      throw InputError(
          formatted("a map takes the place of formula and method; remove either 'map' or {}",
                    in_quotes(key)));
    }
  }
}

/// `keys` are the others that may stand there.
template <class Owner>
void read_field(std::span<const Field<Owner>> fields, std::vector<std::string_view> keys,
                std::string_view key, const toml::node& node, std::string_view document,
                Owner& owner) {
  const auto field = std::ranges::find(fields, key, &Field<Owner>::key);
  if (field == fields.end()) {
    std::ranges::transform(fields, std::back_inserter(keys), &Field<Owner>::key);
    throw InputError("there is no such key; " + suggestion(key, keys));
  }
  if (field->notation == Notation::kFlag && node.is_boolean()) {
    field->set(owner, node.as_boolean()->get() ? "true" : "false");
  } else {
    const bool is_list = field->notation == Notation::kList;
    field->set(owner, is_list ? list_text(node) : scalar_text(node, document));
  }
}

template <class Owner>
std::string fields_text(std::span<const Field<Owner>> fields, const Owner& owner) {
  std::string text;
  for (const Field<Owner>& field : fields) {
    if (const std::string value = field.get(owner); !value.empty()) {
      text += formatted("{} = {}\n", field.key, toml_value(value, field.notation));
    }
  }
  return text;
}

std::string place_of_key(const toml::key& key) {
  return formatted("line {}, {}", key.source().begin.line, in_quotes(key.str()));
}

void read_layers(const toml::node& node, std::string_view document, std::vector<Layer>& layers) {
  if (!node.is_array_of_tables()) {
    throw InputError("each layer is a table that begins with the line [[layer]]");
  }
  for (const toml::node& table : *node.as_array()) {
    Layer& layer = layers.emplace_back();
    for (const auto& [key, value] : *table.as_table()) {
      naming_source(place_of_key(key),
                    [&] { read_field(layer_fields(), {}, key.str(), value, document, layer); });
    }
  }
}

Parameters read_parameters(const toml::node& node, std::string_view document) {
  if (!node.is_table()) {
    throw InputError("the value must be a table, such as { a = \"0.5+2i\" }");
  }
  constexpr std::size_t kMostParameters = 400;
  if (node.as_table()->size() > kMostParameters) {
    throw InputError(formatted("a scene has at most {} parameters", kMostParameters));
  }
  Parameters parameters;
  for (const auto& [name, value] : *node.as_table()) {
    parameters[std::string(name.str())] = naming_source(
        in_quotes(name.str()), [&] { return DecimalComplex::parse(scalar_text(value, document)); });
  }
  return parameters;
}

std::string parameters_text(const Parameters& parameters) {
  std::string text = parameters.empty() ? "" : "\n[parameters]\n";
  for (const auto& [name, value] : parameters) {
    const bool is_bare = !name.empty() && std::ranges::all_of(name, is_letter);
    text +=
        formatted("{} = {}\n", is_bare ? name : toml_string(name), toml_string(value.to_string()));
  }
  return text;
}

void read_entry(std::string_view key, const toml::node& node, std::string_view document,
                Scene& scene) {
  if (key == "title") {
    scene.caption.title = scalar_text(node, document);
  } else if (key == "description") {
    scene.caption.description = scalar_text(node, document);
  } else if (key == "parameters") {
    scene.parameters = read_parameters(node, document);
  } else if (key == "layer") {
    read_layers(node, document, scene.colouring.layers);
  } else if (key != "version") {
    read_field(scene_fields(), {"version", "title", "description", "parameters", "layer"}, key,
               node, document, scene);
  }
}

}  // namespace

std::string scene_to_text(const Scene& scene) {
  const auto& [title, description, comments] = scene.caption;
  std::string text = formatted("{}version = {}\n", comments, kVersion);
  for (const auto& [key, value] : {std::pair{"title", title}, {"description", description}}) {
    text += value.empty() ? "" : formatted("{} = {}\n", key, toml_string(value));
  }
  text += fields_text(scene_fields(), scene) + parameters_text(scene.parameters);
  for (const Layer& layer : std::span(scene.colouring.layers).subspan(1)) {
    text += "\n[[layer]]\n" + fields_text(layer_fields(), layer);
  }
  return text;
}

Scene scene_from_text(std::string_view text) {
  const std::string document = decoded_text(text);
  Scene scene;
  scene.caption.comments = scan_toml(document);
  const toml::table table = parse_toml(document);
  if (table.empty()) {
    throw InputError("there is no scene in it");
  }
  const int version = read_version(table, document);
  check_map_stands_alone(table);
  for (const auto& [key, node] : table) {
    naming_source(place_of_key(key), [&] { read_entry(key.str(), node, document, scene); });
  }
  if (!scene.method_text.empty() && !table.contains("method")) {
    scene.method = "custom";
  }
  if (version == 1) {
    upgrade_formulas(scene);
  }
  // The first release had no transfer curve, and also read files without a version.
  if ((version == 1 || !table.contains("version")) && !table.contains("transfer") &&
      scene.colouring.base().look == Look::kSteps) {
    scene.colouring.base().transfer = Transfer::kLinear;
  }
  validate(scene);
  return scene;
}

std::string scene_to_ascii(Scene scene) {
  scene.caption.comments.clear();
  std::string text;
  // All other characters stand in strings.
  for (const char32_t point : code_points(scene_to_text(scene))) {
    text += point < 0x80 ? std::string(1, static_cast<char>(point))
                         : formatted("\\U{:08X}", static_cast<std::uint32_t>(point));
  }
  return text;
}

}  // namespace basins
